import {
  commitTree,
  deleteRefs,
  laneHome,
  paragraphs,
  readRef,
  type Repository,
  resolveCommit,
  resolveTree,
  setRef,
} from "@lane-stack/host";
import { ISSUE_REFS } from "@lane-stack/host/layout";
import { describeIgnored, describeJobEvent } from "@lane-stack/lane-dispatch";
import { readPause } from "../core/state/pause.js";
import { leaseWaitMs, retryTime } from "../core/work/limits.js";
import type { Work } from "../core/work/progress.js";
import { jobSpent, type WorkResult } from "../core/work/work-request.js";
import { workTask } from "../core/work/work-task.js";
import type { LeasedJob } from "./execute.js";
import { INFRASTRUCTURE_FAILURE, type LeaseOutcome } from "./outcome.js";

const HAND_OVER =
  "Do not push, and do not open a pull request: that is done for you. If the work is done but the owner must decide " +
  'something, add a line that starts "Needs the owner:".';

/** One fresh writer, with the conveyor's own loop of writing, judging and retrying. It holds no GitHub token. */
export async function writeLane({ gate, lease, item, config, writer, signal, say }: LeasedJob): Promise<LeaseOutcome> {
  const { assignment, base, snapshot, feedback, title: message } = item;
  const earlier = snapshot && {
    base: snapshot.history.mergeBase,
    commit: snapshot.pull.head,
    tree: await resolveTree(gate.repository, snapshot.pull.head),
  };
  // Work in this checkout is the newest only while the pull request, and what Actions keeps, stay as they were.
  const keptName = ["asked", lease.pull?.head, lease.kept?.commit].filter(Boolean).join("-");
  const keptRef = `${ISSUE_REFS}/${assignment.task.id}/${keptName}`;
  const kept = (await readKeptWork(gate.repository, keptRef)) ?? (await gate.fetchKeptWork(lease, base));
  let tokens = 0;
  let isPaused = false;
  const result = await workTask(
    {
      task: assignment.task,
      policy: item.rules.policy,
      attempts: lease.roundsLeft,
      judging: { isPushedBeforeApproval: true, rejected: earlier && { tree: earlier.tree, feedback: feedback ?? "" } },
      root: gate.repository.root,
      env: gate.env,
      config,
      base,
      progress: { attempt: 0, failures: 0, work: kept ?? earlier, feedback },
      instructions: HAND_OVER,
      message,
      labels: { issue: assignment.task.id },
      ref: (attempt) => `${ISSUE_REFS}/${assignment.task.id}/${lease.id}-${attempt}`,
      signal,
      timeouts: { waitMs: leaseWaitMs(lease) },
      mayWrite: () => tokens < lease.tokensLeft && !isPaused && !readPause(gate.repository.root),
      folder: writer?.folder,
      async onEvent(event, progress) {
        writer?.onEvent(event, progress);
        if (event.type === "written") tokens += jobSpent(event.job).tokens;
        if (event.type === "started") say(`writing, on ${event.capacity}`);
        if (event.type === "activity" && event.event.type === "waiting") say(describeJobEvent(event.event) ?? "");
        if (event.type === "judged") say(event.judgement.reason);
        const mayWriteAgain = (event.type === "written" || event.type === "judged") && !progress.unjudged;
        if (mayWriteAgain)
          isPaused = await gate.readPause().then(
            (pausedBy) => pausedBy.length > 0,
            () => true,
          );
      },
    },
    gate.repository,
  );
  const used = { rounds: result.progress.failures, tokens: result.tokens };
  const { work } = result.progress;
  const unfinished = work && work.commit !== work.base && work.commit !== earlier?.commit ? work.commit : undefined;
  if (result.outcome !== "accepted") {
    if (unfinished && unfinished !== kept?.commit) await setRef(gate.repository, keptRef, unfinished);
    return describeUnfinished(result, { gate, lease }, { commit: unfinished, ...used }, tokens >= lease.tokensLeft);
  }
  // Each attempt has a ref of its own too.
  if (kept) await deleteRefs(gate.repository, [keptRef]);

  // A fix goes on top of what reviewers have seen, so the branch is never rewritten.
  const parents = snapshot && [snapshot.pull.head, ...(snapshot.history.isUpToDate ? [] : [base])];
  const commit = parents
    ? await commitTree(gate.repository, { tree: result.work.tree, parents, message })
    : result.work.commit;
  const paths = result.progress.writer?.ignored;
  return {
    result: "written",
    commit,
    report: paragraphs([result.report, paths && describeIgnored({ paths })]),
    heard: item.heard,
    writerModel: result.progress.model,
    ...used,
    rounds: used.rounds + 1,
  };
}

/** Why a writer's work is not ready for a pull request. */
function describeUnfinished(
  result: WorkResult,
  { gate: { env }, lease }: Pick<LeasedJob, "gate" | "lease">,
  left: { commit?: string; rounds: number; tokens: number },
  hasSpentTokens: boolean,
): LeaseOutcome {
  const { reason } = result;
  const feedback = result.progress.feedback ?? "";
  if (result.outcome === "blocked" && result.question) {
    const home = lease.share === undefined ? "$LANE_HOME" : "the job's artifact, as left-out.tar.gz: .";
    const question = result.question.replaceAll(laneHome(env), home);
    return { result: "blocked", reason: question, isQuestion: true, ...left };
  }
  if (result.outcome === "no-capacity")
    return { result: "no-capacity", reason, refillsAt: retryTime(result.refillsAt), ...left };
  if (result.outcome === "stopped" && !hasSpentTokens)
    return { result: "dropped", reason: "it was paused or interrupted", ...left };
  if (result.outcome === "blocked" && result.stalled)
    return { result: INFRASTRUCTURE_FAILURE, reason, exceedsDailyCap: result.exceedsDailyCap, ...left };
  const why = result.outcome === "stopped" ? "its token budget is spent" : reason;
  return { result: "blocked", reason: `${why}\n${feedback}`, ...left };
}

/** What a writer in this checkout left unfinished. It may hold a secret from a `copy` file, so it was never pushed. */
async function readKeptWork(repository: Repository, ref: string): Promise<Work | undefined> {
  const commit = await readRef(repository, ref);
  if (!commit) return undefined;
  return { base: await resolveCommit(repository, `${commit}^`), commit, tree: await resolveTree(repository, commit) };
}
