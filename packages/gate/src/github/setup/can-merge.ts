import { basename } from "node:path";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { GitHubError } from "../api/client.js";
import type { AppRole } from "../api/keys.js";
import { type GitHubSettings, PROJECT_CHECK } from "../../policy/github-settings.js";
import { GATE_STATUS } from "../contract/names.js";
import { type AppState, appFault } from "./apps.js";
import { type Claim, claim, type Fault } from "./claims.js";
import { type BranchRule, letsPass, nameRuleSource, requiredChecks } from "./read-rules.js";
import type { Workflow } from "./read-workflows.js";
import { GATE_RULESET } from "./rulesets.js";
import { known, type Survey } from "./survey.js";
import { FILES } from "./workflows.js";

/** A set-up: as it is, for `audit`, or as it would be, for `init`. */
export interface MergeFacts {
  survey: Survey;
  settings: GitHubSettings;
  hasChecks: boolean;
  workflows: readonly Workflow[];
  hasQueue: boolean;
  /** An App that is yet to be made is left out. */
  apps: Partial<Record<AppRole, AppState>>;
}

export interface MergeClaim extends Claim {
  /** With the gate's ruleset in force, this would keep out people's pull requests too. */
  stopsEveryone: boolean;
}

/** Rules that ask for something which a lane does not bring. */
const OBSTACLES: Record<string, string> = {
  update: "lets only some accounts update the branch",
  lock: "locks the branch",
  required_signatures: "requires signed commits, and a Lane's are not signed",
};

/** All that must be so before a lane's pull request can merge. */
export function checkMerging(facts: MergeFacts): MergeClaim[] {
  const { survey, apps, settings } = facts;
  const unread = survey.classicRules instanceof GitHubError && survey.classicRules;
  const others = otherRules(survey);
  // A bypass serves a direct merge. The queue merges by itself, so only a list of who may push counts there.
  const binding = others.filter(
    (rule) => !letsPass(rule, settings.gate_app?.id) || (facts.hasQueue && rule.type !== "update"),
  );
  const forEveryone = [
    claim("the gate App has its permissions", apps.gate && appFault("gate", apps.gate, settings.gate_app)),
    claim("squash merging is allowed", ...squashFaults(survey, others)),
    claim(`${PROJECT_CHECK} can pass`, ...projectCheckFaults(facts)),
    claim("the required checks run on merged results", ...queueFaults(facts)),
  ];
  const forLanes = [
    claim("the Lanes' App has its permissions", apps.lanes && appFault("lanes", apps.lanes, settings.lanes_app)),
    claim("the required checks run on every pull request", ...pullFaults(facts), unread),
    claim("no other rule holds a lane's pull request", ...binding.map((rule) => ruleFault(rule, facts)), unread),
    ...describeApprovals(binding),
    claim("the Lanes' App can push a branch", ...survey.laneBranchRules.map((rule) => laneBranchFault(rule, settings))),
    claim("issues are on", !survey.hasIssues && "Run `gh repo edit --enable-issues`."),
  ];
  return [
    ...forEveryone.map((one) => ({ ...one, stopsEveryone: true })),
    ...forLanes.map((one) => ({ ...one, stopsEveryone: false })),
  ];
}

/** The rules on the default branch that are not the gate's. */
export function otherRules({ rules, classicRules }: Survey): BranchRule[] {
  return [...rules.filter(({ ruleset }) => ruleset !== GATE_RULESET), ...known(classicRules)];
}

/** The workflows of required checks that a merge queue would wait for in vain. */
export function queueFaults(facts: Pick<MergeFacts, "survey" | "settings" | "workflows" | "hasQueue">): string[] {
  return (facts.hasQueue ? listRequired(facts) : []).flatMap(({ name, sources: [first, ...more] }) =>
    first && ![first, ...more].some(({ events }) => events.includes("merge_group"))
      ? `${first.path} has no merge_group trigger, so the queue would wait for ${name} until it times out. Add \`merge_group:\` under \`on:\`.`
      : [],
  );
}

export function disabledFault({ disabledWorkflows }: Survey, path: string): Fault {
  if (disabledWorkflows instanceof GitHubError) return disabledWorkflows;
  return disabledWorkflows.includes(path) && `${path} is disabled. Run \`gh workflow enable ${basename(path)}\`.`;
}

