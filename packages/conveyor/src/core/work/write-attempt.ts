import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CUT_MARK, findCommits, paragraphs, readRef, type Repository, resolveTree } from "@lane-stack/host";
import { NOT_WHOLE, rescueRef } from "@lane-stack/host/layout";
import { describeIgnored, type JobEvent, type JobResult, runJob } from "@lane-stack/lane-dispatch";
import { briefWriter } from "./brief-writer.js";
import { carryWork } from "./carry-work.js";
import { assertDiskSpace } from "./disk-space.js";
import { waitIfOffline } from "./offline.js";
import { listUnpreferredCapacity } from "./preferred-capacity.js";
import type { Work } from "./progress.js";
import { jobSpent, type WorkEnding, type WorkSession } from "./work-request.js";

/** A final message is kept for the receipt, and is stored again with each change to its card. */
const REPORT_CHARACTERS = 4000;
const CUT_NOTICE = "Some notes, facts, skills or reports were too long for the brief, which marks each cut.";

/** Runs one writer and commits what it leaves, however it ends. Resolves with an ending only if the task must stop. */
export async function writeAttempt(session: WorkSession): Promise<WorkEnding | undefined> {
  const { request, workspace } = session;
  const { task, policy, base, signal } = request;
  const { attempt: last, failures, feedback, verdicts, reviewed, writer: lastWriter } = session.progress;
  const rescued = await findRescuedWork(session);
  const earlier = rescued ?? session.progress.work;
  const carried = earlier && (await carryWork(workspace.repository, earlier, base, task.scope));
  await workspace.checkout(carried?.commit ?? base);
  const prepared = await workspace.prepare({ setup: policy.setup, copy: policy.copy, signal });
  signal?.throwIfAborted();
  // Where the task's own work broke the setup, the writer can fix it.
  if (!prepared.ok && workspace.commit === base) {
    assertDiskSpace(workspace.path);
    const offline = waitIfOffline(prepared.setup.output);
    if (offline) return offline;
    const lastLine = prepared.setup.output.trim().split("\n").at(-1);
    const reason = [`the project's setup failed before any work: ${lastLine}`, prepared.keyNotice]
      .filter(Boolean)
      .join(" ");
    return { outcome: "blocked", stalled: true, reason };
  }

  const attempt = last + 1;
  const { brief, resume } = briefWriter(session, carried?.note);
  request.beforeLaunch?.();
  const job = await runJob({
    role: "implement",
    brief,
    resume,
    withConventions: true,
    workspace,
    avoidModels: listUnpreferredCapacity(task, request.config),
    timeouts: request.timeouts,
    mayResume: request.mayWrite,
    labels: { ...request.labels, attempt: String(attempt) },
    signal,
    onEvent: (event) => report(session, event, attempt, brief),
  });
  const { tokens, costUsd } = jobSpent(job);
  session.tokens += tokens;
  session.costUsd += costUsd;

  const hasStarted = session.progress.attempt === attempt;
  const failure = job.status === "failed" && job.kind !== "cancelled" ? describeFailedJob(job) : undefined;
  const question = job.status === "done" ? job.question : undefined;
  const isBeforeReply = job.status === "failed" && job.isBeforeReply;
  if (failure) assertDiskSpace(workspace.path);
  let shortfall: string | undefined;
  if (hasStarted) {
    const ref = request.ref(attempt);
    const snapshot = await workspace.snapshot(request.message ?? task.title, { parents: [base], ref });
    const { commit, tree, ignored } = snapshot;
    const leftOut = snapshot.leftOut ?? (rescued && (await readLeftOut(workspace.repository, rescued)));
    if (leftOut) report(session, { type: "notice", text: NOT_WHOLE + leftOut }, attempt, brief);
    if (ignored) report(session, { type: "notice", text: describeIgnored(ignored) }, attempt, brief);
    shortfall = leftOut;
    const work = { base, commit, tree };
    const said = job.status === "done" ? job.text.slice(-REPORT_CHARACTERS) : undefined;
    // A writer that was cut off may not have heard of a change, or of an answer, so the next one is told again.
    const { writer: unfinished, changed, note } = said === undefined ? session.progress : {};
    const writer = unfinished ?? {
      job: job.id,
      workspace: workspace.path,
      taskHash: task.hash,
      endedAt: new Date().toISOString(),
      report: said,
      hasAsked: question !== undefined,
      answer: lastWriter?.hasAsked ? feedback : lastWriter?.answer,
    };
    session.progress = {
      attempt,
      failures,
      work,
      feedback,
      verdicts,
      reviewed,
      writer: { ...writer, ignored: ignored?.paths },
      changed,
      note,
      model: job.model,
    };
    if (leftOut) {
      const told = `Part of the last attempt is not in the tree: ${leftOut}. Do the task without such changes, or say that you cannot.`;
      session.progress.feedback = paragraphs([told, feedback]);
    } else if (job.status === "done" && !question) {
      Object.assign(session.progress, { unjudged: true, report: said });
    } else if (failure && !isBeforeReply) {
      const withFailure = paragraphs([`The last attempt did not finish: ${failure}`, feedback]);
      Object.assign(session.progress, { failures: failures + 1, feedback: withFailure });
    }
    await request.onEvent?.({ type: "written", job, work, ignored }, session.progress);
  }

  // Checks can pass without what was left out, so only a person can say whether the rest will do.
  if (shortfall && !signal?.aborted) {
    const reason = `${shortfall}. Commit them yourself, or have the task done without them`;
    return { outcome: "blocked", question: [reason, question].filter(Boolean).join("\n"), reason };
  }
  if (question) return { outcome: "blocked", question, reason: describeQuestion(question) };
  if (job.status === "exhausted") return { outcome: "no-capacity", reason: job.message, refillsAt: job.retryAt };
  if (job.status === "refused") {
    const exceedsDailyCap = job.reasons.some(({ kind }) => kind === "max-usd-too-low");
    return { outcome: "blocked", stalled: true, exceedsDailyCap, reason: job.message };
  }
  if (failure && (!hasStarted || isBeforeReply)) return { outcome: "blocked", stalled: true, reason: failure };
  return failure && session.progress.failures >= session.attempts ? { outcome: "blocked", reason: failure } : undefined;
}

