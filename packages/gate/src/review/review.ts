import { type Change, restorePaths } from "@lane-stack/host";
import type { Workspace } from "@lane-stack/lane-dispatch";
import * as z from "zod";
import { describeFacts } from "../context/facts.js";
import type { Policy } from "../policy/policy.js";
import type { Task } from "../task/task.js";
import { listChangedInstructions } from "./base-instructions.js";
import { type ChangedTests, reviewBrief } from "./review-brief.js";
import { reviewDiff } from "./review-diff.js";
import type { ReviewerName } from "../policy/reviewers.js";
import {
  type ReviewerAnswer,
  answerSchema,
  type ReviewCost,
  unjudgedCriteria,
  type Verdict,
  verdictCovers,
  verdictObjections,
} from "./verdict.js";

/** Starts one fresh, read-only reviewer in the workspace. */
export type AskReviewer = (job: {
  reviewer: ReviewerName;
  brief: string;
  /** The JSON Schema of its answer. */
  schema: object;
  /** Models to use only when no other is left. */
  avoidModels: readonly string[];
  workspace: Workspace;
  signal?: AbortSignal;
}) => Promise<
  { usage?: ReviewCost } & (
    | { outcome: "answered"; answer: unknown }
    | { outcome: "no-capacity"; refillsAt?: string }
    | { outcome: "failed"; reason: string; exceedsDailyCap?: boolean }
  )
>;

export interface ReviewRequest {
  task: Task;
  policy: Policy;
  workspace: Workspace;
  base: string;
  commit: string;
  tree: string;
  changes: readonly Change[];
  ask: AskReviewer;
  reviewers: readonly ReviewerName[];
  writerModel?: string;
  /** The test-hunter must approve or reject these. */
  changedTests?: ChangedTests;
  /** Those that cover this tree, task and policy are not paid for again. */
  earlierVerdicts?: readonly Verdict[];
  pastVerdicts?: readonly Verdict[];
  /** What reviewers have cost in this judgement so far. */
  spent?: ReviewCost;
  signal?: AbortSignal;
}

type Unfinished =
  { outcome: "no-capacity"; refillsAt?: string } | { outcome: "unreviewed"; reason: string; exceedsDailyCap?: boolean };

/** `spent` includes what this call cost, with the reviewers that gave no verdict. */
export type ReviewResult = { verdicts: Verdict[]; spent: ReviewCost } & ({ outcome: "reviewed" } | Unfinished);

interface ShownChange {
  /** Undefined if it is too large. */
  diff: string | undefined;
  restored: string[];
}

const TRIES_FOR_A_VERDICT = 2;

/** Asks the reviewers in turn, and stops at the first who objects: the fix will need them all again. */
export async function review(request: ReviewRequest): Promise<ReviewResult> {
  const { task, policy, tree, earlierVerdicts = [], pastVerdicts = [] } = request;
  const binding = { tree, taskHash: task.hash, policyHash: policy.hash };
  const verdicts: Verdict[] = [];
  let spent: ReviewCost = request.spent ?? { tokens: 0, usd: 0 };
  let change: ShownChange | undefined;
  for (const reviewer of request.reviewers) {
    const changedTests = reviewer === "test-hunter" ? request.changedTests : undefined;
    let verdict = earlierVerdicts.findLast(
      (earlier) =>
        earlier.reviewer === reviewer &&
        verdictCovers(earlier, binding) &&
        earlier.testChanges !== (changedTests ? "not-asked" : "rejected"),
    );
    if (!verdict) {
      change ??= await showChange(request);
      const { diff, restored } = change;
      if (diff === undefined) {
        return { outcome: "unreviewed", reason: "The change is too large to review. Split the task.", verdicts, spent };
      }
      const lastVerdict = [...pastVerdicts, ...earlierVerdicts].findLast((past) => past.reviewer === reviewer);
      const facts = describeFacts(request.workspace.repository.root, task);
      const brief = reviewBrief({ reviewer, task, policy, diff, changedTests, lastVerdict, facts, restored });
      const { usage, ...reply } = await askUntilAnswered(request, reviewer, brief, changedTests !== undefined);
      spent = addCost(spent, usage);
      if (reply.outcome !== "answered") return { ...reply, verdicts, spent };
      verdict = { version: 1, reviewer, ...reply.answer, ...binding, usage };
    }
    verdicts.push(verdict);
    if (verdictObjections(verdict, task).length > 0) break;
  }
  return { outcome: "reviewed", verdicts, spent };
}

/** Checks out the change with the base's instructions for agents, so that a writer cannot brief its own reviewer. */
async function showChange({ workspace, base, commit, changes }: ReviewRequest): Promise<ShownChange> {
  const { repository } = workspace;
  const paths = await listChangedInstructions(repository.root, base, changes);
  await workspace.checkout(paths.length > 0 ? await restorePaths(repository, { base, commit, paths }) : commit);
  return { diff: await reviewDiff(repository, base, commit), restored: paths };
}

async function askUntilAnswered(
  { ask, task, workspace, writerModel, signal }: ReviewRequest,
  reviewer: ReviewerName,
  brief: string,
  judgesTests: boolean,
): Promise<{ usage: ReviewCost } & ({ outcome: "answered"; answer: ReviewerAnswer } | Unfinished)> {
  const wanted = answerSchema.extend({
    criteria: answerSchema.shape.criteria.min(task.criteria.length),
    testChanges: judgesTests ? z.enum(["approved", "rejected"]) : answerSchema.shape.testChanges,
  });
  let usage: ReviewCost = { tokens: 0, usd: 0 };
  const avoidModels = writerModel ? [writerModel] : [];
  let fault = "";
  let exceedsDailyCap: boolean | undefined;
  for (let tries = 0; tries < TRIES_FOR_A_VERDICT; tries++) {
    const reply = await ask({ reviewer, brief, schema: z.toJSONSchema(wanted), avoidModels, workspace, signal });
    signal?.throwIfAborted();
    usage = addCost(usage, reply.usage);
    if (reply.outcome === "no-capacity") return { ...reply, usage };
    const answer = reply.outcome === "answered" ? wanted.safeParse(reply.answer).data : undefined;
    if (answer && unjudgedCriteria(answer, task).length === 0) {
      return { outcome: "answered", answer: judgesTests ? answer : { ...answer, testChanges: "not-asked" }, usage };
    }
    fault = reply.outcome === "failed" ? reply.reason : "its answer was not a verdict on every criterion";
    exceedsDailyCap = reply.outcome === "failed" ? reply.exceedsDailyCap : undefined;
  }
  return { outcome: "unreviewed", reason: `The ${reviewer} gave no verdict: ${fault}`, exceedsDailyCap, usage };
}

function addCost(total: ReviewCost, more?: ReviewCost): ReviewCost {
  return { tokens: total.tokens + (more?.tokens ?? 0), usd: total.usd + (more?.usd ?? 0) };
}