function listRequired({
  survey,
  settings,
  workflows,
}: Pick<MergeFacts, "survey" | "settings" | "workflows">): Array<{ name: string; sources: Workflow[] }> {
  const names = new Set([...settings.required_checks, ...requiredChecks(otherRules(survey)).map((one) => one.context)]);
  names.delete(GATE_STATUS);
  return [...names].map((name) => ({ name, sources: workflows.filter(({ reports }) => reports(name)) }));
}

/** A team may want these. The gate asks for the review, and merges once it is given. */
function describeApprovals(rules: readonly BranchRule[]): Claim[] {
  const asking = rules.filter(
    ({ parameters }) => parameters.required_approving_review_count || parameters.require_last_push_approval,
  );
  const detail = `An approving review is required by ${[...new Set(asking.map(nameRuleSource))].join(" and ")}.`;
  return asking.length > 0 ? [{ claim: "a lane merges once a person approves it", holds: "yes", detail }] : [];
}

function squashFaults({ allowsSquash }: Survey, rules: readonly BranchRule[]): Fault[] {
  return [
    allowsSquash === undefined
      ? new GitHubError("GitHub shows the merge settings only to those who can push.")
      : !allowsSquash && "The gate merges by squash. Run `gh repo edit --enable-squash-merge`.",
    ...rules.map(
      (rule) =>
        rule.parameters.allowed_merge_methods?.includes("squash") === false && `Allow it in ${nameRuleSource(rule)}.`,
    ),
  ];
}

function projectCheckFaults({ survey, settings, hasChecks, workflows }: MergeFacts): Fault[] {
  if (!settings.required_checks.includes(PROJECT_CHECK)) return [];
  const { actions, branch, hasFailedChecks } = survey;
  return [
    !hasChecks && `${POLICY_PATH} has no checks. Add some, or let \`lane doctor --apply\` find them.`,
    !workflows.some(({ reports }) => reports(PROJECT_CHECK)) &&
      `No workflow on ${branch} reports it. Run \`lane gate init\`, and merge what it writes.`,
    hasFailedChecks && `It failed on ${branch}. Read its log, and add what the runner lacks to ${FILES.checks}.`,
    actions instanceof GitHubError
      ? actions
      : (!actions.enabled || actions.allowed_actions === "local_only") &&
        "Allow Actions, and the actions that GitHub makes, under Settings > Actions.",
  ];
}

function pullFaults(facts: MergeFacts): Fault[] {
  return listRequired(facts).map(({ name, sources }) => {
    const running = sources.filter(({ runsOnEveryPull }) => runsOnEveryPull);
    if (sources[0] && running.length === 0)
      return `${sources[0].path} does not run on every pull request, so ${name} may never report. Give it a \`pull_request\` trigger with no \`paths\`.`;
    const faults = running.map(({ path }) => disabledFault(facts.survey, path));
    return faults.every(Boolean) && faults[0];
  });
}

function ruleFault(rule: BranchRule, { settings, hasQueue }: MergeFacts): Fault {
  const { type, parameters } = rule;
  const place = nameRuleSource(rule).replace("the", "The");
  const canBypass = type === "update" || (!hasQueue && rule.ruleset !== undefined);
  const remedy = `Take that out of it${canBypass ? ", or let the gate App bypass it" : ""}.`;
  const pinned = parameters.required_status_checks?.find(({ context }) => context === GATE_STATUS)?.integration_id;
  if (pinned && pinned !== settings.gate_app?.id) return `${place} wants ${GATE_STATUS} from another App. ${remedy}`;
  if (type === "required_deployments") return `${place} requires a deployment, and the gate starts none. ${remedy}`;
  return type in OBSTACLES && `${place} ${OBSTACLES[type]}. ${remedy}`;
}

function laneBranchFault(rule: BranchRule, { lanes_app }: GitHubSettings): Fault {
  const refusesPush =
    rule.type in OBSTACLES || ["creation", "pull_request", "required_status_checks"].includes(rule.type);
  return (
    refusesPush &&
    !letsPass(rule, lanes_app?.id) &&
    `The rule ${rule.type} refuses pushes to issue-* branches. Exclude them in ${nameRuleSource(rule)}.`
  );
}