export function describeQuestion(question: string): string {
  return `its writer says: ${question}`;
}

export function describeFailedJob(job: JobResult & { status: "failed" }): string {
  return `the writer ${hasTimedOut(job) ? "timed out" : "failed"}: ${job.message}`;
}

export function hasTimedOut({ kind }: JobResult & { status: "failed" }): boolean {
  return kind === "timed-out" || kind === "idle";
}

/** What a writer had done when its controller died. Taking a workspace has committed it by now. */
async function findRescuedWork({ progress: { writing }, workspace }: WorkSession): Promise<Work | undefined> {
  if (!writing) return undefined;
  const commit = await readRef(workspace.repository, rescueRef(writing.job));
  return commit ? { base: writing.base, commit, tree: await resolveTree(workspace.repository, commit) } : undefined;
}

/** What a rescue could not commit. It says so in its message, since it has nobody to tell. */
async function readLeftOut(repository: Repository, { commit }: Work): Promise<string | undefined> {
  const [found] = await findCommits(repository, NOT_WHOLE, `${commit}^`, commit);
  return found?.message.split(NOT_WHOLE)[1]?.trim();
}

/** An attempt begins when a Lane does, so that being turned away for lack of capacity is not one. */
function report(session: WorkSession, event: JobEvent, attempt: number, brief: string): void {
  const { task, base, folder, onEvent } = session.request;
  if (event.type !== "started") return void onEvent?.({ type: "activity", event }, session.progress);
  const writer = { taskHash: task.hash, ...session.progress.writer, job: event.job, workspace: session.workspace.path };
  session.progress = { ...session.progress, attempt, writing: { job: event.job, base }, writer };
  if (folder) {
    mkdirSync(folder(attempt), { recursive: true });
    writeFileSync(join(folder(attempt), "brief.md"), brief);
  }
  void onEvent?.({ type: "started", capacity: event.capacity, model: event.model, log: event.log }, session.progress);
  if (brief.includes(CUT_MARK)) report(session, { type: "notice", text: CUT_NOTICE }, attempt, brief);
}
