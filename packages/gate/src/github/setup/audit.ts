import { STATE_BRANCH } from "@lane-stack/host/layout";
import { GitHubError, unless } from "../api/client.js";
import { KEY_VARIABLES } from "../api/keys.js";
import type { Remote } from "../api/remote.js";
import { readRules } from "../decision/rules-of-branch.js";
import type { GitHubSettings } from "../../policy/github-settings.js";
import { GATE_STATUS } from "../contract/names.js";
import { APP_WRITES, type AppState, ROLES, readApp } from "./apps.js";
import { checkMerging, disabledFault, type MergeFacts } from "./can-merge.js";
import { APPLY, type Claim, claim, type Fault } from "./claims.js";
import { filesAtCommit } from "./project-files.js";
import { type BranchRule, nameRuleSource, requiredChecks, rulesetReader } from "./read-rules.js";
import { readWorkflows, type Workflow } from "./read-workflows.js";
import { PLAN_LIMIT } from "./rulesets.js";
import { secretFault } from "./secrets.js";
import { known, orError, type Survey, surveyRepository } from "./survey.js";
import { CAPACITY_SECRET, FILES, GATE_ENVIRONMENT, WORK_ENVIRONMENT } from "./workflows.js";

export interface Audit {
  headline: string;
  lines: Claim[];
  /** Findings that block no merge. */
  notes: string[];
}

const INIT = "Run `lane gate init`, and merge what it writes.";

/** What GitHub really enforces, and whether a lane can merge under it. */
export async function audit(remote: Remote): Promise<Audit> {
  const survey = await surveyRepository(remote);
  const { root } = remote.repository;
  const { settings, policy } = await readRules(root, survey.base);
  const workflows = readWorkflows(await filesAtCommit(root, survey.base));
  const apps: MergeFacts["apps"] = {};
  for (const role of ROLES) {
    const id = settings[`${role}_app`]?.id;
    // The key on this machine may be another App's.
    const app = id && (await readApp(remote, role, id).catch(unless(401)));
    apps[role] = app || { id: id ?? 0, state: id ? "no-key" : "not-installed" };
  }
  const facts = {
    survey,
    settings,
    workflows,
    apps,
    hasChecks: policy.checks.length > 0,
    hasQueue: Boolean(survey.queue),
  };
  const merging: Claim[] = checkMerging(facts);
  if (survey.isFreePrivate) {
    const lines = [claim(`${survey.branch} is protected`, "The plan allows no ruleset."), ...merging];
    return { headline: PLAN_LIMIT, lines, notes: [] };
  }
  merging.push(claim("the gate runs on events", ...eventFaults(survey, workflows)));
  const protections = [...ruleClaims(survey, settings), ...(await accessClaims(remote, facts))];
  return {
    headline: summarise(survey, protections, merging),
    lines: [...protections, ...merging],
    notes: findNotes(survey, workflows),
  };
}

function summarise({ rules, branch }: Survey, protections: readonly Claim[], merging: readonly Claim[]): string {
  const count = (lines: readonly Claim[], holds: Claim["holds"]): number =>
    lines.filter((line) => line.holds === holds).length;
  const [missing, unknown] = [count(protections, "no"), count([...protections, ...merging], "unknown")];
  if (gateRules(rules).length === 0) return `The gate is not enforced: ${branch} does not require ${GATE_STATUS}.`;
  const faults = [
    count(merging, "no") > 0 && "a lane cannot merge by itself",
    missing > 0 && `${missing} of its protections are missing`,
  ].filter(Boolean);
  if (faults.length > 0) return `The gate is required, but ${faults.join(", and ")}.`;
  if (unknown > 0) return `The gate is required, but ${unknown} of its conditions could not be checked.`;
  return merging.some(({ detail }) => detail)
    ? "The gate is enforced, and each lane also waits for a person's approval."
    : "The gate is enforced.";
}

function gateRules(rules: readonly BranchRule[]): BranchRule[] {
  return rules.filter((rule) => requiredChecks([rule]).some(({ context }) => context === GATE_STATUS));
}

