import { paragraphs } from "@lane-stack/host";
import type { Progress, Work } from "../work/progress.js";
import { ASKED_FOR, type Revision } from "./pull-record.js";
import {
  type AttemptRecord,
  awaitsMerge,
  type CardRecord,
  type CardStatus,
  type CardText,
  type UnapprovedWork,
} from "./run-state.js";
import { type CardEventType, nextStatus } from "./transitions.js";

/** Where an issue or its pull request stands on GitHub. */
export interface IssueUpdate {
  type: Extract<CardEventType, `issue-${string}` | `pull-${string}`>;
  title?: string;
  reason?: string;
  pull?: number;
  landedAs?: string;
  /** "Actions" or a host's name, for a Lane that another process runs. */
  runsOn?: string;
}

/** All that can happen to a card. `lastAttempt` is the highest attempt number in use. */
export type CardEvent =
  | { type: "writer-started"; attempt: AttemptRecord; progress: Progress }
  | { type: "writer-ended" | "judging-ended"; result: Partial<AttemptRecord>; progress: Progress }
  | { type: "judging-started" | "approve" | "cancel" | "merge-started" | "merge-put-off" | "run-again" }
  | { type: "lane-waits" | "writer-continues" | "review-continues"; reason?: string }
  | { type: "accepted"; progress: Progress }
  | { type: "approval-needed" | "attempts-used-up" | "infrastructure-failed" | "capacity-ran-out"; reason: string }
  | { type: "stopped" | "capacity-due" | "base-moved" | "commit-lost"; reason: string }
  | { type: "writer-asked"; reason: string; question: string }
  | { type: "failed-on-red-base"; reason: string; tip: string }
  | { type: "built-on"; unapproved: UnapprovedWork[] }
  | { type: "prerequisite-withdrawn"; reason: string }
  | { type: "retry"; note?: string }
  | { type: "note-left"; note: string }
  | { type: "taken"; path?: string; base?: string }
  | { type: "handed-back"; work: Work; number: number; at: string }
  | { type: "undo-asked" }
  | { type: "undo-refused"; reason: string }
  | { type: "undone"; commit: string; work?: Work }
  | { type: "merge-lost" | "merge-undone"; reason: string; commit?: string }
  | { type: "landing-started" | "landed"; commit: string }
  | { type: "sent-back" | "sent-back-with-no-attempts"; reason: string; feedback: string }
  | { type: "receipt-outdated"; reason: string; needsRebase: boolean; withProjectChecks?: boolean }
  | { type: "controller-gone"; lastAttempt: number }
  | { type: "attempt-found"; attempt: AttemptRecord }
  | { type: "receipt-lost"; lastAttempt: number }
  | { type: "text-changed"; text: CardText; lastAttempt: number }
  | { type: "text-restyled"; text: CardText }
  | { type: "receipt-found"; work: Work; lastAttempt: number }
  | { type: "revise"; reason: string; revision: Revision }
  | { type: "left-behind"; reason: string }
  | IssueUpdate;

/** These describe one status, and end with it. */
const CLEARED = {
  reason: undefined,
  question: undefined,
  retryOn: undefined,
  landedAs: undefined,
  runsOn: undefined,
  isUndoing: undefined,
  undoneAs: undefined,
};

/** The card after an event. An event that the table does not allow in the card's status is a bug, and throws. */
export function applyEvent(card: CardRecord, event: CardEvent): CardRecord {
  const status = nextStatus(card.status, event.type);
  if (!status) throw new Error(`Card ${card.id} is ${card.status}, so "${event.type}" cannot happen to it.`);
  const withdrawn = withdrawsWork(card, event, status) && { withdrawals: (card.withdrawals ?? 0) + 1 };
  return { ...card, ...(status !== card.status && CLEARED), ...listChanges(card, event), ...withdrawn, status };
}

/** After such an event the card's work, as other cards have seen it, will never land. */
function withdrawsWork({ status }: CardRecord, { type }: CardEvent, next: CardStatus): boolean {
  if (status === "needs-approval")
    return type !== "approve" && (next === "pending" || next === "blocked" || next === "cancelled");
  if (type === "retry") return awaitsMerge({ status });
  return type === "cancel" || (type === "text-changed" && status !== "merged");
}

