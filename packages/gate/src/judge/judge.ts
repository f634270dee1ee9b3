import { changedFiles, resolveTree } from "@lane-stack/host";
import { checkWork } from "../checks/check-work.js";
import { describeFailure, firstFailure } from "../checks/run-checks.js";
import { pathsInClass } from "../policy/path-classes.js";
import { exceedsTier, requiredReviewers } from "../review/required-reviewers.js";
import { review } from "../review/review.js";
import { checkScope } from "../scope/check-scope.js";
import type { Check } from "../task/task.js";
import { runBaseTests } from "./base-tests.js";
import type { JudgeOutcome, CommitEvidence, Judgement, JudgeRequest } from "./judgement.js";
import { judgeLeaks } from "./leaks.js";
import { explainMissedMeasure } from "./measure-commit.js";
import * as objections from "./objections.js";
import { explainUnprovenTests } from "./prove-tests-fail.js";

/** Undefined lets the next step run. Anything else ends the judgement. */
type Objection = JudgeOutcome | undefined;
type JudgeStep = (request: JudgeRequest, evidence: CommitEvidence) => Promise<Objection> | Objection;

/** The cheapest come first, so that no model is paid to review work that a check would refuse. */
const STEPS: readonly JudgeStep[] = [
  judgeDiff,
  judgeScope,
  judgeTier,
  judgeLeaks,
  judgeChecks,
  judgeBaseTests,
  judgeMeasures,
  judgeNewTests,
  judgeByConfirmedReview,
  judgeApprovals,
];

/** Decides on one commit by evidence alone. What the writer said, and what it left uncommitted, play no part. */
export async function judge(request: JudgeRequest): Promise<Judgement> {
  const { task, policy, workspace, base, commit } = request;
  const [tree, changes] = await Promise.all([
    resolveTree(workspace.repository, commit),
    base === commit ? [] : changedFiles(workspace.repository, base, commit),
  ]);
  const evidence: CommitEvidence = {
    base,
    commit,
    tree,
    taskHash: task.hash,
    policyHash: policy.hash,
    changes,
    violations: [],
    checks: [],
    verdicts: [],
    criteria: [...request.task.criteria],
  };
  for (const step of STEPS) {
    const objection = await step(request, evidence);
    if (objection) return { ...objection, evidence };
  }
  const agreed = evidence.verdicts.map(({ reviewer }) => `${reviewer} agrees`);
  return { outcome: "accepted", reason: [evidence.passedBeforeReview, ...agreed].join(", "), evidence };
}

function judgeDiff({ rejected }: JudgeRequest, { tree, changes }: CommitEvidence): Objection {
  if (tree === rejected?.tree) return objections.unchangedSinceRejection(rejected.feedback);
  return changes.length === 0 ? objections.EMPTY_DIFF : undefined;
}

function judgeScope({ task }: JudgeRequest, evidence: CommitEvidence): Objection {
  evidence.violations = checkScope(task.scope, evidence.changes);
  return evidence.violations.length > 0 ? objections.outOfScope(evidence.violations) : undefined;
}

function judgeTier({ task, policy }: JudgeRequest, evidence: CommitEvidence): Objection {
  const paths = listPaths(evidence).filter((path) => exceedsTier(policy, [path], task));
  return paths.length > 0 ? objections.moreThanProse(paths) : undefined;
}

async function judgeChecks(request: JudgeRequest, evidence: CommitEvidence): Promise<Objection> {
  const { base, commit, task } = request;
  evidence.checks = await checkWork(request, { base, commit, tasks: [task.hash] }, chooseChecks(request));
  const failure = firstFailure(evidence.checks);
  return failure && objections.failedCheck(failure);
}

async function judgeBaseTests(
  request: JudgeRequest,
  evidence: CommitEvidence,
  mayLeaveUnconfirmed = request.review !== undefined,
): Promise<Objection> {
  const asked = { ...request, mayLeaveUnconfirmed };
  const { baseTests, regression } = await runBaseTests(asked, evidence, chooseChecks(request));
  if (regression) {
    evidence.checks.push(regression);
    return objections.failedCheck(regression);
  }
  if (baseTests && !baseTests.passed && request.approved) baseTests.approvedBy ??= "user";
  evidence.baseTests = baseTests;
  return undefined;
}

