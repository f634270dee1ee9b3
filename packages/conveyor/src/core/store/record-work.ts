import { describeJobEvent, type JobEvent, type JobResult } from "@lane-stack/lane-dispatch";
import type { AttemptRecord } from "../state/run-state.js";
import { nextStatus } from "../state/transitions.js";
import type { Progress } from "../work/progress.js";
import { jobSpent, type WorkEvent } from "../work/work-request.js";
import { describeFailedJob, describeQuestion, hasTimedOut } from "../work/write-attempt.js";
import type { RunStore } from "./run-store.js";

const JUDGED_AS = { accepted: "accepted", retry: "refused", "needs-approval": "needs-approval" } as const;

/** Stores one step of a card's work, with all that the next controller would need to go on from it. */
export function recordWork(store: RunStore, id: string, event: WorkEvent, progress: Progress): void {
  const card = store.card(id);
  const now = new Date().toISOString();
  const { attempt } = progress;
  switch (event.type) {
    case "started": {
      const { capacity, model, log } = event;
      const record = { number: attempt, startedAt: now, capacity, model, log, tokens: 0, costUsd: 0 };
      return store.apply(id, { type: "writer-started", attempt: record, progress });
    }
    case "activity":
      return recordActivity(store, id, event.event);
    case "written": {
      const { job, work, ignored } = event;
      const ending = describeEnding(job);
      const served = job.model ? { model: job.model } : {};
      const result = { endedAt: now, work, ignored, ...served, ...jobSpent(job), ...ending };
      store.apply(id, { type: "writer-ended", result, progress });
      const hasFailed = ending.outcome === "failed" || ending.outcome === "timed-out";
      return hasFailed ? store.emit({ type: "refused", id, attempt, reason: ending.reason ?? "" }) : undefined;
    }
    case "judging":
      return store.apply(id, { type: "judging-started" });
    case "judged": {
      const { judgement, spent } = event;
      const { tokens = 0, costUsd = 0 } = card.attempts.at(-1) ?? {};
      const { reason } = judgement;
      const outcome = (JUDGED_AS as Partial<Record<string, AttemptRecord["outcome"]>>)[judgement.outcome];
      const totals = { tokens: tokens + spent.tokens, costUsd: costUsd + spent.costUsd };
      const result = { endedAt: now, work: progress.work, outcome, reason, ...totals };
      store.apply(id, { type: "judging-ended", result, progress });
      return outcome === "refused" ? store.emit({ type: "refused", id, attempt, reason }) : undefined;
    }
  }
}

/** Shows what a card's writer or reviewer is doing. */
export function recordActivity(store: RunStore, id: string, event: JobEvent): void {
  if (event.type === "waiting" || event.type === "continuing") return recordWait(store, id, event);
  if (event.type === "notice" && event.isLasting) return store.emit({ type: "notice", text: event.text });
  const text = describeJobEvent(event);
  if (text) store.emit({ type: "activity", id, text, isNotice: event.type === "notice" || undefined });
}

/** Shows a card as waiting for as long as its writer or a reviewer waits for a provider. */
function recordWait(store: RunStore, id: string, event: JobEvent): void {
  const { status, progress, attempts } = store.card(id);
  if (event.type === "waiting" && nextStatus(status, "lane-waits")) {
    store.apply(id, { type: "lane-waits", reason: describeJobEvent(event)?.replace(/^Waiting /, "") ?? "" });
  }
  if (event.type !== "continuing" || status !== "waiting") return;
  if (progress.unjudged) store.apply(id, { type: "review-continues" });
  else store.apply(id, { type: "writer-continues", reason: attempts.map(({ capacity }) => `on ${capacity}`).at(-1) });
}

function describeEnding(job: JobResult): Pick<AttemptRecord, "outcome" | "reason"> {
  if (job.status === "done") return job.question ? { outcome: "blocked", reason: describeQuestion(job.question) } : {};
  if (job.status !== "failed" || job.kind === "cancelled") return { outcome: "interrupted", reason: job.message };
  return { outcome: hasTimedOut(job) ? "timed-out" : "failed", reason: describeFailedJob(job) };
}
