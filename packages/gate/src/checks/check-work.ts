import type { Check } from "../task/task.js";
import { type Doubts, nameCheck, recallDoubts, rememberDoubts } from "./check-memory.js";
import { type CheckResult, isSameCheck } from "./check-result.js";
import { findOwnFlake, PASSES_AFTER_FLAKE } from "./flakes.js";
import { checkCommit, firstFailure, PORT_IS_TAKEN } from "./run-checks.js";
import type { CheckSetting } from "./run-in-order.js";

interface WorkUnderTest {
  base: string;
  commit: string;
  /** The hashes of the tasks whose work it is. A failure is held against them until they have passed that check. */
  tasks: readonly string[];
}

/** After two failures in a row, which as a rule were no flake, and have since been mended. */
const PASSES_AFTER_FAILURE = 3;

/** As `checkCommit`, but a check that has failed on this work counts as passed only once it passes steadily. */
export async function checkWork(
  setting: CheckSetting,
  work: WorkUnderTest,
  checks: readonly Check[],
  options?: Parameters<typeof checkCommit>[3],
): Promise<CheckResult[]> {
  const { workspace } = setting;
  // A commit that is no task's work was put together for a trial, and need not install.
  const base = work.tasks.length > 0 ? work.base : undefined;
  const results = await checkCommit(setting, work.commit, checks, { ...options, base });
  const doubts = new Map(work.tasks.map((task): [string, Doubts] => [task, recallDoubts(workspace, task)]));
  const countOwed = (name: string): number => Math.max(0, ...[...doubts.values()].map((each) => each[name] ?? 0));
  const owe = (name: string, passes: number | undefined): void => {
    for (const [task, each] of doubts) rememberDoubts(workspace, task, Object.assign(each, { [name]: passes }));
  };

  const failure = firstFailure(results);
  const hasDoubts = [...doubts.values()].some((each) => Object.keys(each).length > 0);
  if (!hasDoubts && !failure && !results.some(({ firstFailed }) => firstFailed)) return results;
  for (const [index, { firstOutput, ...result }] of results.entries()) {
    results[index] = result;
    const name = nameCheck(workspace, result);
    const hasFlaked = firstOutput !== undefined && !PORT_IS_TAKEN.test(firstOutput);
    const passes = Math.max(countOwed(name), result.ok ? (hasFlaked ? PASSES_AFTER_FLAKE : 0) : PASSES_AFTER_FAILURE);
    if (passes === 0) continue;
    // This comes first, because the pass is remembered already, and would settle it after a crash.
    owe(name, passes);
    if (failure) continue;
    // An earlier check may build what this one needs.
    const needed = checks.slice(0, checks.findIndex((check) => isSameCheck(check, result)) + 1);
    const runs = {
      onWork: () => runAlone(setting, work.commit, needed),
      onBase: () => runAlone(setting, work.base, needed),
    };
    const relapse = await findOwnFlake(runs, passes, firstOutput);
    if (relapse) {
      owe(name, PASSES_AFTER_FLAKE);
      return [...results.slice(0, index), { ...relapse, isUnsteady: true }];
    }
    owe(name, undefined);
  }
  return results;
}

async function runAlone(
  setting: CheckSetting,
  commit: string,
  checks: readonly Check[],
): Promise<CheckResult | undefined> {
  const options = { fresh: true, alone: true };
  const failure = firstFailure(await checkCommit(setting, commit, checks, { ...options, once: true }));
  // A port that a writer holds says nothing of the commit, and a second run waits for it.
  const isHeldUp = failure && PORT_IS_TAKEN.test(failure.output);
  return isHeldUp ? firstFailure(await checkCommit(setting, commit, checks, options)) : failure;
}
