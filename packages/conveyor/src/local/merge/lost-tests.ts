import { isSameCheck } from "@lane-stack/gate";
import type { Base } from "../store/base-branch.js";
import type { RunContext } from "../store/run-context.js";
import { withdrawReceipt } from "../store/send-back.js";
import type { MergeCandidate } from "./candidate.js";
import { tryChecks } from "./trial.js";

/**
 * A card with checks of its own first meets the project's here. If those now run fewer tests than on the base or
 * skip more, such cards go back to the judge, which finds the one that did it and has it approved. True if any went back.
 */
export async function rejudgeIfTestsAreLost(run: RunContext, base: Base, candidate: MergeCandidate): Promise<boolean> {
  const { tip, policy } = base;
  const uncounted = candidate.entries.filter(({ id, task: { checks } }) => {
    // The judge may have left out a check with `paths`.
    const isCovered = policy.checks.every((one) =>
      checks.length === 0 ? !one.paths : checks.some((own) => isSameCheck(own, one)),
    );
    return !isCovered && !run.store.card(id).progress.withProjectChecks;
  });
  if (uncounted.length === 0) return false;
  const after = run.trials.findTests(candidate.commit, policy.checks);
  if (!run.trials.findTests(tip, policy.checks) && after?.some((counts) => counts?.tests !== undefined)) {
    await tryChecks(run, { commit: tip, policy, checks: policy.checks }, { once: true });
  }
  const before = run.trials.findTests(tip, policy.checks);
  const lessened = policy.checks.find((_, index) => {
    const [was, now] = [before?.[index], after?.[index]];
    return was?.tests && ((now?.tests ?? 0) < was.tests || (now?.skipped ?? 0) > (was.skipped ?? 0));
  });
  if (!lessened) return false;
  const reason = `to be judged again: \`${lessened.command}\` runs fewer tests, or skips more, than on ${run.branch.name}`;
  for (const { id } of uncounted) {
    if (run.store.card(id).status !== "merging") continue;
    run.store.apply(id, { type: "merge-put-off" });
    run.store.apply(id, { type: "receipt-outdated", reason, needsRebase: false, withProjectChecks: true });
    withdrawReceipt(run.place, id);
  }
  return true;
}
