import { ISSUES_RUN } from "@lane-stack/host/layout";
import { findHolders } from "../schedule/holders.js";
import type { RunPlace } from "../state/find-run.js";
import { readProtectedBranches } from "../state/protected-branches.js";
import {
  type AttemptRecord,
  type CardRecord,
  type CardStatus,
  isOut,
  needsPerson,
  newCard,
  type RunState,
} from "../state/run-state.js";
import { nextStatus } from "../state/transitions.js";
import { isAtWork } from "./activity.js";
import { adviseCardCommand, adviseNextCommand, describeCutLanding, describeNeed, laneCommand } from "./advice.js";
import { placeInPull } from "./pull-view.js";

export type RunStatus =
  | "new"
  | "running"
  | "paused"
  /** Work is left, and no controller is running. */
  | "interrupted"
  | "needs-you"
  /** The user stopped it, or took out all that is not merged. It asks nothing of anyone. */
  | "stopped"
  | "abandoned"
  /** Every card is accepted, and some are not merged. */
  | "accepted"
  /** All that the base does not hold is in an open pull request. */
  | "in-pull-request"
  | "merged";

export interface CardView {
  id: string;
  title: string;
  status: CardStatus;
  reason?: string;
  /** What its writer said after `BLOCKED:`. The card is then `blocked`. */
  question?: string;
  /** For a card at work: when its present step began, and its Lane's latest line, redacted. */
  since?: string;
  activity?: string;
  dependsOn: readonly string[];
  /** Earlier cards whose paths overlap this one's. */
  after: readonly string[];
  /** The card that a person must see to before this accepted one can land. */
  waitsFor?: string;
  attempts: AttemptRecord[];
  costUsd: number;
  /** Why its file cannot be used. The card is then `held`. */
  problem?: string;
  /** It was blocked until its text was edited. */
  isMended?: boolean;
  /** The user has taken it over. `path` is their worktree. */
  taken?: { path?: string };
  isUndoing?: boolean;
  /** The commit with which `lane undo` took its work out. The card is then `cancelled`. */
  undoneAs?: string;
  /** Its work as it stands, which is what an approval names. */
  commit?: string;
  /** The command that takes it further, if only a person can. */
  next?: string;
  landedAs?: string;
  /** The number of its pull request, while it is in one, and for an issue on GitHub. */
  pull?: number;
}

export interface RunView {
  slug: string;
  dir: string;
  status: RunStatus;
  /** Why merging, or the whole run, has stopped. */
  reason?: string;
  base?: string;
  /** For a run that ends in a pull request: its own branch, and the request once it is opened. */
  pull?: { branch: string; number?: number; url?: string; state?: "open" | "merged" | "closed" };
  /** Of the controller, while one is alive. */
  pid?: number;
  updatedAt?: string;
  /** "search: 2 of 5 merged, 1 writing, 2 pending". */
  line: string;
  /** What a person must see to, a line each. */
  needs: string[];
  /** The command that goes on from here. */
  next?: string;
  counts: Partial<Record<CardStatus, number>>;
  total: number;
  costUsd: number;
  cards: CardView[];
}

export interface RunSnapshot {
  state: RunState | undefined;
  pid: number | undefined;
  isPaused: boolean;
  isLandingCut?: boolean;
  /** The names in `tasks/` now. */
  files: readonly string[];
}

export function viewRun(
  { root, slug, dir }: RunPlace,
  { state, pid, isPaused, isLandingCut, files }: RunSnapshot,
): RunView {
  const cards = state ? viewCards(slug, state, pid !== undefined) : [];
  const known = new Set(state?.run.files);
  const unread = files.filter((name) => !known.has(name)).length;
  const total = cards.length + unread;
  const counts: RunView["counts"] = unread > 0 ? { pending: unread } : {};
  for (const { status } of cards) counts[status] = (counts[status] ?? 0) + 1;

  const { reason, merge, startedWith } = state?.run ?? {};
  // A run that the user ended asks nothing more of them.
  const ended = pid === undefined && (counts.merged ?? 0) < total ? state?.run.ended : undefined;
  const stored = state?.run.pull;
  const base = stored?.into ?? (state?.run.base || undefined);
  const pull = stored && { branch: state.run.base, number: stored.number, url: stored.url, state: stored.state };
  const isProtected = (): boolean => readProtectedBranches(root).some((branch) => branch === (base ?? branch));
  const needs = ended ? [] : [...(reason ? [reason] : []), ...cards.flatMap((card) => describeNeed(slug, card) ?? [])];
  const cutUndo = pid === undefined ? cards.find(({ isUndoing }) => isUndoing) : undefined;
  const finishUndo = cutUndo && laneCommand("undo", slug, cutUndo.id);
  if (finishUndo) needs.unshift(`The undo of ${cutUndo.id} was cut short. Finish it with: ${finishUndo}`);
  if (isLandingCut) needs.unshift(describeCutLanding(slug));
  // An issue that was closed on GitHub asks nothing more of anyone.
  const closed = slug === ISSUES_RUN ? (counts.cancelled ?? 0) : 0;
  const idleStatus = state
    ? (!isLandingCut && !finishUndo && ended) || chooseIdleStatus(counts, total - closed, needs.length > 0)
    : "new";
  const status = pid === undefined ? idleStatus : isPaused ? "paused" : "running";
  if (status === "paused") needs.push("Lanes are paused. Go on with: lane pause --off");
  const next =
    finishUndo ??
    (isLandingCut
      ? laneCommand("merge", slug)
      : adviseNextCommand(
          { slug, status, counts, pid, cards },
          {
            merges: (startedWith?.merge ?? merge) === true,
            byPull: pull !== undefined || isProtected(),
            reopens: cards.some(({ id }) => state?.cards.get(id)?.retryOn),
          },
        ));
  const costUsd = cards.reduce((sum, card) => sum + card.costUsd, 0);
  const line = `${slug}: ${describeCounts(counts, total, pull?.number)}`;
  const updatedAt = state?.updatedAt;
  return { slug, dir, status, reason, base, pull, pid, updatedAt, line, needs, next, counts, total, costUsd, cards };
}

