import { existsSync } from "node:fs";
import type { CommandContext, Report } from "../cli/index.js";
import { carryOut, planDispatch } from "../dispatch/dispatch.js";
import type { StoredRequest } from "../dispatch/types.js";
import { RefusalError } from "../errors.js";
import { findJob, JOB_FORMAT_VERSION, jobFiles } from "../jobs/job-files.js";
import { readState } from "../system/state.js";
import { resultReport } from "./result-report.js";

export async function run({ args, env, signal }: CommandContext): Promise<Report> {
  const id = findJob(env, args[0] ?? "");
  const files = jobFiles(env, id);
  const request = readState<StoredRequest>(files.request, JOB_FORMAT_VERSION);
  if (!request || existsSync(files.log)) throw new RefusalError(`Job ${id} is not waiting to start.`);
  return resultReport(await carryOut(await planDispatch({ ...request, env, signal }), id));
}
