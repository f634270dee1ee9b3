import { shorten } from "@lane-stack/host";
import { fenced } from "../../task/brief.js";
import { type Client, unless } from "../api/client.js";
import { readJobLogs } from "../api/read-job-logs.js";
import { selectRuns } from "../api/read-jobs.js";
import { type CheckReport, readCheckRuns, readStatuses, statusReport } from "../api/read-pull.js";
import { heardKey } from "../contract/heard.js";
import { GATE_STATUS } from "../contract/names.js";

/** A check that has not passed. Only `failed` calls for a writer. */
export interface CheckOutcome {
  name: string;
  verdict: "failed" | "running" | "run-again" | "cannot-run" | "fails-on-base" | "unread";
  /** Identifies this failure, so that it is passed to a writer only once. */
  key: string;
  /** For a writer's brief. */
  quote: string;
}

const FAILED = ["failure", "error", "timed_out"];
const MAX_QUOTE_CHARS = 10_000;

export async function settleChecks(client: Client, head: string, base: string): Promise<CheckOutcome[]> {
  const checks = await readChecks(client, head, true);
  if (!checks) return [{ name: "", verdict: "unread", key: "", quote: "" }];
  const failed = checks.filter(hasFailed);
  const onBase = failed.length > 0 ? ((await readChecks(client, base, false)) ?? []).filter(hasFailed) : [];
  const runAgain = new Set<number>();
  const outcomes: CheckOutcome[] = [];
  for (const check of checks.filter((one) => hasFailed(one) || one.state === "pending")) {
    const { name, summary, text } = check;
    const isBases = onBase.some((other) => other.name === name);
    const verdict = hasFailed(check) ? await judgeFailure(client, check, isBases, runAgain) : "running";
    const logs = verdict === "failed" ? await readJobLogs(client, [check]) : [];
    const said = shorten([name, ...logs, summary, text].filter(Boolean).join("\n"), MAX_QUOTE_CHARS);
    const quote = `This check fails on GitHub. Mend the cause:\n${fenced(said)}`;
    outcomes.push({ name, verdict, key: heardKey(`${head} ${name}`), quote });
  }
  return outcomes;
}

async function judgeFailure(
  client: Client,
  { doubt }: CheckReport,
  isBases: boolean,
  runAgain: Set<number>,
): Promise<CheckOutcome["verdict"]> {
  if (doubt?.kind === "never-started" || doubt?.kind === "lacks-program") return "cannot-run";
  if (isBases) return "fails-on-base";
  if (!doubt) return "failed";
  if (doubt.kind === "workflow-running") return "running";
  if (runAgain.has(doubt.run)) return "run-again";
  try {
    await client.send("POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs", { run_id: doubt.run });
    runAgain.add(doubt.run);
    return "run-again";
  } catch (error) {
    if (/already running/i.test((error as Error).message)) return "running";
    // A token may lack the right to run jobs.
    return unless(403)(error) ?? "failed";
  }
}

/** Undefined if the login may not read them, as a fine-grained token may not in a private repository. */
async function readChecks(client: Client, commit: string, findsDoubts: boolean): Promise<CheckReport[] | undefined> {
  const runs = await readCheckRuns(client, commit).catch(unless(403));
  if (!runs) return undefined;
  const [newest, statuses] = await Promise.all([
    selectRuns(
      client,
      commit,
      runs,
      runs.map(({ name }) => name),
      findsDoubts,
    ),
    readStatuses(client, commit),
  ]);
  return [...newest, ...statuses.map(statusReport)].filter(({ name }) => name.toLowerCase() !== GATE_STATUS);
}

function hasFailed({ state }: CheckReport): boolean {
  return FAILED.includes(state);
}
