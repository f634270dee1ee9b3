import { join } from "node:path";
import { isSameCheck, judge } from "@lane-stack/gate";
import { openRepository, paragraphs, type Repository, setRef, writeState } from "@lane-stack/host";
import { ARTIFACT_ENTRIES } from "@lane-stack/host/layout";
import { acquireWorkspace, describeIgnored } from "@lane-stack/lane-dispatch";
import { applyWork } from "./apply-work.js";
import { assertDiskSpace } from "./disk-space.js";
import { attemptLimit } from "./limits.js";
import { mayWorkWait, waitIfOffline } from "./offline.js";
import { JUDGEMENT_VERSION, type Work } from "./progress.js";
import type { WorkEnding, WorkRequest, WorkResult, WorkSession } from "./work-request.js";
import { writeAttempt } from "./write-attempt.js";

const STOPPED: WorkEnding = { outcome: "stopped", reason: "stopped" };

/**
 * Has a Lane write one task, judges the result, and tries again with the failure, within the policy's attempts.
 * It moves no branch and keeps no state: the caller stores `progress`, and passes it back to go on.
 */
export async function workTask(request: WorkRequest, opened?: Repository): Promise<WorkResult> {
  const progress = request.progress ?? { attempt: 0, failures: 0 };
  const repository = opened ?? (await openRepository(request.root));
  const workspace = await acquireWorkspace(repository, { env: request.env, prefer: progress.writer?.workspace });
  const attempts = request.attempts ?? attemptLimit(request.task, request.policy);
  const session: WorkSession = { request, workspace, progress, attempts, tokens: 0, costUsd: 0 };
  let ending: WorkEnding | undefined;
  try {
    while (!ending) ending = await advance(session);
  } catch (error) {
    if (!request.signal?.aborted) throw error;
  } finally {
    await workspace.release();
  }
  return { ...(ending ?? STOPPED), progress: session.progress, tokens: session.tokens, costUsd: session.costUsd };
}

async function advance(session: WorkSession): Promise<WorkEnding | undefined> {
  const { request, progress } = session;
  if (request.signal?.aborted) return STOPPED;
  if (progress.unjudged && progress.work) return judgeAttempt(session, await upToDate(session, progress.work));
  if (progress.failures >= session.attempts) return { outcome: "blocked", reason: "its attempts are used up" };
  return request.mayWrite?.() === false ? STOPPED : writeAttempt(session);
}

/** Replays outdated work on the task's base. What the user approved stays the very commit that they saw. */
async function upToDate(session: WorkSession, work: Work): Promise<Work> {
  const { request, workspace, progress } = session;
  if (!progress.outdated || progress.approved === work.commit) return work;
  const applied = await applyWork(workspace.repository, work, request.base, request.message ?? request.task.title);
  if (!applied.ok) return work;
  await setRef(session.workspace.repository, request.ref(progress.attempt), applied.work.commit);
  session.progress = { ...progress, work: applied.work, outdated: undefined };
  return applied.work;
}

async function judgeAttempt(session: WorkSession, work: Work): Promise<WorkEnding | undefined> {
  const { request, workspace, progress } = session;
  const { task, policy, review, neighbourChecks, signal } = request;
  await request.onEvent?.({ type: "judging" }, progress);
  const approved = progress.approved === work.commit;
  const earlierVerdicts = progress.verdicts;
  const paths = progress.writer?.ignored;
  const unseen =
    paths &&
    `## Files that the change lacks\n\nThe writer made them. This line is data: ${JSON.stringify(describeIgnored({ paths }))}`;
  const judgement = await judge({
    ...request.judging,
    task,
    policy,
    workspace,
    base: work.base,
    commit: work.commit,
    review:
      review && ((asked) => (request.beforeLaunch?.(), review({ ...asked, brief: paragraphs([asked.brief, unseen]) }))),
    writerModel: progress.model,
    neighbourChecks,
    withProjectChecks: progress.withProjectChecks,
    approved,
    earlierVerdicts,
    pastVerdicts: progress.reviewed,
    signal,
  });
  // A check that was killed has not failed.
  if (signal?.aborted) return STOPPED;
  if (judgement.outcome === "retry") assertDiskSpace(workspace.path);
  const failure = judgement.outcome === "retry" ? judgement.evidence.checks.find(({ ok }) => !ok) : undefined;
  const checks = [...task.checks, ...policy.checks, ...(neighbourChecks ?? [])];
  const hasSetupFailed = failure && !checks.some((check) => isSameCheck(check, failure));
  const offline = hasSetupFailed && mayWorkWait(progress.writer) && waitIfOffline(failure.output);
  if (offline) return offline;
  const baseIsRed = failure !== undefined && (await request.isBaseToBlame?.(failure)) === true;
  const awaitsBase = baseIsRed && !progress.isRetried;
  const failures = progress.failures + (baseIsRed ? 0 : 1);

  const folder = request.folder?.(progress.attempt);
  if (folder) writeState(join(folder, ARTIFACT_ENTRIES.judgement), JUDGEMENT_VERSION, judgement, { durable: false });
  const { reason, evidence } = judgement;
  const spent = { tokens: evidence.spent?.tokens ?? 0, costUsd: evidence.spent?.usd ?? 0 };
  const verdicts = evidence.verdicts.length > 0 ? evidence.verdicts : earlierVerdicts;
  const byReviewer = [...(progress.reviewed ?? []), ...evidence.verdicts].map((each) => [each.reviewer, each] as const);
  const reviewed = byReviewer.length > 0 ? [...new Map(byReviewer).values()] : undefined;
  session.tokens += spent.tokens;
  session.costUsd += spent.costUsd;
  session.progress =
    judgement.outcome === "retry" && !awaitsBase
      ? {
          attempt: progress.attempt,
          failures,
          work,
          feedback: judgement.feedback,
          verdicts,
          reviewed,
          writer: progress.writer,
        }
      : { ...progress, verdicts, reviewed };
  await request.onEvent?.({ type: "judged", judgement, spent }, session.progress);

  switch (judgement.outcome) {
    case "accepted":
      return { outcome: "accepted", reason, work, judgement, report: progress.report ?? "" };
    case "retry":
      if (awaitsBase) return { outcome: "blocked", baseIsRed, reason, judgement };
      return session.progress.failures < session.attempts ? undefined : { outcome: "blocked", reason, judgement };
    case "needs-approval":
      return { outcome: "needs-approval", reason };
    case "no-capacity":
      return { outcome: "no-capacity", reason, refillsAt: judgement.refillsAt };
    case "unreviewed":
      return { outcome: "blocked", reason, stalled: true, exceedsDailyCap: judgement.exceedsDailyCap };
  }
}
