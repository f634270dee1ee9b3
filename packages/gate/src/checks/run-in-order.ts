import { setTimeout as sleep } from "node:timers/promises";
import { sha256 } from "@lane-stack/host";
import type { Workspace } from "@lane-stack/lane-dispatch";
import type { Policy } from "../policy/policy.js";
import type { Check } from "../task/task.js";
import { describeInputs } from "./check-inputs.js";
import { hasCollided, nameCheck, type Pass, recallPass, rememberPass } from "./check-memory.js";
import { type CheckResult, toCheckResult } from "./check-result.js";
import { mayRunTests, TestCounter } from "./count-tests.js";
import { hidesTestStatus } from "./hidden-status.js";
import { takeTurn } from "./take-turn.js";
import { watchTree } from "./watch-tree.js";

export interface CheckSetting {
  workspace: Workspace;
  policy: Policy;
  /**
   * The commit is likely to land on main as it is, so what its checks compile is worth holding. No check is left out
   * for its `paths` then, since it may load a file by a name that is worked out as it runs.
   */
  mayLand?: boolean;
  signal?: AbortSignal;
}

export interface CheckPlan {
  commit: string;
  checks: readonly Check[];
  /** How many checks at the head of the list are run even if they are known to pass. */
  freshCount: number;
  alone: ReadonlySet<Check>;
}

export interface CheckRound {
  /** As far as the first failure. */
  results: CheckResult[];
  /** Another check was running beside the one that failed. */
  hadCompany?: boolean;
}

/** File times advance in steps. After this wait, what the checkout wrote is older than what a check writes. */
const CLOCK_STEP_MS = 10;

/** The checks that this process is running, by key. Whoever wants the same result waits for it. */
const running = new Set<string>();
const RUNNING_POLL_MS = 50;

/**
 * Runs checks one after another in the prepared workspace, and stops at the first that fails. One that is known to
 * pass is left out, unless it changes the tree and a later one has to run there.
 */
export async function runInOrder(setting: CheckSetting, plan: CheckPlan): Promise<CheckRound> {
  const { workspace, policy, signal } = setting;
  const environment = workspace.environmentKey();
  if (looksForChanges(policy)) await sleep(CLOCK_STEP_MS);
  const results: CheckResult[] = [];
  /** Sums up what the checks so far leave in the tree. */
  let leftovers = "";
  /** The first check that was left out although it changes the tree, and the leftovers before it. */
  let skipped: { index: number; leftovers: string } | undefined;
  let { freshCount } = plan;

  for (let check = plan.checks[0]; check; check = plan.checks[results.length]) {
    const index = results.length;
    const { whole, listed } = await describeInputs(workspace.repository, policy, plan.commit, check);
    const toKey = (inputs: string): string =>
      sha256([nameCheck(workspace, check), inputs, environment, leftovers].join());
    // A run answers both for the project's check with `paths` and for a card's own check of the same command.
    const keys = new Set([toKey(whole), toKey(listed)]);
    const key = toKey(check.paths && !setting.mayLand ? listed : whole);
    while (index >= freshCount && running.has(key)) {
      await sleep(RUNNING_POLL_MS, undefined, { signal });
    }
    let pass = index >= freshCount ? recall(workspace, key, check) : undefined;
    if (pass) {
      if (pass.changesTree) skipped ??= { index, leftovers };
      results.push(toRememberedResult(check, pass));
    } else if (skipped) {
      // This check must find the tree as the earlier ones leave it, so go back and run them after all.
      results.length = skipped.index;
      [leftovers, freshCount, skipped] = [skipped.leftovers, index, undefined];
      continue;
    } else {
      for (const each of keys) running.add(each);
      const ran = await runCheck(setting, check, plan.alone.has(check)).finally(() => {
        for (const each of keys) running.delete(each);
      });
      results.push(ran.result);
      if (!ran.pass) return { results, hadCompany: ran.hadCompany };
      pass = ran.pass;
      for (const each of keys) rememberPass(workspace, each, pass);
    }
    if (pass.changesTree) leftovers = toKey(listed) + (pass.git ?? "");
  }
  return { results };
}

async function runCheck(
  { workspace, policy, signal }: CheckSetting,
  check: Check,
  isAlone: boolean,
): Promise<{ result: CheckResult; pass?: Pass; hadCompany?: boolean }> {
  const turn = await takeTurn(workspace.laneHome, () => isAlone || hasCollided(workspace, check), signal);
  try {
    const hadCompany = turn.hasCompany();
    const watch = watchTree(workspace.path);
    const counter = new TestCounter();
    const options = { onOutput: counter.push, cwd: check.cwd, timeoutMs: check.timeoutSeconds * 1000, signal };
    const result = {
      ...toCheckResult(check, await workspace.exec(check.command, options)),
      tests: counter.end() ?? (mayRunTests(check.command) ? counter.saidPassed : undefined),
      skipped: counter.skipped || undefined,
    };
    if (counter.hasFailures && hidesTestStatus(check.command)) result.ok = false;
    signal?.throwIfAborted();
    if (!result.ok) return { result, hadCompany: hadCompany || turn.hasCompany() };
    const git = watch.hasReadGit() ? watch.git : undefined;
    const changesTree = !looksForChanges(policy) || watch.hasChangedTree();
    const { ms, output, tests, skipped } = result;
    return { result, pass: { ms, output, tests, skipped, git, changesTree } };
  } finally {
    turn.release();
  }
}

function recall(workspace: Workspace, key: string, { timeoutSeconds }: Check): Pass | undefined {
  const pass = recallPass(workspace, key);
  if (!pass || pass.ms > timeoutSeconds * 1000) return undefined;
  return pass.git === undefined || pass.git === watchTree(workspace.path).git ? pass : undefined;
}

function toRememberedResult({ command, cwd }: Check, { ms, output, tests, skipped }: Pass): CheckResult {
  return { command, cwd, ok: true, exitCode: 0, timedOut: false, ms, output, tests, skipped, remembered: true };
}

/** Finding out whether a check changed the tree pays only where one check can be known while the next is not. */
function looksForChanges({ checks }: Policy): boolean {
  return checks.length > 1 || checks.some(({ paths }) => paths);
}
