import type { Gate, GateState, Lease, WorkItem, WorkRecord, WorkTarget } from "@lane-stack/gate/github";
import { attemptLimit } from "../core/work/limits.js";

export interface NotStarted {
  reason: string;
  /** The issues that were handed to the owner instead. */
  givenUp?: readonly number[];
}

const MAX_INFRASTRUCTURE_FAILURES = 3;
/** GitHub closes a pull request's issues after the merge, and not all at once. */
const CLOSING_MS = 10 * 60_000;

/** Reads the work afresh, holds it to its budget, and claims it. Otherwise says why it was not started. */
export async function claimWork(
  gate: Gate,
  state: GateState,
  wanted: WorkTarget,
  inActions: boolean,
): Promise<{ lease: Lease; item: WorkItem } | NotStarted> {
  const item = await gate.readWork(wanted);
  if (typeof item === "string") return { reason: item };
  if (item.notDue) return { reason: item.notDue };
  const { assignment, kind, snapshot, rules } = item;
  const issues = assignment.issues.map(({ number }) => number);
  const ended = snapshot ? undefined : endedPull(state, issues);
  if (ended) {
    const mergedAt = await gate.readMergedAt(ended.pull);
    if (mergedAt && Date.now() - Date.parse(mergedAt) < CLOSING_MS)
      return { reason: `#${ended.pull} has just been merged` };
    const why = `The lane's pull request #${ended.pull} was ${mergedAt ? "merged" : "closed"}, and the issue is still open.`;
    const open = ended.issues.filter((number) => !mergedAt || issues.includes(number));
    return giveUp(gate, ended.issues, why, { asked: open });
  }
  const seen = state.findRecord(issues);
  // It is here only because the owner has removed the label, which grants a new budget.
  const used = seen?.gaveUp ? undefined : seen;
  const rounds = attemptLimit(assignment.task, rules.policy, "issue");
  const roundsLeft = Math.max(0, rounds - (used?.rounds ?? 0));
  const tokensLeft = Math.max(0, rules.settings.token_budget - (used?.tokens ?? 0));

  const spent = used && whySpent(used, item, roundsLeft, tokensLeft);
  if (spent) return giveUp(gate, issues, spent, { details: item.feedback });
  const pull = snapshot && { number: snapshot.pull.number, head: snapshot.pull.head };
  const lease = await gate.claim({
    kind,
    issues,
    taskHash: assignment.task.hash,
    pull,
    roundsLeft,
    tokensLeft,
    writerModel: seen?.writerModel,
    kept: seen?.kept,
    seen,
    inActions,
    maxLanes: rules.settings.max_lanes,
  });
  if (!lease) return { reason: "another machine has it" };
  return { lease, item };
}

/** The pull request that some of these issues last had, alone or in any batch, unless the owner has been asked since. */
function endedPull({ records }: GateState, issues: readonly number[]): { pull: number; issues: number[] } | undefined {
  const record = records.findLast(
    (one) => one.pull && !one.gaveUp && one.issues.some((number) => issues.includes(number)),
  );
  return record?.pull ? { pull: record.pull, issues: record.issues } : undefined;
}

async function giveUp(
  gate: Gate,
  issues: readonly number[],
  why: string,
  more: { asked?: readonly number[]; details?: string },
): Promise<NotStarted> {
  await gate.giveUp(issues, why, more);
  return { reason: `needs the owner. ${why}`, givenUp: issues };
}

function whySpent(record: WorkRecord, { kind }: WorkItem, roundsLeft: number, tokensLeft: number): string | undefined {
  if (record.mishaps >= MAX_INFRASTRUCTURE_FAILURES)
    return `${record.mishaps} jobs in a row ended with no result. Their logs say why.`;
  if (tokensLeft === 0) return `The lane has used ${record.tokens} tokens, which is its budget.`;
  return kind === "write" && roundsLeft === 0 ? `The lane has used its ${record.rounds} rounds.` : undefined;
}
