import type { Verdict } from "@lane-stack/gate";
import * as z from "zod/mini";
import type { Progress } from "../work/progress.js";
import { pullSchema, revisionSchema } from "./pull-record.js";

export const CARD_STATUSES = [
  "pending",
  "writing",
  "judging",
  /** For capacity to refill. */
  "waiting",
  "needs-approval",
  "accepted",
  "merging",
  /** Never stored: it is `merged` on the run's own branch, which the real base does not hold yet. */
  "in-pull-request",
  "merged",
  "blocked",
  /** By a dependency that needs a person. Never stored: it follows from the other cards. */
  "held",
  "cancelled",
] as const;

export const cardStatusSchema = z.enum(CARD_STATUSES);
const text = z.optional(z.string());
const names = z.readonly(z.array(z.string()));
export const workSchema = z.object({ base: z.string(), commit: z.string(), tree: z.string() });

/** Gate's own schema would load the whole judge into `lane status`. This checks what the view reads. */
const verdictFields = z.object({ reviewer: z.string(), verdict: z.string(), findings: z.array(z.unknown()) });
const storedVerdictSchema = z.custom<Verdict>((value) => verdictFields.safeParse(value).success);

const progressSchema: z.ZodMiniType<Progress> = z.looseObject({
  attempt: z.number(),
  failures: z.number(),
  work: z.optional(workSchema),
  writing: z.optional(z.object({ job: z.string(), base: z.string() })),
  unjudged: z.optional(z.boolean()),
  isRetried: z.optional(z.boolean()),
  outdated: z.optional(z.boolean()),
  isReceiptLost: z.optional(z.boolean()),
  withProjectChecks: z.optional(z.boolean()),
  feedback: text,
  approved: text,
  verdicts: z.optional(z.array(storedVerdictSchema)),
  report: text,
  writer: z.optional(
    z.object({
      job: z.string(),
      workspace: z.string(),
      taskHash: z.string(),
      endedAt: text,
      report: text,
      hasAsked: z.optional(z.boolean()),
      answer: text,
      ignored: z.optional(z.array(z.string())),
    }),
  ),
  changed: text,
  note: text,
  mergedHash: text,
  reviewed: z.optional(z.array(storedVerdictSchema)),
});

const attemptSchema = z.object({
  number: z.number(),
  startedAt: z.string(),
  endedAt: text,
  outcome: z.optional(
    z.enum(["accepted", "refused", "failed", "timed-out", "interrupted", "needs-approval", "sent-back", "blocked"]),
  ),
  reason: text,
  capacity: text,
  model: text,
  /** The writer's and the reviewers' together, as is `costUsd`. */
  tokens: z.number(),
  costUsd: z.number(),
  /** The path of the writer's log. */
  log: text,
  /** The writer's ignored files that look like work, and where they are kept. */
  ignored: z.optional(
    z.object({
      paths: z.array(z.string()),
      unkept: z.array(z.string()),
      copies: z.optional(z.array(z.string())),
      folder: z.string(),
    }),
  ),
  work: z.optional(workSchema),
});

/** What lifts a block without a person: the next `lane run`, or a base branch that has moved on from `tip`. */
const retryOnSchema = z.discriminatedUnion("when", [
  z.object({ when: z.literal("next-run") }),
  z.object({ when: z.literal("base-moves"), tip: z.string() }),
]);

const cardFields = {
  id: z.string(),
  title: z.string(),
  /** The name of its file. */
  file: text,
  /** Of the card's text, when this record was made. */
  hash: z.string(),
  /** The hash of what it asks for, without its layout, comments, names and dependencies. */
  gist: text,
  dependsOn: names,
  status: cardStatusSchema,
  reason: text,
  /** What its writer said after `BLOCKED:`. */
  question: text,
  /** When its present status, or attempt, began. */
  since: text,
  attempts: z.array(attemptSchema),
  progress: progressSchema,
  /** Its commit on the base branch or, while it is `merging`, the one that is about to be. */
  landedAs: text,
  /** What was merged for its earlier texts, oldest first. */
  earlierLandings: z.optional(z.array(z.object({ commit: z.string(), gist: text, progress: progressSchema }))),
  /** The user's note for a writer that was at work, until that writer has stopped. */
  untoldNote: text,
  /** An earlier commit of its work that is still in the history, but was undone there. */
  undoneCommit: text,
  /** The user has asked for its merge to be undone, and that has been neither done nor refused. */
  isUndoing: z.optional(z.boolean()),
  /** The commit with which `lane undo` took its work out. The card is then `cancelled`. */
  undoneAs: text,
  /** The user has taken it over, so no writer starts on it. Their worktree, if they have one, began at `base`. */
  taken: z.optional(z.object({ path: text, base: text })),
  retryOn: z.optional(retryOnSchema),
  /** How often its unmerged work was declined, cancelled or overtaken by an edit. */
  withdrawals: z.optional(z.number()),
  /** The cards whose work needed approval and lay under this one's writer, each with its `withdrawals` at that time. */
  builtOn: z.optional(z.array(z.object({ id: z.string(), withdrawals: z.number() }))),
  /** It was blocked until its text was edited, and has not been retried or accepted since. */
  isMended: z.optional(z.boolean()),
  revision: z.optional(revisionSchema),
  /** The number of its pull request on GitHub. */
  pull: z.optional(z.number()),
  /** Where its Lane runs, if that is not in the process that holds the run's lock. */
  runsOn: text,
};

