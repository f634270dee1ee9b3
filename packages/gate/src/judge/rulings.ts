import { type CheckResult, describeFailure, summariseFailure } from "../checks/run-checks.js";
import { type Verdict, verdictObjections } from "../review/verdict.js";
import type { Violation } from "../scope/check-scope.js";
import type { Task } from "../task/task.js";
import type { Ruling } from "./judgement.js";

const MAX_LISTED = 50;
const MAX_REASON_LENGTH = 240;

export const EMPTY_DIFF: Ruling = {
  outcome: "retry",
  reason: "nothing was changed",
  feedback:
    "You changed nothing. An empty diff is not done, even if the checks pass. Files that git ignores do not count.",
};

export function outOfScope(violations: readonly Violation[]): Ruling {
  const lines = violations.map(({ path, reason }) => `${path} ${reason}`);
  return {
    outcome: "retry",
    reason: firstOf(lines),
    feedback: `These changes are not allowed. Do the task without them:\n\n${bullets(lines)}`,
  };
}

export function failedCheck(result: CheckResult): Ruling {
  return { outcome: "retry", reason: firstOf([summariseFailure(result)]), feedback: describeFailure(result) };
}

/** Holds the work for the user if any of these concerns has paths. */
export function awaitsApproval(concerns: Record<string, readonly string[]>): Ruling | undefined {
  const reasons = Object.entries(concerns).flatMap(([what, paths]) =>
    paths.length > 0 ? [`${what}: ${firstOf(paths)}`] : [],
  );
  return reasons.length > 0 ? { outcome: "needs-approval", reason: reasons.join("; ") } : undefined;
}

/** Sends the work back if a reviewer objects. */
export function objectedTo(verdicts: readonly Verdict[], task: Task): Ruling | undefined {
  const lines = verdicts.flatMap((verdict) =>
    verdictObjections(verdict, task).map((line) => `${verdict.reviewer}: ${line}`),
  );
  if (lines.length === 0) return undefined;
  return {
    outcome: "retry",
    reason: firstOf(lines),
    feedback: `The checks passed, but the review did not:\n\n${bullets(lines)}`,
  };
}

/** One line that stands for all of them. */
function firstOf(lines: readonly string[]): string {
  const first = (lines[0] ?? "").slice(0, MAX_REASON_LENGTH).replace(/\s+/g, " ");
  return lines.length > 1 ? `${first} (and ${lines.length - 1} more)` : first;
}

function bullets(lines: readonly string[]): string {
  const rest = lines.length > MAX_LISTED ? [`and ${lines.length - MAX_LISTED} more`] : [];
  return [...lines.slice(0, MAX_LISTED), ...rest].map((line) => `- ${line}`).join("\n");
}
