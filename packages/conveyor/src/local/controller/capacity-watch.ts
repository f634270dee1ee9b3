import { loadUserConfig, planJob } from "@lane-stack/lane-dispatch";

const LOOK_AGAIN_MS = 2000;
/** Longer than usual, since planning then asks every source of capacity for its models. */
const LOOK_AGAIN_WITH_SOURCES_MS = 30_000;

/**
 * Calls `onReturn` once the role has capacity that it lacked when the watch began, whatever brought it back: a refill,
 * `lane capacity --reset`, or a new entry in lanes.yaml. Returns the function that ends the watch.
 */
export function watchCapacity(role: string, env: NodeJS.ProcessEnv, onReturn: () => void): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;
  let before: string[] | undefined;
  const look = async (): Promise<void> => {
    let waitMs = LOOK_AGAIN_MS;
    try {
      const config = await loadUserConfig(env);
      if (config.sources.length > 0) waitMs = LOOK_AGAIN_WITH_SOURCES_MS;
      const { choices } = await planJob(config, { role }, env);
      const ready = choices.flatMap(({ capacity, rest }) => (rest ? [] : capacity.name));
      if (!isOver && ready.some((name) => before?.includes(name) === false)) return onReturn();
      before = ready;
    } catch {
      // The user may be in the middle of editing lanes.yaml. The next job reports a fault that stays.
    }
    if (!isOver) timer = setTimeout(() => void look(), waitMs).unref();
  };
  void look();
  return () => {
    isOver = true;
    clearTimeout(timer);
  };
}
