import type { Assignment } from "../contract/assignment.js";
import { parseIssue } from "../contract/issue.js";
import { issueOfBranch } from "../contract/pull-request.js";
import { commonRules, requiredChecks } from "./common-rules.js";
import { contractRules, reasonsForOwner } from "./contract-rules.js";
import { type Finding, failed, firstOf, type Next } from "./finding.js";
import type { Facts, Gathered } from "./gather.js";
import { ownerRule } from "./owner-rule.js";
import { reviewRules } from "./review-rules.js";

export interface Decision {
  /** Only `success` lets a pull request through. `error` means that something could not be read. */
  state: "success" | "pending" | "failure" | "error";
  /** One line: what is wrong, or awaited. */
  reason: string;
  next: Next;
  /** Every rule, with its evidence. */
  findings: Finding[];
  /** For a lane's pull request, what it is judged by. */
  assignment?: Assignment;
}

/** `lanes/gate`. It reads nothing and changes nothing, and says yes only when every rule does. */
export function decide(facts: Gathered): Decision {
  if ("unread" in facts) {
    const reason = `could not read everything: ${facts.unread}`;
    return { state: "error", reason, next: "wait", findings: [failed("inputs", reason)] };
  }
  try {
    return applyRules(facts);
  } catch (error) {
    // An earlier yes must not stand, and one pull request must not stop the rest from being judged.
    return decide({ unread: (error as Error).message });
  }
}

function applyRules(facts: Facts): Decision {
  const checks = requiredChecks(facts, facts.checks);
  const {
    findings: own,
    assignment,
    summary,
  } = isLanePull(facts) ? laneRules(facts, checks) : otherRules(facts, checks);
  const findings = [...commonRules(facts), ...own];
  const unmet = findings.filter(({ state }) => state !== "success");
  const failures = unmet.filter(({ state }) => state === "failure");
  // What a lane cannot mend comes first, so that none is paid to mend the rest.
  const first = failures.find(({ calls }) => calls !== "fix") ?? failures[0] ?? unmet[0];
  if (!first) return { state: "success", reason: summary, next: assignment ? "merge" : "wait", findings, assignment };

  const isUpdated = facts.history.isUpToDate && facts.history.sameWork.length > 1;
  let next: Next = "wait";
  if (assignment && !unmet.some(({ calls }) => calls === "hold")) {
    if (first.calls === "fix" || first.calls === "review") next = first.calls;
    else if (isUpdated && failures.length === 0 && unmet.every((finding) => checks.includes(finding))) next = "recheck";
  }
  return { state: first.state, reason: first.reason, next, findings, assignment };
}

/** A person's branch that happens to be named for an ordinary issue is not a lane's. */
function isLanePull({ pull, issues }: Facts): boolean {
  const closesTask = issues.some(({ body }) => parseIssue(body).ok);
  return !pull.isFork && issueOfBranch(pull.branch) !== undefined && (closesTask || pull.author?.isBot !== false);
}

interface Outcome {
  findings: Finding[];
  assignment?: Assignment;
  /** The status when every rule is met. */
  summary: string;
}

function laneRules(facts: Facts, checks: readonly Finding[]): Outcome {
  const { findings, assignment } = contractRules(facts);
  if (!assignment) return { findings: [...findings, ...checks], summary: "" };
  const reviews = reviewRules(facts, assignment);
  const owner = ownerRule(facts, [...reasonsForOwner(facts, assignment), ...reviews.forOwner]);
  const passage =
    owner.evidence.length > 0 ? owner.reason : `unattended-eligible (tier:${assignment.tier}), reviews in`;
  const summary = reviews.reused.length > 0 ? `${passage}, reused ${firstOf(reviews.reused)}` : passage;
  return { findings: [...findings, ...checks, ...reviews.findings, owner], assignment, summary };
}

function otherRules(facts: Facts, checks: readonly Finding[]): Outcome {
  const isRefused = facts.rules.settings.other_pull_requests === "refuse";
  const owner = isRefused
    ? failed("owner", "only a lane's pull request may merge here: file a task issue")
    : ownerRule(facts, ["no lane made it"]);
  return { findings: [...checks, owner], summary: owner.reason };
}