/** The first release stored `retryOn` as the two fields `stalled` and `redAt`. */
export const cardSchema = z.pipe(
  z.object({ ...cardFields, stalled: z.optional(z.boolean()), redAt: text }),
  z.transform(({ stalled, redAt, ...card }): CardRecord => {
    if (redAt !== undefined) return { ...card, retryOn: { when: "base-moves", tip: redAt } };
    return stalled ? { ...card, retryOn: { when: "next-run" } } : card;
  }),
);

export const runSchema = z.object({
  /** The branch that the run starts from and merges into. */
  base: z.string(),
  /** The base's tip when the run's unmerged work began. */
  since: text,
  /** No card of the run has landed at or before this commit. */
  historyFrom: text,
  /** The tip of the base for which the cards' records are known to be true. */
  seenTip: text,
  merge: z.boolean(),
  pull: z.optional(pullSchema),
  /** The options of the last `lane run`, with which a decision has the run go on. */
  startedWith: z.optional(
    z.object({
      merge: z.boolean(),
      push: z.optional(z.boolean()),
      timeouts: z.optional(z.object({ totalMs: z.optional(z.number()), idleMs: z.optional(z.number()) })),
    }),
  ),
  /** The user ended the run: until the next `lane run`, or for good. */
  ended: z.optional(z.enum(["stopped", "abandoned"])),
  /** The cards, dependencies first. */
  order: z.array(z.string()),
  /** For each card, the earlier ones whose paths overlap its own. */
  after: z.record(z.string(), names),
  /** The names in `tasks/` when the cards were last read. */
  files: z.array(z.string()),
  /** The cards that are held because their files cannot be used. A new one has no record, and is not in `order`. */
  invalid: z.optional(z.array(z.object({ id: z.string(), reason: z.string() }))),
  /** Why merging, or the whole run, has stopped. */
  reason: text,
  /** The loopback port that the controller holds open, so that watchers notice its death. */
  port: z.optional(z.number()),
});

export type CardStatus = (typeof CARD_STATUSES)[number];
export type AttemptRecord = z.output<typeof attemptSchema>;
export type CardRecord = z.output<z.ZodMiniObject<typeof cardFields>>;
export type UnapprovedWork = NonNullable<CardRecord["builtOn"]>[number];
export type RunRecord = z.output<typeof runSchema>;
export type InvalidCard = NonNullable<RunRecord["invalid"]>[number];

export interface RunState {
  run: RunRecord;
  cards: Map<string, CardRecord>;
  updatedAt: string;
}

export function newRun(base: string, merge: boolean): RunState {
  return { run: { base, merge, order: [], after: {}, files: [] }, cards: new Map(), updatedAt: "" };
}

export type CardText = Pick<CardRecord, "id" | "title" | "hash" | "gist" | "dependsOn">;

export function newCard({ id, title, hash, gist, dependsOn }: CardText, attempt = 0): CardRecord {
  return { id, title, hash, gist, dependsOn, status: "pending", attempts: [], progress: { attempt, failures: 0 } };
}

/** The card has a receipt, and its work is not yet on the base branch. */
export function awaitsMerge({ status }: { status: CardStatus }): boolean {
  return status === "accepted" || status === "merging";
}

/** Other cards may go on from its work, which is judged and not yet on the base branch. */
export function canBeBuiltOn(card: { status: CardStatus }): boolean {
  return awaitsMerge(card) || card.status === "needs-approval";
}

/** The cards that must be on the base branch before this one. */
export function listLandsAfter({ dependsOn, builtOn = [] }: CardRecord): string[] {
  return [...dependsOn, ...builtOn.map(({ id }) => id)];
}

export function needsPerson({ status }: { status: CardStatus }): boolean {
  return status === "blocked" || status === "needs-approval" || status === "cancelled";
}

/** Which attempt a card is at. A restart after an edit, a crash or a question is no new one. */
export function countAttempts(attempts: readonly AttemptRecord[]): number {
  const isRestarted = ({ outcome }: AttemptRecord): boolean =>
    outcome === undefined || outcome === "interrupted" || outcome === "blocked";
  return attempts.length - attempts.slice(0, -1).filter(isRestarted).length;
}

/** Nothing more is to be done for it. */
export function isOut({ status }: { status: CardStatus }): boolean {
  return status === "merged" || status === "cancelled";
}