function listChanges(card: CardRecord, event: CardEvent): Partial<CardRecord> {
  const { progress, attempts } = card;
  const { attempt, failures, work, writer, reviewed } = progress;
  switch (event.type) {
    case "writer-started":
      return {
        reason: `on ${event.attempt.capacity}`,
        attempts: [...attempts.filter(({ number }) => number !== event.attempt.number), event.attempt],
        progress: event.progress,
      };
    case "writer-ended":
    case "judging-ended":
      return { progress: event.progress, attempts: amendLast(attempts, event.result) };
    case "judging-started":
    case "merge-started":
    case "merge-put-off":
    case "run-again":
      return {};
    case "accepted":
      return {
        isMended: undefined,
        progress: { ...event.progress, unjudged: undefined, isReceiptLost: undefined, feedback: undefined },
      };
    case "approval-needed":
    case "attempts-used-up":
    case "capacity-ran-out":
    case "lane-waits":
    case "writer-continues":
    case "review-continues":
    case "capacity-due":
    case "stopped":
      return { reason: event.reason };
    case "writer-asked":
      return { reason: event.reason, question: event.question };
    case "infrastructure-failed":
      return { reason: event.reason, retryOn: { when: "next-run" } };
    case "failed-on-red-base":
      return { reason: event.reason, retryOn: { when: "base-moves", tip: event.tip } };
    case "base-moved":
      return { reason: event.reason, progress: { ...progress, unjudged: true, outdated: true } };
    case "built-on":
      return { builtOn: event.unapproved };
    case "prerequisite-withdrawn":
      return {
        reason: card.status === "blocked" ? card.reason : event.reason,
        progress: { attempt, failures },
        builtOn: undefined,
      };
    case "retry":
      return {
        isMended: undefined,
        taken: undefined,
        reason: "to be tried again",
        untoldNote: undefined,
        progress: prepareRetry(card, paragraphs([card.untoldNote, event.note]) || undefined),
      };
    case "note-left":
      return { taken: undefined, untoldNote: paragraphs([card.untoldNote, event.note]) || undefined };
    case "taken": {
      const taken = event.path ? { path: event.path, base: event.base } : (card.taken ?? {});
      const reason = `you have taken it over${taken.path ? ` in ${taken.path}` : ""}`;
      return { taken, reason, question: undefined, retryOn: undefined };
    }
    case "handed-back": {
      const { number, at, work: handed } = event;
      return {
        reason: "your commit is to be judged",
        taken: card.taken ?? {},
        attempts: [
          ...attempts,
          { number, startedAt: at, endedAt: at, capacity: "you", tokens: 0, costUsd: 0, work: handed },
        ],
        progress: {
          attempt: number,
          failures: 0,
          work: handed,
          unjudged: true,
          reviewed,
          report: "Written by the user.",
        },
      };
    }
    case "undo-asked":
      return { isUndoing: true, reason: "being undone" };
    case "undo-refused":
      return { isUndoing: undefined, reason: event.reason };
    case "undone": {
      // Of a card that landed more than once, `work` is only the last part.
      const whole = event.work ?? (card.earlierLandings?.length ? undefined : work);
      return {
        reason: `undone by ${event.commit.slice(0, 8)}`,
        undoneAs: event.commit,
        undoneCommit: event.commit,
        earlierLandings: undefined,
        progress: whole ? { ...progress, work: whole, unjudged: true, outdated: true } : { attempt, failures },
      };
    }
    case "approve":
      return { reason: "approved", progress: { ...progress, approved: work?.commit } };
    case "cancel":
      return { progress: { ...progress, unjudged: progress.unjudged || awaitsMerge(card) } };
    case "landing-started":
      return { landedAs: event.commit };
    case "landed": {
      // After an edit that was taken back, the card is again what it was when it landed.
      const last = card.earlierLandings?.at(-1);
      const isAsBefore = last && last.commit === event.commit;
      return {
        ...(isAsBefore && { progress: last.progress, earlierLandings: card.earlierLandings?.slice(0, -1) }),
        landedAs: event.commit,
        builtOn: undefined,
        taken: undefined,
        revision: undefined,
        untoldNote: undefined,
      };
    }
    case "revise": {
      const { asks, files, isRedo = card.revision?.isRedo } = event.revision;
      const revision = { asks: [...new Set([...(card.revision?.asks ?? []), ...asks])], files, isRedo };
      const feedback = `Your earlier work is in the tree, and in a pull request. Do what is under "${ASKED_FOR}".`;
      const unlanded = card.status === "merged" ? undefined : work;
      return { reason: event.reason, revision, progress: { attempt, failures: 0, work: unlanded, feedback } };
    }
    case "left-behind":
      return { reason: event.reason, revision: { asks: [], files: [] } };
    case "merge-lost":
    case "merge-undone":
      return {
        reason: event.reason,
        landedAs: undefined,
        undoneCommit: event.commit,
        // After `lane retry`, the same work is judged on the branch as it then stands.
        progress: event.type === "merge-undone" && work ? { ...progress, unjudged: true, outdated: true } : progress,
      };
    case "sent-back":
    case "sent-back-with-no-attempts":
      return {
        reason: event.reason,
        attempts: amendLast(attempts, { outcome: "sent-back", reason: event.reason }),
        progress: { attempt, failures: failures + 1, work, writer, reviewed, feedback: event.feedback },
      };
    case "receipt-outdated":
      return {
        reason: event.reason,
        progress: {
          ...progress,
          unjudged: true,
          outdated: event.needsRebase,
          withProjectChecks: event.withProjectChecks ?? progress.withProjectChecks,
        },
      };
    case "controller-gone":
      return {
        attempts: attempts.map((record) => (record.endedAt ? record : { ...record, outcome: "interrupted" })),
        // The branch may have moved just before the controller died.
        landedAs: card.landedAs,
        // Work that awaits a judgement keeps its own attempt's number.
        progress: progress.unjudged ? progress : { ...progress, attempt: event.lastAttempt },
      };
    case "text-changed": {
      const { note, changed, mergedHash } = progress;
      const unmerged = { work, writer, reviewed, changed, mergedHash, note, feedback: note };
      const kept = card.status === "merged" ? { mergedHash: card.hash } : unmerged;
      const isMended = card.isMended || card.status === "blocked" || undefined;
      const fresh = { attempt: event.lastAttempt, failures: 0, ...kept };
      const commit = card.status === "merged" && card.landedAs;
      const landed = commit && {
        earlierLandings: [...(card.earlierLandings ?? []), { commit, gist: card.gist, progress }],
      };
      return { ...event.text, ...landed, isMended, reason: "its text has changed", progress: fresh };
    }
    case "text-restyled":
      return event.text;
    case "receipt-found":
      return { progress: { ...progress, attempt: event.lastAttempt, work: event.work } };
    case "receipt-lost":
      return {
        reason: "it has no valid receipt",
        progress: {
          attempt: event.lastAttempt,
          failures,
          work,
          ...(work && { unjudged: true, isReceiptLost: true, model: progress.model, report: progress.report }),
        },
      };
    case "attempt-found": {
      const found = [...attempts, event.attempt].sort((a, b) => a.number - b.number);
      // Accepted work is counted if it is ever sent back. Any other may be half done, so it is not judged as it is.
      if (awaitsMerge(card))
        return {
          attempts: found,
          progress: { ...progress, failures: failures + Number(event.attempt.number < attempt) },
        };
      const isLast = found.at(-1) === event.attempt;
      const next = isLast ? { attempt, work: event.attempt.work } : progress;
      return { attempts: found, progress: { ...next, failures: failures + 1 } };
    }
    case "commit-lost": {
      const wasFinished = progress.unjudged === true || awaitsMerge(card);
      return { reason: event.reason, progress: { attempt, failures: failures + Number(wasFinished) } };
    }
    default: {
      const { title = card.title, pull = card.pull, reason, landedAs, runsOn }: IssueUpdate = event;
      return { title, pull, reason, landedAs, runsOn };
    }
  }
}

function amendLast(attempts: AttemptRecord[], changes: Partial<AttemptRecord>): AttemptRecord[] {
  const last = attempts.at(-1);
  return last ? attempts.with(-1, { ...last, ...changes }) : attempts;
}

/** Work that only lacks a judgement is judged again. Anything else goes to a writer, with what the user said. */
function prepareRetry({ progress, status, reason, retryOn }: CardRecord, note?: string): Progress {
  const declined = status === "needs-approval" ? `The owner did not approve this: ${reason}` : progress.feedback;
  const added = note && `The owner adds: ${note}`;
  const feedback = paragraphs([declined, added]) || undefined;
  const unjudged = progress.unjudged && status !== "needs-approval" && !note;
  const onRedBase = retryOn?.when === "base-moves" && { isRetried: true, outdated: true };
  return {
    ...progress,
    ...onRedBase,
    failures: 0,
    feedback,
    note: paragraphs([progress.note, added]) || undefined,
    unjudged,
    verdicts: unjudged ? progress.verdicts : undefined,
  };
}
