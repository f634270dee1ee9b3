import { runInNewContext } from "node:vm";
import {
  checkCommit,
  describeFailure,
  type Judgement,
  type Policy,
  proveTestsFail,
  shellCheck,
} from "@lane-stack/gate";
import type { Assignment, Measure } from "@lane-stack/gate/github";
import type { Workspace } from "@lane-stack/lane-dispatch";

interface Examination {
  assignment: Assignment;
  policy: Policy;
  workspace: Workspace;
  signal: AbortSignal;
}

const REGEX_TIMEOUT_MS = 2000;

const COMPARISONS: Record<Measure["operator"], (value: number, target: number) => boolean> = {
  "<": (value, target) => value < target,
  "<=": (value, target) => value <= target,
  ">": (value, target) => value > target,
  ">=": (value, target) => value >= target,
  "==": (value, target) => value === target,
};

/**
 * What an issue asks beyond a card: measured criteria, and at tier full, new tests that fail without the change.
 * Work that only lacks an approval passes here, since on GitHub it is the gate that waits for that.
 */
export async function examine(examination: Examination, judgement: Judgement): Promise<Judgement> {
  if (judgement.outcome !== "accepted" && judgement.outcome !== "needs-approval") return judgement;
  const { assignment, policy } = examination;
  const { evidence } = judgement;
  // Pushing comes before any approval, and would publish in plain text what git-crypt is there to hide.
  if (evidence.unfiltered?.length) {
    const reason = `Lanes do not run the git filter of ${evidence.unfiltered.join(", ")}`;
    return { outcome: "retry", reason, feedback: `${reason}. Leave those files as they were.`, evidence };
  }
  const passed = ["in scope", evidence.checks.length > 0 ? "checks passed" : "no checks to run"];
  for (const measure of assignment.measures) {
    const fault = await faultOf(measure, examination, evidence.commit);
    if (fault) return { outcome: "retry", reason: `${measure.command} misses its target`, feedback: fault, evidence };
    passed.push(`${measure.command} meets its target`);
  }
  if (assignment.tier === "full") {
    const { proven, reason } = await proveTestsFail({ ...examination, ...evidence, checks: policy.checks });
    if (!proven)
      return {
        outcome: "retry",
        reason,
        feedback: `${reason}\nAdd a test that fails without your change and passes with it.`,
        evidence,
      };
    passed.push("the new tests fail without the change");
  }
  return { outcome: "accepted", reason: passed.join(", "), evidence };
}

async function faultOf(
  { command, pattern, operator, target }: Measure,
  examination: Examination,
  commit: string,
): Promise<string | undefined> {
  const result = (await checkCommit(examination, commit, [shellCheck(command)])).at(-1);
  if (!result?.ok) return result ? describeFailure(result) : `${command} did not run.`;
  const value = firstNumber(pattern, result.output);
  if (Number.isNaN(value)) return `The output of ${command} has no number that matches /${pattern}/.`;
  return COMPARISONS[operator](value, target)
    ? undefined
    : `${command} measured ${value}, which must be ${operator} ${target}.`;
}

/** The expression meets a Lane's output, so it gets only so long. */
function firstNumber(pattern: string, output: string): number {
  const find = (): RegExpExecArray | null => new RegExp(pattern, "m").exec(output);
  try {
    const match = runInNewContext("find()", { find }, { timeout: REGEX_TIMEOUT_MS }) as RegExpExecArray | null;
    return Number.parseFloat(match?.[1] ?? match?.[0] ?? "");
  } catch {
    return Number.NaN;
  }
}
