import type { Change } from "@lane-stack/host";
import type { UserConfigInput } from "../config/config-schema.js";
import type { JobDone, JobExhausted, JobFailed, JobFailureKind, JobRefused, JobSpec } from "../jobs/types.js";
import type { JobSummary } from "../ledger/entry.js";
import type { ExecResult, IgnoredFiles } from "../workspace/types.js";

export interface DispatchRequest extends Omit<JobSpec, "role" | "withConventions"> {
  /** By default `implement`. The roles `plan` and `review` are read-only unless `readOnly` is false. */
  role?: string;
  /** Anywhere in the repository. `files` are relative to it. */
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** What `lanes.yaml` would hold. By default that file is read from `LANE_HOME`. */
  config?: UserConfigInput;
  /** The revision to start from. By default HEAD, without uncommitted changes. */
  base?: string;
  /** A shell command that must pass on the committed result. */
  accept?: string;
}

export interface JobEvidence {
  base: string;
  commit: string;
  tree: string;
  /** Missing if nothing changed, or if the work is withheld. */
  branch?: string;
  files: Change[];
  /** Those that the user's git would encrypt or store as a pointer, and that its filter could not take. */
  unfiltered: string[];
  /** Why the work must not be pushed, and the ref that keeps it in place of a branch. */
  withheld?: { ref: string; reasons: string[] };
  /** What the Lane made that looks like work, and that no commit holds because git ignores it. */
  ignored?: IgnoredFiles;
  /** The patch from `base` to `commit`, with credentials masked. */
  diffFile?: string;
  accept?: ExecResult;
}

/** How a job ended, tagged by `outcome`. `ok` is true for `done` alone. `status` tells of the Lane, before `accept`. */
export type DispatchEnd = (
  | (JobDone & { ok: true; outcome: "done"; evidence: JobEvidence })
  | (JobDone & {
      ok: false;
      outcome: "blocked" | "empty" | "withheld" | "accept-failed" | "cancelled";
      evidence: JobEvidence;
    })
  | (JobFailed & { ok: false; outcome: JobFailureKind })
  | (JobExhausted & { ok: false; outcome: "exhausted" })
  | (JobRefused & { ok: false; outcome: "refused" | "setup-failed" })
) & {
  /** The likely remedy for a failure, where there is a usual one. */
  advice?: string;
  branch?: string;
  /** Missing if no Lane was started. */
  evidence?: JobEvidence;
};

export type DispatchResult = JobSummary & DispatchEnd;

/** The part of a request that is stored, to run it detached or to resume it. */
export type StoredRequest = Omit<DispatchRequest, "env" | "config" | "signal" | "onEvent" | "mayResume">;
