import { type Check, checkCommit, checkWork, describeFailure, isSameCheck, type Policy } from "@lane-stack/gate";
import { acquireWorkspace } from "@lane-stack/lane-dispatch";
import { assertDiskSpace } from "../../core/work/disk-space.js";
import type { CheckResult, TrialFailure, TrialResult } from "../store/trial-log.js";
import type { RunContext } from "../store/run-context.js";

/** Checks to run on a fresh checkout of a commit. */
export interface Trial {
  commit: string;
  policy: Policy;
  checks: readonly Check[];
  /** Where the commit holds cards' work: the commit below it, and the cards' hashes. */
  work?: { base: string; tasks: readonly string[] };
}

/** Resolves with the first check that fails, and fails again when it is run alone. */
export async function runTrial(run: RunContext, trial: Trial): Promise<TrialFailure | undefined> {
  const { failure } = await tryChecks(run, trial);
  const check = failure?.check;
  if (!check || trial.policy.checks.some((other) => isSameCheck(other, check))) return failure;
  // Cards' checks share one tree only to save time. What one card's checks leave there must not fail another's.
  const own = run.cards.nodes.map(({ id }) => run.cards.task(id).checks).find((checks) => checks.includes(check));
  const apart = own?.slice(0, own.indexOf(check) + 1) ?? [check];
  const before = trial.checks.slice(0, trial.checks.indexOf(check));
  if (before.every((other) => apart.includes(other))) return failure;
  if ((await tryChecks(run, { ...trial, checks: apart }, { once: true })).failure) return failure;
  return runTrial(run, { ...trial, checks: trial.checks.filter((other) => !isSameCheck(other, check)) });
}

export async function tryChecks(
  run: RunContext,
  { commit, policy, checks, work }: Trial,
  options?: Parameters<typeof checkCommit>[3],
): Promise<TrialResult> {
  if (checks.length === 0) return { isFresh: true };
  const { repository, env, signal } = run;
  const workspace = await acquireWorkspace(repository, { env });
  try {
    const setting = { workspace, policy, signal, mayLand: true };
    const results = await (work
      ? checkWork(setting, { ...work, commit }, checks, options)
      : checkCommit(setting, commit, checks, options));
    noticeSecondRuns(run, results);
    run.trials.noteTimes(policy, results);
    run.trials.noteTests(commit, results);
    const last = results.at(-1);
    if (!last || last.ok) return { isFresh: !results.some(({ remembered }) => remembered) };
    assertDiskSpace(workspace.path);
    const check = checks.find((candidate) => isSameCheck(candidate, last));
    const failure = { check, name: `\`${last.command}\``, details: describeFailure(last), output: last.output };
    return { failure, isFresh: true };
  } finally {
    await workspace.release();
  }
}

export function noticeSecondRuns({ store }: RunContext, results: readonly CheckResult[]): void {
  for (const { command, firstFailed } of results) {
    if (!firstFailed) continue;
    const advice = firstFailed === "collision" ? " Another check had run beside it, so it now runs alone." : "";
    store.emit({ type: "notice", text: `\`${command}\` failed once, and passed when it was run again.${advice}` });
  }
}
