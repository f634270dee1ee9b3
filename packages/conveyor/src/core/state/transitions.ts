// The one table of a card's states. To add an event, give it a row here and an effect in card-events.ts.
import { CARD_STATUSES, type CardStatus } from "./run-state.js";

/** For each status in which an event can happen, the status that it leads to. */
type Moves = Partial<Record<CardStatus, CardStatus>>;

const ANY = CARD_STATUSES.filter((status) => status !== "held" && status !== "in-pull-request");
/** A card is still `pending` while its worktree is prepared. */
const AT_WORK = ["pending", "writing", "judging"] as const;
const RECEIPTED = ["accepted", "merging"] as const;
const UNFINISHED = [...AT_WORK, ...RECEIPTED, "waiting", "needs-approval", "blocked"] as const;

export const TRANSITIONS = {
  // A Lane at work. When its card is cancelled, what it has spent and written is still recorded.
  "writer-started": { ...move(AT_WORK, "writing"), ...stay(["cancelled"]) },
  "built-on": stay([...AT_WORK, "waiting", "cancelled"]),
  "writer-ended": stay([...AT_WORK, "cancelled"]),
  "judging-started": { ...move(AT_WORK, "judging"), ...stay(["cancelled"]) },
  "judging-ended": stay([...AT_WORK, "cancelled"]),
  // It keeps its worktree and its conversation while it waits for a provider.
  "lane-waits": move([...AT_WORK, "waiting"], "waiting"),
  "writer-continues": move(["waiting"], "writing"),
  "review-continues": move(["waiting"], "judging"),

  // How that work ends.
  accepted: move(AT_WORK, "accepted"),
  "approval-needed": move(AT_WORK, "needs-approval"),
  "writer-asked": move(AT_WORK, "blocked"),
  "attempts-used-up": move(AT_WORK, "blocked"),
  "failed-on-red-base": move(AT_WORK, "blocked"),
  "infrastructure-failed": move(AT_WORK, "blocked"),
  "capacity-ran-out": move(AT_WORK, "waiting"),
  stopped: move(AT_WORK, "pending"),

  // The end of a wait.
  "capacity-due": move(["waiting"], "pending"),
  "base-moved": move(["blocked"], "pending"),

  // The user's commands.
  retry: move(["pending", "blocked", "cancelled", "needs-approval", "waiting", ...RECEIPTED], "pending"),
  "note-left": { ...stay(UNFINISHED), cancelled: "pending" },
  approve: move(["needs-approval"], "pending"),
  cancel: move([...UNFINISHED, "held"], "cancelled"),
  taken: move(["pending", "waiting", "blocked", "cancelled", "needs-approval"], "blocked"),
  "handed-back": move(["pending", "waiting", "blocked", "cancelled", "needs-approval"], "pending"),
  "undo-asked": stay(["merged"]),
  "undo-refused": stay(["merged"]),
  "prerequisite-withdrawn": { ...move(UNFINISHED, "pending"), ...stay(["blocked", "cancelled"]) },

  // The merge queue.
  "merge-started": move(["accepted"], "merging"),
  "merge-put-off": move(["merging"], "accepted"),
  "landing-started": stay(["merging"]),
  "sent-back": move([...RECEIPTED, "needs-approval"], "pending"),
  "sent-back-with-no-attempts": move([...RECEIPTED, "needs-approval"], "blocked"),
  "receipt-outdated": move(["accepted"], "pending"),

  // What the base branch holds, whatever the record said.
  landed: move(ANY, "merged"),
  "merge-lost": move([...RECEIPTED, "merged"], "accepted"),
  "merge-undone": move(ANY, "blocked"),
  undone: move(ANY, "cancelled"),

  // What happens on a run's pull request.
  revise: move([...UNFINISHED, "merged"], "pending"),
  "left-behind": move(["merged"], "accepted"),

  // What a controller finds when it reads the cards.
  "controller-gone": { ...stay(ANY), ...move([...AT_WORK, "waiting"], "pending"), merging: "accepted" },
  "run-again": move(["blocked"], "pending"),
  "text-changed": move(ANY, "pending"),
  "text-restyled": stay(["merged", "cancelled"]),
  "receipt-found": move(UNFINISHED, "accepted"),
  "attempt-found": stay(UNFINISHED),
  "receipt-lost": move(RECEIPTED, "pending"),
  "commit-lost": { ...move(UNFINISHED, "pending"), ...stay(["cancelled"]) },

  // What GitHub says of an issue. People and other machines act there too, so any of these can follow any status.
  "issue-queued": move(ANY, "pending"),
  "issue-claimed": move(ANY, "writing"),
  "issue-in-review": move(ANY, "judging"),
  "issue-waiting": move(ANY, "waiting"),
  "issue-blocked": move(ANY, "blocked"),
  "issue-closed": move(ANY, "cancelled"),
  "pull-open": move(ANY, "accepted"),
  "pull-needs-approval": move(ANY, "needs-approval"),
  "pull-merged": move(ANY, "merged"),
} satisfies Record<string, Moves>;

export type CardEventType = keyof typeof TRANSITIONS;

/** Undefined if the event cannot happen in that status. */
export function nextStatus(status: CardStatus, event: CardEventType): CardStatus | undefined {
  const row: Moves = TRANSITIONS[event];
  return row[status];
}

function move(from: readonly CardStatus[], to: CardStatus): Moves {
  return Object.fromEntries(from.map((status) => [status, to]));
}

function stay(statuses: readonly CardStatus[]): Moves {
  return Object.fromEntries(statuses.map((status) => [status, status]));
}
