import { readState } from "@lane-stack/host";
import * as z from "zod/mini";
import { JOB_FORMAT_VERSION, jobFiles } from "../jobs/job-files.js";
import { jobSummaryShape } from "../ledger/entry-schema.js";
import type { JobSummary } from "../ledger/entry.js";
import type { JobEvidence } from "./types.js";

/** What a report needs of a result. It may be that of `dispatch`, of `runJob`, or of a job that threw. */
export type StoredResult = JobSummary & { outcome: string; advice?: string; evidence?: JobEvidence } & (
    | { status: "done"; text: string; answer?: unknown }
    | { status: "failed" | "exhausted" | "refused"; message: string }
  );

// Every object is loose, so that `lane job status --json` shows all that was stored.
const execResult = z.looseObject({
  ok: z.boolean(),
  exitCode: z.nullable(z.number()),
  timedOut: z.boolean(),
  cancelled: z.boolean(),
  output: z.string(),
  durationMs: z.number(),
});

const evidence = z.looseObject({
  base: z.string(),
  commit: z.string(),
  tree: z.string(),
  branch: z.optional(z.string()),
  files: z.array(z.looseObject({ path: z.string(), status: z.enum(["added", "modified", "deleted"]) })),
  unfiltered: z.array(z.string()),
  withheld: z.optional(z.looseObject({ ref: z.string(), reasons: z.array(z.string()) })),
  ignored: z.optional(
    z.looseObject({
      paths: z.array(z.string()),
      unkept: z.array(z.string()),
      copies: z.optional(z.array(z.string())),
      folder: z.string(),
    }),
  ),
  diffFile: z.optional(z.string()),
  accept: z.optional(execResult),
});

const common = {
  ...jobSummaryShape,
  outcome: z.string(),
  advice: z.optional(z.string()),
  evidence: z.optional(evidence),
};

const storedResult = z.discriminatedUnion("status", [
  z.looseObject({ ...common, status: z.literal("done"), text: z.string() }),
  z.looseObject({ ...common, status: z.enum(["failed", "exhausted", "refused"]), message: z.string() }),
]);

export function readResult(env: NodeJS.ProcessEnv, job: string): StoredResult | undefined {
  return readState(jobFiles(env, job).result, JOB_FORMAT_VERSION, storedResult);
}