async function judgeMeasures(request: JudgeRequest): Promise<Objection> {
  for (const measure of request.task.measures) {
    const feedback = await explainMissedMeasure(request, measure);
    if (feedback) return { outcome: "retry", reason: `${measure.command} misses its target`, feedback };
  }
  return undefined;
}

async function judgeNewTests(request: JudgeRequest, { changes }: CommitEvidence): Promise<Objection> {
  if (!request.task.testsFailFirst) return undefined;
  const reason = await explainUnprovenTests(request, changes, chooseChecks(request));
  return reason === undefined ? undefined : objections.unprovenTests(reason);
}

/** A failure of the base's tests costs an attempt only when a reviewer rejects it, so that is when it is run again. */
async function judgeByConfirmedReview(request: JudgeRequest, evidence: CommitEvidence): Promise<Objection> {
  const objection = await judgeByReview(request, evidence);
  const isRejected = evidence.verdicts.some(({ testChanges }) => testChanges === "rejected");
  if (!isRejected || !evidence.baseTests?.unconfirmed) return objection;
  const regression = await judgeBaseTests(request, evidence, false);
  if (regression || evidence.baseTests?.passed === false) return regression ?? objection;
  return judgeByReview(request, evidence);
}

async function judgeByReview(request: JudgeRequest, evidence: CommitEvidence): Promise<Objection> {
  const { task, policy } = request;
  const { tree, changes, baseTests } = evidence;
  evidence.passedBeforeReview = [
    "in scope",
    evidence.checks.length > 0 ? "checks passed" : "no checks to run",
    ...task.measures.map(({ command }) => `${command} meets its target`),
    ...(task.testsFailFirst ? ["the new tests fail without the change"] : []),
  ].join(", ");
  if (!request.review) return undefined;

  const failed = firstFailure(baseTests?.checks ?? []);
  const failure = baseTests?.approvedBy ? undefined : failed ? describeFailure(failed) : baseTests?.shortfall;
  const changedTests = baseTests && failure ? { paths: baseTests.paths, failure } : undefined;
  const required = requiredReviewers(policy, listPaths(evidence), task);
  const reviewers = changedTests ? [...new Set(["test-hunter" as const, ...required])] : required;
  if (reviewers.length === 0) return undefined;

  const asked = { ...request, ask: request.review, tree, changes, reviewers, changedTests, spent: evidence.spent };
  const { verdicts, spent, ...end } = await review(asked);
  Object.assign(evidence, { verdicts, spent });
  if (end.outcome === "no-capacity") return { ...end, reason: "no capacity is left for a reviewer" };
  if (end.outcome === "unreviewed") return end;
  if (baseTests && verdicts.some(({ testChanges }) => testChanges === "approved")) baseTests.approvedBy = "reviewer";
  return objections.failedReview(verdicts, task);
}

/** Last, so that the user is asked only about work that is otherwise done, and about all of it at once. */
function judgeApprovals(request: JudgeRequest, evidence: CommitEvidence): Objection {
  if (request.approved || request.isPushedBeforeApproval) return undefined;
  const { baseTests, unfiltered = [] } = evidence;
  const failsBaseTests = baseTests && !baseTests.passed && !baseTests.approvedBy;
  return objections.awaitsApproval({
    "it fails the base's version of the tests that it changes":
      failsBaseTests && !baseTests.shortfall ? baseTests.paths : [],
    "it weakens the tests": failsBaseTests && baseTests.shortfall ? [baseTests.shortfall] : [],
    "it changes the owner's files": pathsInClass(request.policy, "owner", listPaths(evidence)),
    "it takes away a git filter (such as LFS or git-crypt), so these would be committed in plain text": unfiltered,
  });
}

function chooseChecks({ task, policy, withProjectChecks }: JudgeRequest): readonly Check[] {
  if (withProjectChecks) {
    // The queue has seen these lose tests, perhaps through a file outside their `paths`.
    return [...policy.checks.map((check) => ({ ...check, paths: undefined })), ...task.checks];
  }
  return task.checks.length > 0 ? task.checks : policy.checks;
}

function listPaths({ changes }: CommitEvidence): string[] {
  return changes.map(({ path }) => path);
}
