import { isSameCheck, listFailureLines } from "@lane-stack/gate";
import type { Base } from "../store/base-branch.js";
import type { RunContext } from "../store/run-context.js";
import type { CheckResult, TrialFailure } from "../store/trial-log.js";
import { listBaseChecks } from "./candidate.js";
import { type Trial, tryChecks } from "./trial.js";

/** A service that the checks need can go down during a run, so an older pass does not put the blame on a card. */
const PASS_TRUSTED_MS = 10 * 60_000;
/** An output is only the end of what was printed, so only its last lines are sure to be in another. */
const COMPARED_LINES = 20;

/** Tests the base while the first writers work, and says so if it is red. */
export async function testBase(run: RunContext): Promise<void> {
  const { tip, policy } = await run.branch.read();
  const failure = await failureOnBase(run, { commit: tip, policy, checks: policy.checks }, { fresh: false });
  if (!failure) return;
  const text = `${run.branch.name} is already red: ${failure.name} fails on it at ${tip.slice(0, 8)}. No retry is spent on that failure, and only a card that mends it can land.`;
  run.store.emit({ type: "notice", text: `${text}\n${failure.details}` });
}

/** Runs checks on a base, once for all who ask. Unless `fresh` is false, no remembered pass will do. */
export async function failureOnBase(
  run: RunContext,
  trial: Trial,
  { fresh = true } = {},
): Promise<TrialFailure | undefined> {
  const { bases } = run.trials;
  const key = JSON.stringify([trial.commit, trial.checks]);
  for (let known = bases.get(key); known; known = bases.get(key)) {
    const { failure, isFresh, endedAt } = await known;
    if (failure || !fresh || (isFresh && Date.now() - endedAt < PASS_TRUSTED_MS)) return failure;
    if (bases.get(key) === known) break;
  }
  const test = tryChecks(run, trial, { fresh }).then((result) => ({ ...result, endedAt: Date.now() }));
  bases.set(key, test);
  test.catch(() => bases.delete(key));
  return (await test).failure;
}

/**
 * Whether the commit that a card started from has this failure too. A card's own check is meant to fail there. A
 * card that has mended a part of the failure is at work on it, and may try again.
 */
export async function hasSameFailure(
  run: RunContext,
  base: Base,
  start: string,
  failed: CheckResult,
): Promise<boolean> {
  const { policy } = base;
  const check = listBaseChecks(run, base).find((other) => isSameCheck(other, failed));
  if (!check) return false;
  const checks = policy.checks.includes(check) ? policy.checks : [check];
  let onBase = await failureOnBase(run, { commit: start, policy, checks });
  const failsEarlier = onBase?.check && checks.indexOf(onBase.check) < checks.indexOf(check);
  if (failsEarlier) onBase = await failureOnBase(run, { commit: start, policy, checks: [check] });
  if (!onBase?.check || !isSameCheck(onBase.check, check)) return false;
  const remaining = new Set(listFailureLines(failed.output));
  return listFailureLines(onBase.output ?? "")
    .slice(-COMPARED_LINES)
    .every((line) => remaining.has(line));
}
