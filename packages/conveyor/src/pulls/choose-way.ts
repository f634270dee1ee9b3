// Whether a run ends on a local branch or in a pull request. GitHub's code loads only where it is needed.
import { locateCards } from "../core/state/find-run.js";
import { readJournal } from "../core/state/journal.js";
import { controllerPid } from "../core/view/read-run.js";
import type { RunView } from "../core/view/run-view.js";
import type { RunOptions } from "../local/controller/prepare-run.js";
import { control, mergeCards } from "../local/controller/run-cards.js";
import type { Purpose } from "../local/controller/run-turn.js";

/** `lane run`, `lane merge` or `lane take --done`. A run that has once gone to a pull request stays on that way. */
export async function takeRun(options: RunOptions, purpose: Purpose = "run"): Promise<RunView> {
  const land = (): Promise<RunView> => (purpose === "merge" ? mergeCards(options) : control(options, purpose));
  if (endsInPull(options)) {
    // A controller that is at work lands what it can, and pushes when it ends.
    if (purpose === "merge" && controllerPid(locateCards(options)) !== undefined)
      return mergeCards({ ...options, push: false });
    return (await import("./run-to-pull.js")).runToPull(options, purpose);
  }
  return options.push ? (await import("./guard-push.js")).guardPush(options, land) : land();
}

export function endsInPull(options: RunOptions): boolean {
  return options.pr === true || readJournal(locateCards(options))?.run.pull !== undefined;
}
