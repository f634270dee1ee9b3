import { limitLines } from "@lane-stack/host";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { table } from "@lane-stack/host/cli";
import { type AppRole, KEY_VARIABLES } from "../api/keys.js";
import { readReviewRules } from "../api/read-review-rules.js";
import { PROJECT_CHECK } from "../../policy/github-settings.js";
import { previewContracts } from "../reconcile/check-contracts.js";
import { APP_NAMES, ROLES } from "./apps.js";
import type { Claim } from "./claims.js";
import { readLabels } from "./labels.js";
import type { Online, SetUpPlan } from "./plan.js";
import type { PlannedFile } from "./plan-files.js";
import { GATE_RULESET, PLAN_LIMIT, type Ruleset } from "./rulesets.js";
import { known } from "./survey.js";
import { GATE_ENVIRONMENT } from "./workflows.js";

interface Item {
  number: number;
  title: string;
}

/** All that a set-up would touch, and what will not work. */
export interface Preview {
  apps: string[];
  files: Array<Pick<PlannedFile, "path" | "action">>;
  labels: string[];
  secrets: string[];
  /** Our workflows that GitHub has disabled. */
  enables: string[];
  rulesets: Ruleset[];
  /** The gate's first pass would comment on these, and may label them. */
  issues: Item[];
  /** These could not merge until the gate passes them. */
  heldPulls: Item[];
  /** What each of them would then need. */
  heldFor: string;
  /** While there are any, nothing on GitHub is changed. */
  blockers: string[];
  warnings: string[];
}

const MAX_LISTED = 20;
const APP_STEPS = {
  installed: "is installed",
  "not-installed": "is to be installed, in your browser",
  "no-key": "has no key on this machine",
};

export async function previewSetUp(plan: SetUpPlan): Promise<Preview> {
  const { online, apps, files, rulesets } = plan;
  return {
    apps: ROLES.map((role) => {
      const app = apps[role];
      return `${APP_NAMES[role]} ${app ? `(${app.id}) ${APP_STEPS[app.state]}` : "is to be created, in your browser"}`;
    }),
    files: files.map(({ path, action }) => ({ path, action })),
    labels: online ? (await readLabels(online.remote.client)).missing : [],
    secrets: planSecrets(plan).map(
      ({ name, store }) => `${name}, in ${store ? `the environment ${store}` : "the repository"}`,
    ),
    enables: known(online?.survey.disabledWorkflows ?? []).filter((path) =>
      files.some((file) => file.path === path && file.content),
    ),
    rulesets,
    issues: online ? await previewContracts(online.remote) : [],
    heldPulls: online && rulesets.length > 0 && !isEnforced(online) ? listOpenPulls(plan, online) : [],
    heldFor: await describeHold(plan),
    blockers: findBlockers(plan),
    warnings: findWarnings(plan),
  };
}

/** The keys that the workflows need and this machine has, or will have. `store` is undefined for the repository's own. */
export function planSecrets(plan: SetUpPlan): Array<{ role: AppRole; id?: number; name: string; store?: string }> {
  const store = plan.online?.survey.isFreePrivate ? undefined : GATE_ENVIRONMENT;
  return ROLES.filter((role) => (role === "gate" ? plan.gateInActions : plan.lanesInActions))
    .filter((role) => plan.apps[role]?.state !== "no-key")
    .map((role) => ({ role, id: plan.apps[role]?.id, name: KEY_VARIABLES[role], store }));
}

/** What would keep every pull request out once the rulesets are in force. */
export function findBlockers({ claims, rulesets }: SetUpPlan): string[] {
  const stopping = claims.filter(({ holds, stopsEveryone }) => holds === "no" && stopsEveryone && rulesets.length > 0);
  return stopping.map(describeNeed);
}

export function formatPreview(preview: Preview, isByPull: boolean): string {
  const changed = preview.files.filter(({ action }) => action !== "keep");
  const items = (list: readonly Item[]): string[] =>
    limitLines(
      list.map(({ number, title }) => `#${number} ${title}`),
      MAX_LISTED,
    );
  return formatSections([
    ["Apps", preview.apps],
    [isByPull ? "Files, by pull request" : "Files, in this checkout", fileLines(changed)],
    ["Labels to add", preview.labels.length > 0 ? [preview.labels.join(", ")] : []],
    ["Secrets", preview.secrets],
    ["Workflows to enable", preview.enables],
    ["Rulesets (--json shows them whole)", preview.rulesets.map(describeRuleset)],
    ["Issues that the gate would take for tasks, and comment on", items(preview.issues)],
    [`Open pull requests that would be held. ${preview.heldFor}`, items(preview.heldPulls)],
    ["What will not work, and what it costs", preview.warnings],
    ["Mend these first, or nothing could merge", preview.blockers],
  ]);
}

