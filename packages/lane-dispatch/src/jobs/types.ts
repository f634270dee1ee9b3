import type { RuledOut } from "../capacity/capacity.js";
import type { JobSummary, JobWait } from "../ledger/entry.js";
import type { Workspace } from "../workspace/types.js";

export interface JobRequest {
  role: string;
  brief: string;
  /** Checked out and prepared by the caller, who also takes the snapshot afterwards. */
  workspace: Workspace;
  readOnly?: boolean;
  /** A JSON Schema. The Lane gets one chance to correct an answer that does not fit it. */
  answerSchema?: object;
  /** On the same capacity and workspace, that job's session goes on with `followUp`. Otherwise a new one gets both. */
  resume?: {
    job: string;
    followUp: string;
    /** `brief` holds all that a new session needs, so it gets that alone. So does a `command`, which may keep nothing. */
    briefSuffices?: boolean;
  };
  /** A `command` then gets the project's conventions after the brief. Agents always get them. */
  withConventions?: boolean;
  /** A capacity's name, or its model. */
  model?: string;
  maySpend?: readonly "metered"[];
  /** Models to use only when no other is left. */
  avoidModels?: readonly string[];
  /** Files that the Lane will read, relative to the workspace. They count against its context window. */
  files?: readonly string[];
  /** `waitMs` bounds one wait for capacity. Waiting counts against neither of the others. */
  timeouts?: { totalMs?: number; idleMs?: number; waitMs?: number };
  /** Asked before a launch that follows trouble. If it says no, the job ends as `exhausted`. */
  mayResume?(this: void): boolean;
  /** Stored in the ledger. */
  labels?: Record<string, string>;
  signal?: AbortSignal;
  onEvent?(this: void, event: JobEvent): void;
}

/** A request apart from where it runs. */
export type JobSpec = Omit<JobRequest, "workspace">;

export type JobEvent =
  | { type: "queued"; capacity?: string }
  | ({ type: "waiting" } & JobWait)
  /** The wait is over, however it ended. */
  | { type: "continuing" }
  | { type: "started"; job: string; capacity: string; model: string; log: string }
  | { type: "text"; text: string }
  | { type: "tool"; name: string; detail: string }
  /** `isLasting` marks one that is given only once, and so should be stored for a user who is away. */
  | { type: "notice"; text: string; isLasting?: boolean };

export type JobFailureKind = "timed-out" | "idle" | "crashed" | "cancelled" | "bad-answer" | "overflow";

/** Why one capacity could not take the job. Programs read `kind`; `reason` is worded for people. */
export interface JobReason {
  capacity: string;
  kind: RuledOut["kind"];
  reason: string;
}

/** `question`: the writer could not do its task, and this is what it says is in the way. */
export type JobDone = { status: "done"; text: string; answer?: unknown; question?: string };
/** `isBeforeReply`: every agent died before a model had answered, so the work is not at fault. */
export type JobFailed = { status: "failed"; kind: JobFailureKind; message: string; isBeforeReply?: true };
/** Waiting helps. `refillsAt` is missing when nobody has said how long; `retryAt` is when to ask again. */
export type JobExhausted = {
  status: "exhausted";
  message: string;
  reasons: JobReason[];
  refillsAt?: string;
  retryAt?: string;
};
/** Waiting does not help. */
export type JobRefused = { status: "refused"; message: string; reasons: JobReason[] };

export type JobEnd = JobDone | JobFailed | JobExhausted | JobRefused;

export type JobResult = JobSummary & JobEnd;
