import {
  type Assignment,
  assign,
  decide,
  fetchCommits,
  gather,
  type Facts,
  peopleOf,
  type Remote,
  type Rules,
  readBlockers,
  readIssues,
  readJobLogs,
  readRules,
  readStanding,
  readWriters,
  readyIssues,
} from "@lane-stack/gate/github";
import type { Wanted } from "./plan.js";

/** What a Lane is to do, read afresh from GitHub. The rules are the default branch's. */
export interface Brief {
  kind: "write" | "review";
  assignment: Assignment;
  rules: Rules;
  branch: string;
  base: string;
  /** Of the open pull request, if there is one. */
  facts?: Facts;
  /** The findings and failed checks that go back to the writer. */
  feedback?: string;
  /** Why it must not be started now. Work that is already done may still be delivered. */
  notDue?: string;
}

const MAX_FEEDBACK_CHARS = 16_000;

/** The brief, or why there is no such work to do. */
export async function readBrief(remote: Remote, { issues, pull }: Wanted): Promise<Brief | string> {
  if (pull === undefined) return readNewWork(remote, issues);
  const facts = await gather(remote, pull);
  const { next, reason, assignment, findings } = decide(facts);
  if ("unread" in facts || !assignment) return reason;
  const faults = findings
    .filter(({ calls }) => calls === "fix")
    .map((finding) => [finding.reason, ...finding.evidence].join("\n"));
  const { rules, standing } = facts;
  const required = facts.checks.filter(({ name }) => rules.settings.required_checks.includes(name));
  const logs = next === "fix" ? await readJobLogs(remote.client, required) : [];
  const feedback = [faults.join("\n\n").slice(0, MAX_FEEDBACK_CHARS), ...logs].join("\n\n");
  return {
    kind: next === "fix" ? "write" : "review",
    assignment,
    rules,
    branch: standing.branch,
    base: standing.base,
    facts,
    feedback,
    notDue: next === "review" || next === "fix" ? undefined : reason,
  };
}

async function readNewWork(remote: Remote, numbers: readonly number[]): Promise<Brief | string> {
  const { client } = remote;
  const [{ base, branch, pausedBy }, issues] = await Promise.all([readStanding(client), readIssues(client, numbers)]);
  const { ready, problems } = readyIssues(numbers, issues, await readWriters(client, issues.flatMap(peopleOf)));
  if (problems[0]) return problems[0];
  const assignment = assign(ready);
  const [blockers] = await Promise.all([readBlockers(client, assignment.blockedBy), fetchCommits(remote, { base })]);
  const open = blockers.find(({ closed }) => !closed);
  const notDue = pausedBy.length > 0 ? `paused by #${pausedBy[0]}` : open && `blocked by #${open.number}`;
  return { kind: "write", assignment, rules: await readRules(remote.repository.root, base), branch, base, notDue };
}