function fileLines(files: ReadonlyArray<Pick<PlannedFile, "path" | "action">>): string[] {
  const rows = files.map(({ path, action }) => [action === "foreign" ? "replace" : action, path]);
  return rows.length > 0 ? table(rows).split("\n") : [];
}

/** Empty ones are left out. */
export function formatSections(sections: ReadonlyArray<[title: string, lines: readonly string[]]>): string {
  return sections
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => [`${title}:`, ...lines.map((line) => `  ${line}`)].join("\n"))
    .join("\n\n");
}

function isEnforced({ survey }: Online): boolean {
  return survey.rules.some(({ ruleset }) => ruleset === GATE_RULESET);
}

function listOpenPulls({ byPull }: SetUpPlan, { overview, survey }: Online): Item[] {
  return overview.pulls
    .filter(({ number, baseRefName }) => baseRefName === survey.branch && number !== byPull?.open?.number)
    .map(({ number, title }) => ({ number, title: String(title) }));
}

async function describeHold({ online, settings }: SetUpPlan): Promise<string> {
  const { other_pull_requests: treatment, required_checks, owners } = settings;
  if (treatment === "refuse") return "Only a lane's pull request could merge";
  const own = treatment === "review-rules" && online && (await readReviewRules(online.remote.client, online.survey));
  const needs = [
    required_checks.includes(PROJECT_CHECK) && `a new push, to run ${PROJECT_CHECK}`,
    own && (own.approvals > 0 || own.needsCodeOwners)
      ? "the reviews that it needs today"
      : `the approval of a code owner, or else of ${owners.join(" or ")}`,
  ];
  return `Each would need ${needs.filter(Boolean).join(", and ")}`;
}

function findWarnings(plan: SetUpPlan): string[] {
  const { online, claims, rulesets, gateInActions, cron, queueObstacles, settings } = plan;
  const survey = online?.survey;
  const lacksChecks = !plan.hasChecks && settings.required_checks.includes(PROJECT_CHECK);
  const warnings = [
    !online && "GitHub was not asked, so its plan and its rules are not known. Run `gh auth login`, or set GH_TOKEN.",
    !online && lacksChecks && `Add checks to ${POLICY_PATH}: until then ${PROJECT_CHECK} fails, and nothing merges.`,
    settings.owners.length === 0 && "Nobody is the owner. Run this again with --owner LOGIN, which writes CODEOWNERS.",
    survey && !survey.isAdmin && "You are not an administrator of the repository, so --apply will be refused.",
    survey?.isOrganisation &&
      ROLES.some((role) => !plan.apps[role]) &&
      "Only an owner of the organisation can create and install the Apps.",
    survey?.isFreePrivate && PLAN_LIMIT,
    !gateInActions &&
      "The gate runs only on your machine, with `lane github run`, and its key stays there. Actions runs only the checks, so an idle repository uses no minutes.",
    survey?.isFreePrivate &&
      gateInActions &&
      "The keys are repository secrets on this plan, so anyone who can write to the repository can read them.",
    survey?.isPrivate &&
      cron &&
      `The schedule "${cron}" takes at least one Actions minute a run, even when idle: 744 a month if hourly. --schedule off ends that.`,
    survey &&
      !survey.isFreePrivate &&
      !survey.queue &&
      (!survey.isOrganisation || survey.isPrivate) &&
      !rulesets.some(({ rules }) => rules.some(({ type }) => type === "merge_queue")) &&
      `There is no merge queue, so lanes merge one at a time.${survey.isOrganisation ? " On Enterprise Cloud, add --merge-queue." : ""}`,
    ...queueObstacles.map((fault) => `The merge queue stays off: ${fault} Then run this with --merge-queue.`),
    ...claims
      .filter(({ holds, stopsEveryone }) => holds === "no" && !(stopsEveryone && rulesets.length > 0))
      .map(describeNeed),
    ...claims.map(({ holds, detail }) => holds === "yes" && detail && `${detail} So each lane waits for a person.`),
  ];
  return warnings.filter((warning): warning is string => Boolean(warning));
}

function describeNeed({ claim, detail }: Claim): string {
  return `A lane merges only if ${claim}. ${detail}`;
}

function describeRuleset({ name, conditions, rules }: Ruleset): string {
  const words = rules.map(({ type, parameters }) => {
    const checks = parameters?.required_status_checks?.map(({ context }) => context);
    return checks
      ? `${type} (${checks.join(", ")})`
      : parameters?.allowed_merge_methods
        ? `${type} (squash only)`
        : type;
  });
  return `"${name}" on ${conditions.ref_name.include.join().replace("~DEFAULT_BRANCH", "the default branch, for everyone")}: ${words.join(", ")}`;
}
