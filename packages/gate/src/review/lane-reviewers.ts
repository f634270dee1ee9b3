import { RefusalError } from "@lane-stack/host";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { type JobRequest, runJob, totalTokens, type UserConfig } from "@lane-stack/lane-dispatch";
import type { Policy } from "../policy/policy.js";
import type { AskReviewer } from "./review.js";

const ROLE = "review";

/** Reviewers that run as Lanes of the user's review role, or undefined when review is off. */
export function laneReviewers(
  policy: Policy,
  config: Pick<UserConfig, "roles">,
  options: Pick<JobRequest, "labels" | "onEvent" | "timeouts"> = {},
): AskReviewer | undefined {
  const hasRole = ROLE in config.roles;
  if (!(policy.review ?? hasRole)) return undefined;
  if (!hasRole) {
    throw new RefusalError(
      `${POLICY_PATH} turns review on, but you have no ${ROLE} role. Add one to your own lanes.yaml, or set review: off.`,
    );
  }
  return async ({ reviewer, schema, ...job }) => {
    const labels = { ...options.labels, reviewer };
    const result = await runJob({
      ...options,
      ...job,
      labels,
      role: ROLE,
      readOnly: true,
      withConventions: true,
      answerSchema: schema,
    });
    const usage = { tokens: totalTokens(result.tokens), usd: result.costUsd ?? 0 };
    if (result.status === "done") return { outcome: "answered", answer: result.answer, usage };
    if (result.status === "exhausted") return { outcome: "no-capacity", refillsAt: result.retryAt, usage };
    const exceedsDailyCap =
      result.status === "refused" && result.reasons.some(({ kind }) => kind === "max-usd-too-low");
    return { outcome: "failed", reason: result.message, exceedsDailyCap, usage };
  };
}
