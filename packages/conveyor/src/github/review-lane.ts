import { describeFailure, judge, laneReviewers, review } from "@lane-stack/gate";
import { type Facts, reviewersFor } from "@lane-stack/gate/github";
import { acquireWorkspace } from "@lane-stack/lane-dispatch";
import { examine } from "./examine.js";
import type { Job } from "./execute.js";
import { NOTHING_USED, type Outcome, soon } from "./outcome.js";

/**
 * Judges the commit that is on GitHub, whoever pushed it, and takes nothing from the writer's run on trust.
 * The cheap checks come first: no model is paid to read what they refuse.
 */
export async function reviewLane(
  { remote, brief, config, signal, say }: Job,
  { history, pull, records }: Facts,
): Promise<Outcome> {
  const { assignment } = brief;
  const { policy } = brief.rules;
  const { task } = assignment;
  const workspace = await acquireWorkspace(remote.repository, { env: remote.env });
  try {
    const request = {
      task,
      policy,
      workspace,
      signal,
      base: history.mergeBase,
      commit: pull.head,
      tree: history.sameWork[0]?.tree ?? "",
    };
    const judgement = await examine({ ...request, assignment }, await judge(request));
    signal.throwIfAborted();
    const { baseTests, changes, tree, taskHash, policyHash } = judgement.evidence;
    const failure = baseTests?.checks.find(({ ok }) => !ok);
    const changedTests = baseTests && failure && { paths: baseTests.paths, failure: describeFailure(failure) };
    const passed = judgement.outcome === "accepted";
    const feedback = judgement.outcome === "retry" ? judgement.feedback : "";
    const evidence = {
      passed,
      reason: judgement.reason,
      feedback,
      rewrittenTests: changedTests?.paths ?? [],
      tree,
      taskHash,
      policyHash,
    };
    const reviewers = passed
      ? reviewersFor(
          policy,
          assignment,
          history.changes.map(({ path }) => path),
        )
      : [];
    const ask =
      reviewers.length > 0
        ? laneReviewers({ ...policy, review: true }, config, { labels: { issue: task.id } })
        : undefined;
    if (!ask) return { result: "reviewed", evidence, verdicts: [], ...NOTHING_USED };

    say(`${judgement.reason}; asking ${reviewers.join(", ")}`);
    const earlierVerdicts = records.flatMap((record) => ("verdict" in record ? [record.verdict] : []));
    const asked = await review({ ...request, changes, ask, reviewers, changedTests, earlierVerdicts });
    const verdicts = asked.verdicts.filter((verdict) => !earlierVerdicts.includes(verdict));
    const waits = asked.outcome === "no-capacity" && { refillsAt: asked.refillsAt ?? soon() };
    return {
      result: "reviewed",
      evidence,
      verdicts,
      ...waits,
      ...(asked.outcome === "unreviewed" && { fault: asked.reason }),
      rounds: 0,
      tokens: asked.spent.tokens,
    };
  } finally {
    await workspace.release();
  }
}
