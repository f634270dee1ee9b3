import { laneReviewers, writeReceipt } from "@lane-stack/gate";
import { laneHome } from "@lane-stack/host";
import { hasSameFailure } from "../merge/red-base.js";
import { noticeSecondRuns } from "../merge/trial.js";
import { reopenRedCards } from "../store/reconcile.js";
import type { CardEvent } from "../../core/state/card-events.js";
import { attemptFolder, attemptRef } from "../../core/state/find-run.js";
import { canBeBuiltOn, type CardRecord } from "../../core/state/run-state.js";
import type { WorkEvent, WorkResult } from "../../core/work/work-request.js";
import { retryTime } from "../../core/work/limits.js";
import { reviseTask } from "./revised-task.js";
import { workTask } from "../../core/work/work-task.js";
import { readPause } from "../../core/state/pause.js";
import { recordActivity, recordWork } from "../../core/store/record-work.js";
import type { Base } from "../store/base-branch.js";
import type { RunContext } from "../store/run-context.js";
import { withCardChange } from "./card-change.js";
import { type Prerequisite, startingCommit } from "./starting-point.js";
import { blockRepeatedWork } from "./unnamed-squashes.js";

export interface CardLaunch {
  id: string;
  base: Base;
  prerequisites: readonly Prerequisite[];
  signal: AbortSignal;
  /** Awaited after the step is stored. */
  onStep(this: void, event: WorkEvent): Promise<void> | void;
}

/** Takes one card as far as it will go, and stores where that was. There is no result if it could not start. */
export async function runCard(run: RunContext, launch: CardLaunch): Promise<WorkResult | undefined> {
  const { id, base } = launch;
  const { place, store, env, config } = run;
  const task = run.cards.task(id);
  const outdated = new AbortController();
  const signal = AbortSignal.any([launch.signal, outdated.signal]);
  // The folder's watcher waits for an editor to finish, and no Lane may start in that moment.
  const beforeLaunch = (): void => {
    if (run.cards.isOutdated(id)) outdated.abort();
    signal.throwIfAborted();
  };
  if (run.cards.isOutdated(id)) return undefined;
  const { taken } = store.card(id);
  // What the user has taken over is only ever judged, and goes back to them.
  if (taken && !store.card(id).progress.unjudged) {
    store.apply(id, { type: "taken" });
    return undefined;
  }
  const progress = await withCardChange(place, task, store.card(id).progress);
  const start = await startingCommit(run, base, launch.prerequisites);
  if (start === undefined) return undefined;
  const labels = { run: place.slug, card: id };
  const result = await workTask(
    {
      task: reviseTask(task, store.card(id).revision),
      policy: base.policy,
      root: place.root,
      env,
      config,
      base: start,
      progress,
      attempts: taken && 0,
      review: laneReviewers(base.policy, config, {
        labels,
        timeouts: { waitMs: Infinity },
        onEvent: (event) => recordActivity(store, id, event),
      }),
      neighbourChecks: findNeighbours(run, id).flatMap((other) => run.cards.task(other).checks),
      dependencies: task.dependsOn.map((other) => ({
        ...run.cards.task(other),
        report: store.card(other).progress.report,
      })),
      message: run.cards.commitMessage(id, run.branch.rules),
      labels,
      timeouts: { waitMs: Infinity, ...run.timeouts },
      ref: (attempt) => attemptRef(place, id, attempt),
      folder: (attempt) => attemptFolder(place, id, attempt),
      beforeLaunch,
      mayWrite: () => readPause(place.root) === undefined,
      isBaseToBlame: (failure) => hasSameFailure(run, base, start, failure),
      signal,
      onEvent(event, progress) {
        if (event.type === "started") recordBuiltOn(run, launch);
        recordWork(store, id, event, progress);
        if (event.type === "judged") {
          const { checks, baseTests } = event.judgement.evidence;
          run.trials.noteTimes(base.policy, checks);
          noticeSecondRuns(run, [...checks, ...(baseTests?.checks ?? [])]);
        }
        return launch.onStep(event);
      },
    },
    run.repository,
  );
  if (result.outcome === "accepted") {
    const paths = result.judgement.evidence.changes.map(({ path }) => path);
    if (await blockRepeatedWork(run, id, result.work, paths)) return result;
  }
  const ending = describeEnding(run, launch, result);
  const card = store.card(id);
  if (card.status === "cancelled") return result;
  if (result.outcome === "accepted") {
    const { capacity: provider, model } = card.attempts.at(-1) ?? {};
    const { judgement, report, progress } = result;
    const { attempt } = progress;
    writeReceipt({ laneHome: laneHome(env), runDir: place.dir, task, judgement, attempt, report, provider, model });
  }
  store.apply(id, ending);
  // The base may have been mended while this card was at work.
  if (ending.type === "failed-on-red-base") reopenRedCards(store, run.branch.name, (await run.branch.read()).tip);
  return result;
}

/** A writer also gets the card's earlier work, so what that was built on still counts. */
function recordBuiltOn({ store }: RunContext, { id, prerequisites }: CardLaunch): void {
  const all = [...prerequisites.flatMap(({ unapproved }) => unapproved), ...(store.card(id).builtOn ?? [])];
  const unapproved = [...new Map(all.map((below) => [below.id, below])).values()];
  if (unapproved.length > 0) store.apply(id, { type: "built-on", unapproved });
}

/** The judged cards that this one depends on or overlaps. */
function findNeighbours({ cards: { nodes }, store }: RunContext, id: string): string[] {
  const node = nodes.find((candidate) => candidate.id === id);
  const isDone = (card: CardRecord): boolean => card.status === "merged" || canBeBuiltOn(card);
  return [...new Set([...(node?.dependsOn ?? []), ...(node?.after ?? [])])].filter((other) =>
    isDone(store.card(other)),
  );
}

function describeEnding(run: RunContext, { base }: CardLaunch, result: WorkResult): CardEvent {
  const { reason, progress } = result;
  switch (result.outcome) {
    case "accepted":
      return { type: "accepted", progress };
    case "needs-approval":
      return { type: "approval-needed", reason };
    case "stopped":
      return { type: "stopped", reason };
    case "no-capacity": {
      run.store.emit({ type: "notice", text: reason });
      const awaited = result.isOffline ? "the network" : `${progress.unjudged ? "review" : "implement"} capacity`;
      return { type: "capacity-ran-out", reason: `for ${awaited} until ${retryTime(result.refillsAt)}` };
    }
    case "blocked":
      if (result.question) return { type: "writer-asked", reason, question: result.question };
      if (!result.baseIsRed) return { type: result.stalled ? "infrastructure-failed" : "attempts-used-up", reason };
      return {
        type: "failed-on-red-base",
        tip: base.tip,
        reason: `${run.branch.name} is already red, and the card does not mend it: ${reason}. Its work is judged again once ${run.branch.name} is mended`,
      };
  }
}