function ruleClaims({ rules, branch, queue }: Survey, settings: GitHubSettings): Claim[] {
  const required = requiredChecks(rules);
  const gate = required.filter(({ context }) => context === GATE_STATUS);
  const missing = settings.required_checks.filter((name) => !required.some(({ context }) => context === name));
  const has = (type: string): boolean => rules.some((rule) => rule.type === type);
  const isPinned = gate.some(({ integration_id }) => settings.gate_app && integration_id === settings.gate_app.id);
  const isStrict = rules.some(({ parameters }) => parameters.strict_required_status_checks_policy);
  const lastOnly = rules.find(({ parameters }) => parameters.grouping_strategy === "HEADGREEN");
  return [
    claim(
      `${branch} changes only by pull request`,
      !["pull_request", "non_fast_forward", "deletion"].every(has) && APPLY,
    ),
    claim(`${GATE_STATUS} is required`, gate.length === 0 && APPLY),
    claim(`only the gate App's ${GATE_STATUS} counts`, !isPinned && `Anyone who can write can post it. ${APPLY}`),
    claim(
      "the project's checks are required",
      settings.required_checks.length === 0 && "github.required_checks is empty.",
      missing.length > 0 && `Not required: ${missing.join(", ")}. ${APPLY}`,
    ),
    claim(
      `the merged result is checked (${queue ? "merge queue" : "one at a time"})`,
      queue ? lastOnly && `Require all queue entries to pass in ${nameRuleSource(lastOnly)}.` : !isStrict && APPLY,
    ),
    // Other rulesets may have a bypass: it does not reach past this one.
    claim("nobody can bypass the rules", bypassFault(gateRules(rules))),
  ];
}

async function accessClaims(remote: Remote, { survey, settings, workflows, apps }: MergeFacts): Promise<Claim[]> {
  const { client } = remote;
  const { branch } = survey;
  const asked = async (text: string, fault: Promise<Fault>): Promise<Claim> => claim(text, await orError(fault));
  const stateFault = async (): Promise<Fault> => {
    const updates = (await rulesetReader(client)(STATE_BRANCH)).filter(({ type }) => type === "update");
    return updates.length === 0 ? APPLY : bypassFault(updates, settings.gate_app?.id);
  };
  const inGate = (name: string): Promise<Fault> => secretFault(client, branch, GATE_ENVIRONMENT, name);
  const ofLanes = workflows.some(({ path }) => path === FILES.work)
    ? [
        asked(`only ${branch} can use the Lanes' key`, inGate(KEY_VARIABLES.lanes)),
        asked(
          "only an administrator sets the capacity",
          secretFault(client, branch, WORK_ENVIRONMENT, CAPACITY_SECRET),
        ),
      ]
    : [];
  return [
    claim("the Lanes' App cannot post checks, edit issues or change workflows", excessFault(apps.lanes, settings)),
    ...(await Promise.all([
      asked(`only the gate App can write ${STATE_BRANCH}`, stateFault()),
      asked(`only ${branch} can use the gate's key`, inGate(KEY_VARIABLES.gate)),
      ...ofLanes,
    ])),
  ];
}

function bypassFault(rules: readonly BranchRule[], allowedApp?: number): Fault {
  if (rules.length === 0) return "There are no rules.";
  for (const { ruleset, bypassers } of rules) {
    if (!bypassers)
      return new GitHubError(
        "GitHub shows who can bypass a ruleset only to those who can edit it. Run this as an administrator.",
      );
    const other = bypassers.find(({ actor_type, actor_id }) => actor_type !== "Integration" || actor_id !== allowedApp);
    if (other)
      return `${other.actor_type} ${other.actor_id ?? ""} can bypass "${ruleset}". Remove it from the bypass list.`;
  }
  return false;
}

function excessFault(app: AppState | undefined, { gate_app, lanes_app }: GitHubSettings): Fault {
  if (!lanes_app || lanes_app.id === gate_app?.id) return `The Lanes have no App of their own. ${APPLY}`;
  if (app?.state !== "installed")
    return new GitHubError("Its permissions can be read only with its key, and once it is installed.");
  const extra = Object.entries(app.installation.permissions).flatMap(([name, access]) =>
    access === "read" || APP_WRITES.lanes.includes(name) ? [] : name,
  );
  return extra.length > 0 && `It can write ${extra.join(", ")}. Take that away in the App's settings.`;
}

function eventFaults(survey: Survey, workflows: readonly Workflow[]): Fault[] {
  const isThere = (path: string): boolean => workflows.some((workflow) => workflow.path === path);
  return [
    ...[FILES.gate, FILES.ping].map((path) => !isThere(path) && `${path} is not on ${survey.branch}. ${INIT}`),
    ...[FILES.gate, FILES.ping, FILES.contract, FILES.wait, FILES.work].map((path) => disabledFault(survey, path)),
  ];
}

function findNotes(survey: Survey, workflows: readonly Workflow[]): string[] {
  const hasCronInGate = workflows.some(({ path, events }) => path === FILES.gate && events.includes("schedule"));
  const notes = [
    hasCronInGate &&
      !survey.isPrivate &&
      `GitHub disables ${FILES.gate} after 60 idle days, because it has a schedule. ${INIT}`,
    known(survey.disabledWorkflows).includes(FILES.sweep) &&
      `A missed event now waits for the next one: ${disabledFault(survey, FILES.sweep)}`,
  ];
  return notes.filter((note) => typeof note === "string");
}
