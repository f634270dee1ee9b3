// Work that fails a check only some of the time must not pass by luck, and a flake that the base has too must not be
// blamed on it. Telling the two apart takes runs, so they are spent only once a failure has been seen.
import { type CheckResult, isSameCheck } from "./check-result.js";
import { listFailureLines } from "./failure-lines.js";

type Failure = Pick<CheckResult, "command" | "cwd" | "output">;

/** Each runs the checks once on a clean tree, and resolves with the one that failed. */
interface Runs<Result> {
  onWork(this: void): Promise<Result | undefined>;
  onBase(this: void): Promise<Result | undefined>;
}

/** Passes in a row, after a check has both failed and passed. One that fails at random half the time has 1 chance in 128. */
export const PASSES_AFTER_FLAKE = 8;
/** A base that fails one run in four shows it within these 99 times in 100. */
const BASE_RUNS = 16;
/** These runs hold up all other checks, so a slow suite gets fewer. The base gets longer, since blame rests on it. */
const WORK_RUNS_MS = 5 * 60_000;
const BASE_RUNS_MS = 15 * 60_000;
/** It takes two to see a pass and a failure. */
const FEWEST_BASE_RUNS = 2;

/**
 * Runs checks that have just passed until they have done so `passes` times in a row, or their time is up. Resolves
 * with a failure on the way, unless the base both passes and fails in the same manner. Its flake is no cover for
 * another one.
 */
export async function findOwnFlake<Result extends Failure>(
  { onWork, onBase }: Runs<Result>,
  passes: number,
  firstOutput?: string,
): Promise<Result | undefined> {
  let relapse: Result | undefined;
  const workEndsAt = Date.now() + WORK_RUNS_MS;
  for (let passed = 1; passed < passes && !relapse && Date.now() < workEndsAt; passed++) relapse = await onWork();
  if (!relapse) return undefined;

  const atFirst = new Set(listFailureLines(firstOutput ?? relapse.output));
  const unexplained = new Set(listFailureLines(relapse.output).filter((line) => atFirst.has(line)));
  let [hasPassed, hasFailed] = [false, false];
  const baseEndsAt = Date.now() + BASE_RUNS_MS;
  for (let run = 0; run < BASE_RUNS && (run < FEWEST_BASE_RUNS || Date.now() < baseEndsAt); run++) {
    const failure = await onBase();
    hasPassed ||= !failure;
    if (failure && isSameCheck(failure, relapse)) {
      hasFailed = true;
      for (const line of listFailureLines(failure.output)) unexplained.delete(line);
    }
    if (hasPassed && hasFailed && unexplained.size === 0) return undefined;
  }
  return relapse;
}
