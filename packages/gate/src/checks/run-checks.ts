import { setTimeout as sleep } from "node:timers/promises";
import { describeCheck, fenced } from "../task/brief.js";
import type { Check } from "../task/task.js";
import { rememberCollision } from "./check-memory.js";
import { type CheckResult, isSameCheck, toCheckResult } from "./check-result.js";
import { type CheckPlan, type CheckRound, type CheckSetting, runInOrder } from "./run-in-order.js";

export { type CheckResult, isSameCheck };

interface CheckOptions {
  /** Runs even the checks that are known to pass. */
  fresh?: boolean;
  /** A failure is final, for a caller that blames nobody for it, unless another check may have caused it. */
  once?: boolean;
  /** A failure that the caller expects is final too, unless it is about a port. */
  isExpected?(this: void, failure: CheckResult): boolean;
  /** No other check runs on the machine meanwhile. */
  alone?: boolean;
  /** What the commit's work started from. With no `setup`, an install that this work broke counts as a failed one. */
  base?: string;
}

/** A writer that runs the tests itself takes no turn, so a port that it holds is waited for. */
export const PORT_IS_TAKEN = /EADDRINUSE|address already in use|(?:port|:)\s*\d+ is already (?:in use|used|allocated)/i;
const PORT_WAITS_MS = [2000, 10_000, 30_000];

/**
 * Runs each distinct check on exactly this commit, plus what `setup` and `copy` provide, as far as the first that
 * fails twice: a failure is run again, alone and on a clean tree. A failed `setup` counts as a failed check.
 */
export async function checkCommit(
  setting: CheckSetting,
  commit: string,
  listed: readonly Check[],
  options: CheckOptions = {},
): Promise<CheckResult[]> {
  const checks = listed.filter((check, index) => listed.findIndex((other) => isSameCheck(other, check)) === index);
  if (checks.length === 0) return [];
  const alone = new Set(options.alone ? checks : []);
  const plan = { commit, checks, alone, freshCount: options.fresh ? checks.length : 0 };
  /** The checks that have had their second chance. Undefined stands for `setup`. */
  const firstFailures = new Map<Check | undefined, Pick<CheckResult, "firstFailed" | "firstOutput">>();
  const portWaits = [...PORT_WAITS_MS];
  for (;;) {
    const { results, hadCompany, setupFailed } = await runOnCleanTree(setting, plan, options.base);
    for (const [index, result] of results.entries()) {
      const check = checks[index];
      if (result.ok) Object.assign(result, firstFailures.get(check));
      if (check && result.firstFailed === "collision") rememberCollision(setting.workspace, check);
    }
    const failure = firstFailure(results);
    if (!failure) return results;
    const check = setupFailed ? undefined : checks[results.length - 1];
    const shouldPass = setting.policy.checks.some((other) => isSameCheck(other, failure));
    const mayHaveCollided = hadCompany && (shouldPass || PORT_IS_TAKEN.test(failure.output));
    if (options.once && !mayHaveCollided) return results;
    if (check && options.isExpected?.(failure) && !PORT_IS_TAKEN.test(failure.output)) return results;

    if (firstFailures.has(check)) {
      const waitMs = PORT_IS_TAKEN.test(failure.output) ? portWaits.shift() : undefined;
      if (waitMs === undefined) return results;
      await sleep(waitMs, undefined, { signal: setting.signal });
    } else firstFailures.set(check, { firstFailed: hadCompany ? "collision" : "flake", firstOutput: failure.output });
    if (!check) continue;
    alone.add(check);
    // An earlier check may set up something outside the tree for it, such as a database.
    plan.freshCount = Math.max(plan.freshCount, results.length);
  }
}

async function runOnCleanTree(
  setting: CheckSetting,
  plan: CheckPlan,
  base: string | undefined,
): Promise<CheckRound & { setupFailed?: true }> {
  const { workspace, policy, mayLand, signal } = setting;
  await workspace.checkout(plan.commit);
  const preparation = await workspace.prepare({
    setup: policy.setup,
    copy: policy.copy,
    base,
    forChecks: true,
    mayLand,
    signal,
  });
  signal?.throwIfAborted();
  if (preparation.ok) return runInOrder(setting, plan);
  return { results: [toCheckResult({ command: preparation.command, cwd: "" }, preparation.setup)], setupFailed: true };
}

export function firstFailure(results: readonly CheckResult[]): CheckResult | undefined {
  return results.find(({ ok }) => !ok);
}

/** One line: the command, and how it ended. */
export function summariseFailure(result: CheckResult): string {
  const exit = result.exitCode === 0 ? "reported failed tests" : `failed with exit code ${result.exitCode}`;
  const failure = result.exitCode === undefined ? "was killed" : exit;
  const ending = result.timedOut ? `timed out after ${Math.round(result.ms / 1000)} s` : failure;
  const when = result.isUnsteady ? " in only some runs of this work, unlike on the base" : "";
  return `${describeCheck(result).replaceAll("\n", "; ")} ${ending}${when}`;
}

/** For a writer: the command, how it ended, and what it printed. */
export function describeFailure(result: CheckResult): string {
  const output = result.output.trim() === "" ? "It printed nothing." : `It printed:\n\n${fenced(result.output)}`;
  return `${summariseFailure(result)}. ${output}`;
}