function viewCards(slug: string, { run, cards }: RunState, isLive: boolean): CardView[] {
  const problems = new Map(run.invalid?.map(({ id, reason }) => [id, reason]));
  const unread = [...problems.keys()].filter((id) => !run.order.includes(id));
  const records = [
    ...run.order.flatMap((id) => cards.get(id) ?? []),
    ...unread.map((id) => newCard({ id, title: "", hash: "", dependsOn: [] })),
  ].map(
    (card): CardRecord =>
      problems.has(card.id) && !isOut(card) ? { ...card, status: "held" } : placeInPull(run, card),
  );
  const isStuck = (card: CardRecord): boolean => needsPerson(card) || card.status === "held";
  const cannotLand = findHolders(records, isStuck);
  // Cards go on from work that waits for approval. Issues do not.
  const cannotStart = findHolders(
    records.map((card) => ({ ...card, builtOn: undefined })),
    (card) => isStuck(card) && (card.status !== "needs-approval" || card.pull !== undefined),
  );
  return records.map((card) => {
    // Nothing is written, judged or merged here once the controller is gone.
    const status = isLive || card.runsOn ? card.status : (nextStatus(card.status, "controller-gone") ?? card.status);
    const holder = status === "accepted" ? cannotLand.get(card.id) : status === "pending" && cannotStart.get(card.id);
    const problem = status === "held" ? problems.get(card.id)?.replace(/\s+/g, " ") : undefined;
    const reason = problem ?? (status === card.status ? card.reason?.replace(/\s+/g, " ") : undefined);
    return {
      id: card.id,
      title: card.title,
      status: holder && status === "pending" ? "held" : status,
      reason: holder ? `waits for ${holder.id} (${holder.status})` : reason,
      problem,
      isMended: card.isMended,
      taken: card.taken,
      isUndoing: card.isUndoing,
      undoneAs: card.undoneAs,
      question: card.question,
      since: isAtWork(status) ? card.since : undefined,
      dependsOn: card.dependsOn,
      after: Object.hasOwn(run.after, card.id) ? (run.after[card.id] ?? []) : [],
      waitsFor: status === "accepted" ? cannotLand.get(card.id)?.id : undefined,
      attempts: card.attempts,
      costUsd: card.attempts.reduce((sum, attempt) => sum + attempt.costUsd, 0),
      commit: hasLanded(status) ? undefined : card.progress.work?.commit,
      next: run.ended === "abandoned" ? undefined : adviseCardCommand(slug, card),
      landedAs: hasLanded(status) ? card.landedAs : undefined,
      pull: card.pull,
    };
  });
}

export function hasLanded(status: CardStatus): boolean {
  return status === "merged" || status === "in-pull-request";
}

function chooseIdleStatus(counts: RunView["counts"], total: number, hasNeeds: boolean): RunStatus {
  const { merged = 0, accepted = 0, pending = 0, cancelled = 0, "in-pull-request": proposed = 0 } = counts;
  if (hasNeeds) return "needs-you";
  if (counts.writing || counts.judging) return "running";
  if (pending > 0) return "interrupted";
  if (merged === total) return "merged";
  if (proposed > 0 && merged + proposed + cancelled === total) return "in-pull-request";
  if (merged + cancelled === total) return "stopped";
  return merged + proposed + accepted === total ? "accepted" : "needs-you";
}

function describeCounts(counts: RunView["counts"], total: number, pull: number | undefined): string {
  const lead = counts["in-pull-request"] ? "in-pull-request" : counts.merged ? "merged" : "accepted";
  const where = lead === "in-pull-request" ? `in pull request #${pull}` : lead;
  const others = Object.entries(counts).filter(([status]) => status !== lead);
  return [`${counts[lead] ?? 0} of ${total} ${where}`, ...others.map(([status, n]) => `${n} ${status}`)].join(", ");
}
