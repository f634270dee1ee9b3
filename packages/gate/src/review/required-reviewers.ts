import { type PathClass, pathsInClass } from "../policy/path-classes.js";
import type { Policy } from "../policy/policy.js";
import { REVIEWERS, type ReviewerName } from "./reviewers.js";

/** Who must review a change to these paths. Prose alone needs nobody, and tests are never skipped. */
export function requiredReviewers(policy: Policy, paths: readonly string[]): ReviewerName[] {
  const touches = (pathClass: PathClass): boolean => pathsInClass(policy, pathClass, paths).length > 0;
  const isRequired: Record<ReviewerName, boolean> = {
    "test-hunter":
      pathsInClass(policy, "skip", paths).length < paths.length || touches("tests") || touches("sensitive"),
    "security-reviewer": touches("sensitive"),
    "ui-reviewer": touches("ui"),
    "architecture-advisor": touches("contract"),
  };
  return REVIEWERS.filter((reviewer) => isRequired[reviewer]);
}
