import * as z from "zod";
import { PROJECT_CHECK } from "../../policy/github-settings.js";
import { ACTIONS_APP_ID } from "../contract/names.js";
import type { Client } from "./client.js";
import { readJobLogs } from "./read-job-logs.js";
import { type CheckReport, FAILED_STATES, type JobDoubt } from "./read-pull.js";

/** GitHub runs a workflow again for 30 days. */
const RERUN_WITHIN_MS = 29 * 24 * 3_600_000;
const NOT_FOUND = /\b(?:ba|da)?sh: (?:(?:line )?\d+: )?([\w.+-]+): (?:command )?not found/;

const workflowRun = z.object({
  id: z.number(),
  check_suite_id: z.number().optional(),
  workflow_id: z.number(),
  run_attempt: z.number().default(1),
  status: z.string().nullable(),
  created_at: z.string(),
});
type WorkflowRun = z.output<typeof workflowRun>;

/**
 * The runs of the required checks that count: the newest of each App, workflow and name. GitHub lists one for each
 * check suite, and each run of a workflow is a suite. With `findsDoubts`, a failed job says if it may not be the code's fault.
 */
export async function selectRuns(
  client: Client,
  commit: string,
  runs: readonly CheckReport[],
  required: readonly string[],
  findsDoubts = false,
): Promise<CheckReport[]> {
  const named = runs.filter(({ name }) => required.some((one) => one.toLowerCase() === name.toLowerCase()));
  const jobs = named.filter(({ appId }) => appId === ACTIONS_APP_ID);
  const isRepeated = (job: CheckReport): boolean => jobs.some((other) => other !== job && other.name === job.name);
  const isDoubtful = (run: CheckReport): boolean =>
    findsDoubts && jobs.includes(run) && FAILED_STATES.includes(run.state);
  const workflowRuns = jobs.some((job) => isDoubtful(job) || (job.state !== "success" && isRepeated(job)))
    ? await client.list("GET /repos/{owner}/{repo}/actions/runs", { head_sha: commit }, workflowRun)
    : [];
  const findRun = ({ suite }: CheckReport): WorkflowRun | undefined =>
    workflowRuns.find(({ check_suite_id }) => suite !== undefined && check_suite_id === suite);
  // A job whose workflow is not known replaces no other.
  const source = (run: CheckReport): unknown[] =>
    jobs.includes(run) ? [findRun(run)?.workflow_id ?? `job ${run.id}`] : ["app", run.appId];
  const oldestFirst = named.toSorted((a, b) => (a.id ?? 0) - (b.id ?? 0));
  const newest = new Map(oldestFirst.map((run) => [JSON.stringify([source(run), run.name]), run]));
  return Promise.all(
    [...newest.values()].map(async (run) => {
      const parent = isDoubtful(run) ? findRun(run) : undefined;
      return parent ? { ...run, doubt: await findDoubt(client, run, parent) } : run;
    }),
  );
}

async function findDoubt(client: Client, job: CheckReport, run: WorkflowRun): Promise<JobDoubt | undefined> {
  // Until a second attempt has made its job, the first one's failure is still the newest.
  if (run.status !== "completed") return { kind: "workflow-running", run: run.id };
  if (run.run_attempt === 1 && Date.now() - Date.parse(run.created_at) < RERUN_WITHIN_MS)
    return { kind: "failed-once", run: run.id };
  const schema = z.object({ steps: z.array(z.unknown()).default([]) });
  const { steps } = await client.read("GET /repos/{owner}/{repo}/actions/jobs/{job_id}", { job_id: job.id }, schema);
  if (steps.length === 0) return { kind: "never-started", run: run.id };
  // The same commands passed before the work was pushed, so it is the runner that lacks the program.
  const [log = ""] = job.name === PROJECT_CHECK ? await readJobLogs(client, [job]) : [];
  const program = NOT_FOUND.exec(log)?.[1];
  return program ? { kind: "lacks-program", run: run.id, program } : undefined;
}
