import { withinTime } from "@lane-stack/host";
import { checkCommit, describeFailure } from "../checks/run-checks.js";
import type { Measure } from "../task/measure.js";
import { shellCheck } from "../task/task.js";
import type { JudgeRequest } from "./judgement.js";

/** A task's expression runs on output that a Lane's code printed, so its time is limited. */
const REGEX_TIMEOUT_MS = 2000;
/** One good figure after a bad one may be luck. */
const HITS_AFTER_MISS = 3;

const COMPARISONS: Record<Measure["operator"], (value: number, target: number) => boolean> = {
  "<": (value, target) => value < target,
  "<=": (value, target) => value <= target,
  ">": (value, target) => value > target,
  ">=": (value, target) => value >= target,
  "==": (value, target) => value === target,
};

/** Runs a measured criterion on the commit. Resolves with why it is not met, or with undefined if it is. */
export async function explainMissedMeasure(request: JudgeRequest, measure: Measure): Promise<string | undefined> {
  // Other checks slow a benchmark down, so only a miss that is measured alone counts.
  if (!(await measureOnce(request, measure, false))) return undefined;
  for (let hits = 0; hits < HITS_AFTER_MISS; hits++) {
    const missed = await measureOnce(request, measure, true);
    if (missed) return missed;
  }
  return undefined;
}

async function measureOnce(request: JudgeRequest, measure: Measure, alone: boolean): Promise<string | undefined> {
  const { command, pattern, operator, target } = measure;
  const options = { fresh: true, once: true, alone };
  const result = (await checkCommit(request, request.commit, [shellCheck(command)], options)).at(-1);
  if (!result?.ok) return result ? describeFailure(result) : `${command} did not run.`;
  const value = findNumber(pattern, result.output);
  if (Number.isNaN(value)) return `The output of ${command} has no number that matches /${pattern}/.`;
  if (COMPARISONS[operator](value, target)) return undefined;
  return `${command} measured ${value}, which must be ${operator} ${target}.`;
}

function findNumber(pattern: string, output: string): number {
  const match = withinTime(REGEX_TIMEOUT_MS, () => new RegExp(pattern, "m").exec(output));
  return Number.parseFloat(match?.[1] ?? match?.[0] ?? "");
}
