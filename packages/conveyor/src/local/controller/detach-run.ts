import { readFileSync, statSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { detachSelf, isAlive, RefusalError, trimLog } from "@lane-stack/host";
import { prepareRun, type RunOptions, type RunPreferences } from "./prepare-run.js";
import { alreadyRunning } from "./run-cards.js";
import { makeRunFolders } from "../../core/store/run-store.js";
import { controllerPath } from "../../core/state/find-run.js";
import { readJournal } from "../../core/state/journal.js";
import { controllerPid, readRun } from "../../core/view/read-run.js";
import type { RunView } from "../../core/view/run-view.js";

const START_CHECK_MS = 15;

/** The flags that give `lane run` or `lane merge` these preferences. */
export function listFlags({ merge, push, pr, base, timeouts, only = [] }: RunPreferences): string[] {
  const seconds = (ms: number | undefined): string | undefined => (ms === undefined ? undefined : `${ms / 1000}s`);
  const flags = {
    merge,
    push,
    pr,
    base,
    timeout: seconds(timeouts?.totalMs),
    "idle-timeout": seconds(timeouts?.idleMs),
  };
  return [...Object.entries(flags), ...only.map((id) => ["only", id] as const)]
    .filter(([, value]) => value)
    .map(([name, value]) => (value === true ? `--${name}` : `--${name}=${value}`));
}

/** Runs this bin with `args` in the background. Resolves once it has the run, so a watch that follows finds it. */
export async function detachRun(options: RunOptions, args: readonly string[]): Promise<RunView> {
  const { place, env } = await prepareRun(options);
  if (controllerPid(place) !== undefined) throw alreadyRunning(place);
  makeRunFolders(place);
  const logFile = controllerPath(place, "log");
  trimLog(logFile);
  const logged = statSync(logFile, { throwIfNoEntry: false })?.size ?? 0;
  const before = readJournal(place)?.updatedAt;
  const child = await detachSelf({ args, cwd: place.root, env, logFile });
  for (;;) {
    const hasEnded = !isAlive(child);
    const state = readJournal(place);
    if (state?.updatedAt !== before && (hasEnded || state?.run.port)) return readRun(place);
    if (hasEnded) throw new RefusalError(`The run did not start: ${readFileSync(logFile).subarray(logged).toString()}`);
    await sleep(START_CHECK_MS);
  }
}
