const TICK_MS = 250;

const watchers = new Set<() => void>();
let timer: NodeJS.Timeout | undefined;

/** Calls `watcher` at each tick, until the result is called. All Lanes share one timer, since waking costs more than looking. */
export function onEachTick(watcher: () => void): () => void {
  watchers.add(watcher);
  timer ??= setInterval(() => watchers.forEach((each) => each()), TICK_MS).unref();
  return () => {
    watchers.delete(watcher);
    if (watchers.size > 0) return;
    clearInterval(timer);
    timer = undefined;
  };
}
