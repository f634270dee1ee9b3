import type { Workspace } from "@lane-stack/lane-dispatch";
import * as z from "zod";
import type { Policy } from "../policy/policy.js";
import type { AskReviewer } from "../review/review.js";
import { reviewCostSchema, type Verdict, verdictSchema } from "../review/verdict.js";
import type { Check, Task } from "../task/task.js";

export interface JudgeRequest {
  task: Task;
  policy: Policy;
  /** The judge checks out what it needs there, and may leave it at any commit. */
  workspace: Workspace;
  /** The commit that the task's own diff counts from. */
  base: string;
  commit: string;
  /** @deprecated Ignored: the judge reads the tree from `commit`. */
  tree?: string;
  /** The checks of earlier tasks on the same paths. They count only where this task changes what they run. */
  neighbourChecks?: readonly Check[];
  /** Runs the project's checks too, although the task has its own, and so counts their tests. */
  withProjectChecks?: boolean;
  /** Left out when review is off. */
  review?: AskReviewer;
  /** Reviewers use another model than this one, where the user has another. */
  writerModel?: string;
  /** The user approved this very commit. That covers changed tests, the owner's paths and loosened filter rules only. */
  approved?: boolean;
  /** The commit is pushed first and approved later, as a pull request. The judge then never waits for approval. */
  isPushedBeforeApproval?: boolean;
  /** The commit is a pull request's head, which whoever pushed it has put through their own filters. */
  isPushedAlready?: boolean;
  /** A tree that was already sent back, and why. A new commit of it is not judged again. */
  rejected?: { tree: string; feedback: string };
  earlierVerdicts?: readonly Verdict[];
  /** Verdicts on earlier work of the task, which are never reused. A reviewer is told what it found there. */
  pastVerdicts?: readonly Verdict[];
  signal?: AbortSignal;
}

const checkResultSchema = z.object({
  command: z.string(),
  cwd: z.string(),
  ok: z.boolean(),
  exitCode: z.number().optional(),
  timedOut: z.boolean(),
  ms: z.number(),
  output: z.string(),
  remembered: z.boolean().optional(),
  firstFailed: z.enum(["flake", "collision"]).optional(),
  tests: z.number().optional(),
  skipped: z.number().optional(),
});

const changeSchema = z.object({
  path: z.string(),
  status: z.enum(["added", "modified", "deleted"]),
  mode: z.string().optional(),
  link: z.string().optional(),
  submodule: z.boolean().optional(),
});

/** How the work fared under the base's version of the tests, scripts and settings that it changed. */
const baseTestsSchema = z.object({
  paths: z.array(z.string()),
  checks: z.array(checkResultSchema),
  passed: z.boolean(),
  /** Why it has not passed although no check failed: tests or assertions are lost, or a measure missed its target. */
  shortfall: z.string().optional(),
  /** The failure was not run again, since it lies in a changed test and a reviewer was to judge that. */
  unconfirmed: z.boolean().optional(),
  approvedBy: z.enum(["card", "user", "reviewer"]).optional(),
});

const evidenceSchema = z.object({
  base: z.string(),
  commit: z.string(),
  tree: z.string(),
  taskHash: z.string(),
  policyHash: z.string(),
  changes: z.array(changeSchema),
  violations: z.array(z.object({ path: z.string(), reason: z.string() })),
  checks: z.array(checkResultSchema),
  baseTests: baseTestsSchema.optional(),
  /** Set once every step before review has passed: one line that names them. */
  passedBeforeReview: z.string().optional(),
  verdicts: z.array(verdictSchema),
  /** The task's criteria, which verdicts name by number. */
  criteria: z.array(z.string()).optional(),
  /** Files that lose a git filter, and the rules files that take it away. */
  unfiltered: z.array(z.string()).optional(),
  /** What reviewers cost in this judgement. Verdicts that were carried over cost nothing. */
  spent: reviewCostSchema.optional(),
});

/** Only `retry` is the writer's doing, so only it spends an attempt. */
const outcomeSchema = z.discriminatedUnion("outcome", [
  z.object({ outcome: z.literal("accepted"), reason: z.string() }),
  z.object({ outcome: z.literal("retry"), reason: z.string(), feedback: z.string() }),
  z.object({ outcome: z.literal("needs-approval"), reason: z.string() }),
  z.object({ outcome: z.literal("no-capacity"), reason: z.string(), refillsAt: z.string().optional() }),
  z.object({ outcome: z.literal("unreviewed"), reason: z.string(), exceedsDailyCap: z.boolean().optional() }),
]);

/** What `judge` resolves with, and what an attempt's `judgement.json` holds beside its format's `version`. */
export const judgementSchema = outcomeSchema.and(
  z.object({ version: z.number().optional(), evidence: evidenceSchema }),
);

export type BaseTests = z.output<typeof baseTestsSchema>;
export type CommitEvidence = z.output<typeof evidenceSchema>;
export type JudgeOutcome = z.output<typeof outcomeSchema>;
export type Judgement = JudgeOutcome & { evidence: CommitEvidence };
