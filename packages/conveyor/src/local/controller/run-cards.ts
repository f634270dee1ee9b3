import { RefusalError, tryLock } from "@lane-stack/host";
import { pushBase } from "../upstream/follow-upstream.js";
import { controllerPath, locateCards, type RunAddress, type RunPlace } from "../../core/state/find-run.js";
import { withNotifications } from "../../core/notify/with-notifications.js";
import { followRun } from "../../core/view/presence.js";
import { controllerPid, readRun } from "../../core/view/read-run.js";
import { awaitsMerge, needsPerson } from "../../core/state/run-state.js";
import type { RunView } from "../../core/view/run-view.js";
import { explainFault } from "../../core/work/disk-space.js";
import { laneCommand } from "../../core/view/advice.js";
import { cleanDaily } from "../../core/store/clean.js";
import { type PreparedRun, prepareRun, type RunOptions, type RunPreferences } from "./prepare-run.js";
import { makeRunFolders } from "../../core/store/run-store.js";
import { listMergedChecks, type Purpose, runTurn } from "./run-turn.js";
import { deliver } from "./steer-run.js";

/** Takes a run's cards to receipts, and with `merge` to the base branch, going on from wherever it last stood. */
export function runCards(options: RunOptions): Promise<RunView> {
  return control(options, "run");
}

/** Lands what is accepted or approved. It starts a writer only for a card that the queue has sent back. */
export async function mergeCards(options: RunAddress & Omit<RunPreferences, "merge">): Promise<RunView> {
  const place = locateCards(options);
  if (controllerPid(place) === undefined) return control({ ...options, merge: true }, "merge");

  const ids = (await readRun(place)).cards.filter(awaitsMerge).map(({ id }) => id);
  const prepared = await prepareRun({ ...options, merge: true });
  await deliver(place, { action: "merge", ids });
  const isSettled = ({ cards, reason }: RunView): boolean =>
    reason !== undefined ||
    cards.every(
      (card) =>
        !ids.includes(card.id) || ["merged", "held"].includes(card.status) || needsPerson(card) || card.waitsFor,
    );
  const run = await followRun(place, isSettled, options.signal);
  if (options.signal?.aborted) return run;
  // The controller ended before it got to them.
  if (!isSettled(run)) return mergeCards(options);
  if (options.push) await pushBesideController(prepared, run, options);
  return run;
}

/** Pushes what a live controller has landed for this process. */
export async function pushBesideController(
  prepared: PreparedRun,
  run: RunView,
  options: RunPreferences,
): Promise<void> {
  const notify = (text: string): void => options.onEvent?.({ at: new Date().toISOString(), type: "notice", text });
  await pushBase({
    ...prepared,
    signal: options.signal,
    notify,
    checks: listMergedChecks(prepared.folder.tasks, run.cards),
  });
}

/** One turn of the controller, for a caller that holds the run's lock. */
export async function driveRun(options: RunOptions, purpose: Purpose): Promise<void> {
  await runTurn(await prepareRun(options), options, purpose);
}

export function alreadyRunning(place: RunPlace): RefusalError {
  const { slug } = place;
  const pid = controllerPid(place);
  const who = pid === undefined ? "" : ` (process ${pid})`;
  return new RefusalError(
    `${slug} is already running${who}. Follow it with: ${laneCommand("watch", slug)}. Stop it with: ${laneCommand("cancel", slug)}`,
  );
}

export function control(options: RunOptions, purpose: Purpose): Promise<RunView> {
  return holdRun(prepareRun, options, (prepared, locked) => runTurn(prepared, locked, purpose));
}

/** Prepares, does `work` with the run's lock, tells the user how it ends, and returns the run as it then stands. */
export async function holdRun<Setting extends Pick<PreparedRun, "place" | "repository" | "env" | "config">>(
  prepare: (options: RunOptions) => Promise<Setting>,
  options: RunOptions,
  work: (setting: Setting, options: RunOptions) => Promise<void>,
): Promise<RunView> {
  try {
    const setting = await prepare(options);
    const { place, repository, env } = setting;
    makeRunFolders(place);
    await withNotifications({ ...options, ...setting }, async (onEvent) => {
      const lock = tryLock(controllerPath(place, "lock"));
      if (!lock) throw alreadyRunning(place);
      await work(setting, { ...options, onEvent }).finally(() => lock.release());
    });
    if (!options.signal?.aborted) await cleanDaily(repository, env);
    return await readRun(place);
  } catch (error) {
    throw explainFault(error);
  }
}
