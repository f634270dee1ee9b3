import {
  addLabels,
  askOwner,
  LABELS,
  type LaneRecord,
  type Order,
  type Remote,
  type SharedState,
} from "@lane-stack/gate/github";
import { type Brief, readBrief } from "./brief.js";
import { claim, markGivenUp, recordFor } from "./claims.js";
import type { Wanted } from "./plan.js";

const MAX_MISHAPS = 3;

/** Reads the work afresh, holds it to its budget, and claims it. Otherwise says why it was not started. */
export async function giveOrder(
  gate: Remote,
  state: SharedState,
  wanted: Wanted,
  inActions: boolean,
): Promise<{ order: Order; brief: Brief } | string> {
  const brief = await readBrief(gate, wanted);
  if (typeof brief === "string") return brief;
  if (brief.notDue) return brief.notDue;
  const { assignment, kind, facts, rules } = brief;
  const issues = assignment.issues.map(({ number }) => number);
  const seen = recordFor(state, issues);
  // It is here only because the owner has removed the label, which grants a new budget.
  const used = seen?.gaveUp ? undefined : seen;
  const rounds = Math.max(0, ...assignment.measures.map(({ attempts = 0 }) => attempts)) || rules.settings.rounds;
  const roundsLeft = Math.max(0, rounds - (used?.rounds ?? 0));
  const tokensLeft = Math.max(0, rules.settings.token_budget - (used?.tokens ?? 0));

  const spent = used && whySpent(used, brief, roundsLeft, tokensLeft);
  if (spent) {
    await askOwner(gate, issues, spent, brief.feedback);
    await markGivenUp(gate, issues);
    return `needs the owner. ${spent}`;
  }
  const pull = facts && { number: facts.pull.number, head: facts.pull.head };
  const order = await claim(gate, {
    kind,
    issues,
    taskHash: assignment.task.hash,
    pull,
    roundsLeft,
    tokensLeft,
    seen,
    inActions,
    maxLanes: rules.settings.max_lanes,
  });
  if (!order) return "another machine has it";
  // Only for people to see: the claim is what counts.
  for (const issue of issues) await addLabels(gate, issue, [LABELS.running]).catch(() => {});
  return { order, brief };
}

function whySpent(
  record: LaneRecord,
  { kind, facts }: Brief,
  roundsLeft: number,
  tokensLeft: number,
): string | undefined {
  if (record.pull && !facts) return `The lane's pull request #${record.pull} was closed, and the issue is still open.`;
  if (record.mishaps >= MAX_MISHAPS) return `${record.mishaps} jobs in a row ended with no result. Their logs say why.`;
  if (tokensLeft === 0) return `The lane has used ${record.tokens} tokens, which is its budget.`;
  return kind === "write" && roundsLeft === 0 ? `The lane has used its ${record.rounds} rounds.` : undefined;
}
