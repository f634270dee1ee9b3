import { branchTip } from "@lane-stack/host";
import { type Following, followUpstream, pushBase } from "../upstream/follow-upstream.js";
import { readJournal } from "../../core/state/journal.js";
import { announcePresence } from "../../core/view/presence.js";
import { isOut, newRun } from "../../core/state/run-state.js";
import { explainFault } from "../../core/work/disk-space.js";
import { Allowance } from "./allowance.js";
import { Controller } from "./controller.js";
import { adoptWithHistory } from "./follow-history.js";
import { assertNotAbandoned, type PreparedRun, type RunOptions } from "./prepare-run.js";
import { countUnrecordedAttempts, forgetMissingWork } from "./recover-work.js";
import { applyRequest, takeRequests } from "../store/requests.js";
import { settleApprovals } from "../store/approvals.js";
import { BaseBranch } from "../store/base-branch.js";
import { CardSet } from "../store/card-set.js";
import { reopenRedCards } from "../store/reconcile.js";
import type { RunContext } from "../store/run-context.js";
import { TrialLog } from "../store/trial-log.js";
import { RunStore } from "../../core/store/run-store.js";

/** The command for which a controller was started. */
export type Purpose = "run" | "merge" | "one-card";

/** One turn of the controller, for a caller that holds the run's lock. A fault is recorded as the run's reason. */
export async function runTurn(prepared: PreparedRun, options: RunOptions, purpose: Purpose): Promise<void> {
  const { place, config, branch, folder } = prepared;
  const merge = options.merge === true;
  const stored = readJournal(place);
  const store = new RunStore(place, stored ?? newRun(branch, merge), options.onEvent);
  const stop = new AbortController();
  const signal = AbortSignal.any([stop.signal, store.failed, ...(options.signal ? [options.signal] : [])]);
  const presence = await announcePresence();
  try {
    const run = openContext(prepared, store, signal);
    const decided = applyWaitingRequests(run);
    const tip = await catchUp(run, prepared, options);
    const allowance = chooseAllowance(store, options, purpose);
    if (options.only) allowance.add(decided);
    if (purpose === "run") recordStart(run, options, allowance);
    // The first release kept only `merge`, which `lane merge` and `lane undo` also set.
    store.updateRun({ startedWith: store.state.run.startedWith ?? { merge: stored?.run.merge === true } });
    store.updateRun({ base: branch, since: chooseSince(store, tip), merge, reason: undefined, port: presence.port });
    for (const text of prepared.warnings) store.emit({ type: "notice", text });

    const writers = Math.min(config.parallel, folder.settings.writers ?? Infinity);
    const limits = { writers, checkers: folder.settings.checkers ?? writers };
    await new Controller(run, { merge, allowance, limits, stop: () => stop.abort() }).drive();
    if (options.push && hasWorkToPush(run, options) && !signal.aborted)
      await unlessStopped(run, pushBase(toFollowing(run, prepared)));
  } catch (error) {
    const fault = explainFault(error);
    store.updateRun({ reason: fault instanceof Error ? fault.message : String(fault) });
    throw error;
  } finally {
    if (purpose === "run" && options.isStoppedByUser?.()) applyRequest(store, { action: "stop" });
    store.close();
    presence.close();
  }
  store.failed.throwIfAborted();
}

export function listMergedChecks(
  tasks: PreparedRun["folder"]["tasks"],
  cards: ReadonlyArray<{ id: string; status: string }>,
): Following["checks"] {
  const merged = new Set(cards.filter(({ status }) => status === "merged").map(({ id }) => id));
  return tasks.flatMap(({ id, checks }) => (merged.has(id) ? checks : []));
}

function openContext(prepared: PreparedRun, store: RunStore, signal: AbortSignal): RunContext {
  const { place, repository, env, config, timeouts, keptRefs } = prepared;
  const cards = new CardSet({ place, store, env, keptRefs });
  const branch = new BaseBranch(repository, prepared.branch, prepared.base, prepared.rules);
  return { place, repository, env, config, timeouts, cards, store, branch, trials: new TrialLog(), signal };
}

/** Applies what the user asked for while no controller ran. Returns the cards that they retried or approved. */
function applyWaitingRequests({ place, store }: RunContext): string[] {
  const decided: string[] = [];
  takeRequests(place, (request) => {
    if (request.action === "retry" || request.action === "approve") decided.push(...request.ids);
    applyRequest(store, request);
  });
  return decided;
}

/** Brings the run's record up to date with the upstream, the base branch and the cards. Returns the base's tip. */
async function catchUp(run: RunContext, prepared: PreparedRun, { undo, push }: RunOptions): Promise<string> {
  const { place, repository, store } = run;
  if (undo === undefined) assertNotAbandoned(place, store.state);
  const hasMoved = await unlessStopped(run, followUpstream(toFollowing(run, prepared), { willPush: push }));
  const tip = hasMoved ? await branchTip(repository, prepared.branch) : prepared.base.tip;
  const stored = new Map(store.state.cards);
  await adoptWithHistory(run, prepared.folder, tip);
  await countUnrecordedAttempts(run, prepared.keptRefs, stored);
  await forgetMissingWork(run);
  if (undo !== undefined) applyRequest(store, { action: "undo", id: undo });
  settleApprovals(run);
  reopenRedCards(store, prepared.branch);
  return tip;
}

function chooseAllowance({ state }: RunStore, { only, undo, judge }: RunOptions, purpose: Purpose): Allowance {
  if (undo !== undefined) return Allowance.forNone(state);
  if (judge !== undefined) return Allowance.forJudging(state, judge);
  if (purpose === "merge") return Allowance.forMerging(state);
  return only ? Allowance.forCards(state, only) : Allowance.forAll(state);
}

/** Keeps the options of `lane run` for whatever goes on with the run. A start with every card reopens an ended run. */
function recordStart({ store, timeouts }: RunContext, { merge, push }: RunOptions, allowance: Allowance): void {
  const isWhole = [...store.state.cards.values()].every((card) => allowance.has(card.id) || isOut(card));
  store.updateRun({ startedWith: { merge: merge === true, push, timeouts }, ...(isWhole && { ended: undefined }) });
}

/** The commit from which history is read. It moves up to the tip only when no card has unmerged work. */
function chooseSince({ state }: RunStore, tip: string): string {
  const isUnderWay = [...state.cards.values()].some(({ status, progress }) => status !== "merged" && progress.work);
  return (isUnderWay && state.run.since) || tip;
}

function hasWorkToPush({ cards, store }: RunContext, { undo }: RunOptions): boolean {
  if (undo !== undefined) return store.card(undo).undoneAs !== undefined;
  return cards.nodes.some(({ id }) => store.card(id).status === "merged");
}

function toFollowing({ branch, cards, store, signal }: RunContext, prepared: PreparedRun): Following {
  // Once the cards are taken in, they follow the folder.
  const tasks = cards.nodes.length > 0 ? cards.nodes.map(({ id }) => cards.task(id)) : prepared.folder.tasks;
  return {
    ...prepared,
    rules: branch.rules,
    signal,
    notify: (text) => store.emit({ type: "notice", text }),
    checks: listMergedChecks(tasks, [...store.state.cards.values()]),
  };
}

/** A fetch or push that fails because the run was stopped is no fault. */
function unlessStopped<Result>({ signal }: RunContext, work: Promise<Result>): Promise<Result | undefined> {
  return work.catch((error: unknown) => (signal.aborted ? undefined : Promise.reject(error)));
}
