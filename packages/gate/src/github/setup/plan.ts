import { defaultBranch, InputError, openRepository, RefusalError, type Repository } from "@lane-stack/host";
import { POLICY_PATH } from "@lane-stack/host/layout";
import * as z from "zod";
import { parsePolicy } from "../../policy/policy.js";
import { userClient } from "../api/identity.js";
import { type AppRole, KEY_VARIABLES } from "../api/keys.js";
import { type RepositoryOverview, readOverview } from "../api/read-overview.js";
import { type Checkout, type GateOptions, openCheckout, type Remote, settingsFrom } from "../api/remote.js";
import { type GitHubSettings, githubSettingsSchema } from "../../policy/github-settings.js";
import { GATE_STATUS } from "../contract/names.js";
import { type AppState, findMadeApp, ROLES, readApp } from "./apps.js";
import { checkMerging, type MergeClaim, otherRules, queueFaults } from "./can-merge.js";
import { type PlannedFile, planFiles, withChanges } from "./plan-files.js";
import { locateProgram } from "./program.js";
import {
  filesAtCommit,
  filesInCheckout,
  findLocalEdits,
  type ProjectFiles,
  readText,
  TASK_FORM,
} from "./project-files.js";
import { findProposal, PROPOSALS, type Proposal } from "./propose.js";
import { requiredChecks } from "./read-rules.js";
import { readWorkflows, type Workflow } from "./read-workflows.js";
import { GATE_RULESET, type Ruleset, rulesetsFor } from "./rulesets.js";
import { listSecrets } from "./secrets.js";
import { known, orError, type Survey, surveyRepository } from "./survey.js";
import { toolchainSteps } from "./toolchain.js";
import { FILES } from "./workflows.js";

export interface InitOptions {
  /** The running bin, which is copied for the workflows. */
  bin: string;
  gateApp?: number;
  lanesApp?: number;
  /** Settings that the user gave as flags. */
  given: Partial<Pick<GitHubSettings, "owners" | "runs_on" | "schedule">>;
  /** Left out, it stays as it was. */
  lanesInActions?: boolean;
  mergeQueue?: boolean;
  force?: boolean;
  apply?: boolean;
}

/** What GitHub says, to someone who is signed in. */
export interface Online {
  remote: Remote;
  survey: Survey;
  overview: RepositoryOverview;
  /** The id of the gate App that the default branch names. */
  gateOnBase: number | undefined;
}

export interface SetUpPlan {
  root: string;
  /** Undefined with no credential, or no remote on GitHub. */
  online: Online | undefined;
  settings: GitHubSettings;
  apps: Partial<Record<AppRole, AppState>>;
  files: PlannedFile[];
  /** Undefined where the files are written to the checkout. `edited` are those that the user has changed there too. */
  byPull: { open: Proposal | undefined; edited: string[] } | undefined;
  gateInActions: boolean;
  lanesInActions: boolean;
  cron: string | undefined;
  /** Until the gate App is known, its id stands here as 0. */
  rulesets: Ruleset[];
  /** Whether a lane could merge afterwards. Empty when offline. */
  claims: MergeClaim[];
  /** Why the merge queue that the repository could have stays off. */
  queueObstacles: string[];
  hasChecks: boolean;
}

const HOURLY = "17 * * * *";
/** The user's changes to these go into the pull request with ours. */
const SHARED_FILES: readonly string[] = [POLICY_PATH, TASK_FORM, FILES.checks, FILES.work];

/** Works out the whole set-up. It changes nothing, and needs no credential. */
export async function planSetUp(place: GateOptions, options: InitOptions): Promise<SetUpPlan> {
  const repository = await openRepository(place.cwd);
  const { root } = repository;
  const program = locateProgram(options.bin);
  const checkout = await openCheckout(place).catch((error: unknown) =>
    error instanceof InputError && !options.apply ? undefined : Promise.reject(error),
  );
  const online = checkout && (await goOnline(checkout));
  const survey = online?.survey;
  const { source, current, byPull } = await chooseFiles(repository, online, options);
  const policy = parsePolicy(readText(source, POLICY_PATH) ?? "");
  const before = policy.github ?? githubSettingsSchema.parse({});
  const lanesInActions =
    options.lanesInActions ?? readText(source, FILES.gate)?.includes("--launch-in-actions") ?? false;
  if (lanesInActions && !program.github)
    throw new InputError("lane-gate runs no Lanes. Use `lane gate init --lanes-in-actions`.");

  const apps = await findApps(checkout, online, before, options);
  const changes = { ...appChanges(before, apps), ...(await firstSettings(before, checkout, online)), ...options.given };
  const settings = { ...before, ...changes };
  const isFreePrivate = survey?.isFreePrivate ?? (source.has(FILES.checks) && !source.has(FILES.gate));
  // The free plan's minutes are few, and it cannot keep a key from other branches. So there the user has to ask.
  const gateInActions = !isFreePrivate || lanesInActions || (await hasKeyAsSecret(online));
  const schedule = settings.schedule ?? (isFreePrivate ? "off" : HOURLY);
  const cron = gateInActions && schedule !== "off" ? schedule : undefined;
  const files = planFiles(source, current, {
    program,
    settings,
    changes,
    lanesInActions,
    gateInActions,
    cron,
    branch: survey?.branch ?? (await defaultBranch(repository)),
    runsOn: settings.runs_on?.length ? settings.runs_on : ["ubuntu-latest"],
    secrets: isFreePrivate ? "repository" : checkout?.address.apiUrl.endsWith("/api/v3") ? "deployment" : "environment",
    toolchain: toolchainSteps(root, policy),
  });
  const foreign = files.filter(({ action }) => action === "foreign").map(({ path }) => path);
  if (foreign.length > 0 && !options.force) {
    throw new RefusalError(
      `Nothing was written, because these are not ours: ${foreign.join(", ")}. Rename them, or add --force to replace them.`,
    );
  }

  const workflows = readWorkflows(withChanges(source, files));
  const { hasQueue, addsQueue, queueObstacles } = chooseQueue(survey, settings, workflows, options.mergeQueue);
  const hasChecks = policy.checks.length > 0;
  return {
    root,
    online,
    settings,
    apps,
    files,
    byPull,
    gateInActions,
    lanesInActions,
    cron,
    queueObstacles,
    hasChecks,
    rulesets: isFreePrivate ? [] : rulesetsFor(settings, settings.gate_app?.id ?? 0, hasQueue, addsQueue),
    claims: survey
      ? checkMerging({
          survey: afterwards(survey, files),
          settings,
          hasChecks,
          workflows,
          hasQueue,
          apps: installed(apps),
        })
      : [],
  };
}

async function goOnline(checkout: Checkout): Promise<Online | undefined> {
  const client = await userClient(checkout);
  if (!client) return undefined;
  const remote = { ...checkout, client };
  const [survey, overview] = await Promise.all([surveyRepository(remote), readOverview(client)]);
  const onBase = await filesAtCommit(checkout.repository.root, survey.base);
  return { remote, survey, overview, gateOnBase: namedGate(onBase) };
}

/** Whoever names the gate App gets the files in the checkout, unless they are to go to GitHub now. */
async function chooseFiles(
  repository: Repository,
  online: Online | undefined,
  options: InitOptions,
): Promise<Pick<SetUpPlan, "byPull"> & { source: ProjectFiles; current: ProjectFiles }> {
  const local = filesInCheckout(repository.root);
  const named = options.gateApp ?? namedGate(local);
  if (!online || (named && (!options.apply || online.gateOnBase !== undefined)))
    return { source: local, current: local, byPull: undefined };
  const open = await findProposal(online.remote, online.overview, PROPOSALS.setUp);
  const tip = open?.head ?? online.survey.base;
  const current = await filesAtCommit(repository.root, tip);
  const edits = await findLocalEdits(repository, tip, current);
  const taken = edits.filter(({ path, isOvertaken }) => !isOvertaken && SHARED_FILES.includes(path));
  return { source: withChanges(current, taken), current, byPull: { open, edited: edits.map(({ path }) => path) } };
}

/** Without a gate the policy is not parsed, so that a fault on the default branch can be mended by this set-up. */
function namedGate(files: ProjectFiles): number | undefined {
  const text = readText(files, POLICY_PATH) ?? "";
  return text.includes("gate_app") ? settingsFrom(text).gate_app?.id : undefined;
}

async function findApps(
  checkout: Checkout | undefined,
  online: Online | undefined,
  before: GitHubSettings,
  options: InitOptions,
): Promise<SetUpPlan["apps"]> {
  const ids = { gate: options.gateApp ?? before.gate_app?.id, lanes: options.lanesApp ?? before.lanes_app?.id };
  if (ids.gate && ids.gate === ids.lanes)
    throw new InputError(
      "The gate and the Lanes need an App each: with one, a Lane's identity could post the required check.",
    );
  const apps: SetUpPlan["apps"] = {};
  for (const role of ROLES) {
    const id = ids[role] ?? (online && (await findMadeApp(online.remote, role)))?.id;
    if (id) apps[role] = checkout ? await readApp(checkout, role, id) : { id, state: "no-key" };
  }
  return apps;
}

/** Knowing the installation saves a request at each sign-in. */
function appChanges(before: GitHubSettings, apps: SetUpPlan["apps"]): Partial<GitHubSettings> {
  const changes: Partial<GitHubSettings> = {};
  for (const role of ROLES) {
    const [app, named] = [apps[role], before[`${role}_app`]];
    const installation = app?.state === "installed" ? app.installation.id : undefined;
    if (app && (app.id !== named?.id || (installation && installation !== named.installation)))
      changes[`${role}_app`] = { id: app.id, ...(installation && { installation }) };
  }
  return changes;
}

/** An owner, and at the first set-up the checks that GitHub requires already, so that their failures reach a writer. */
async function firstSettings(
  before: GitHubSettings,
  checkout: Checkout | undefined,
  online: Online | undefined,
): Promise<Partial<GitHubSettings>> {
  const owner = async (): Promise<string | undefined> =>
    online?.survey.isOrganisation
      ? (await online.remote.client.read("GET /user", {}, z.object({ login: z.string() }))).login
      : checkout?.address.owner;
  const login = before.owners.length === 0 ? await owner() : undefined;
  const existing = online && !before.gate_app ? requiredChecks(otherRules(online.survey)) : [];
  const required = new Set([...before.required_checks, ...existing.map(({ context }) => context)]);
  required.delete(GATE_STATUS);
  return {
    ...(login && { owners: [login] }),
    ...(required.size > before.required_checks.length && { required_checks: [...required] }),
  };
}

async function hasKeyAsSecret(online: Online | undefined): Promise<boolean> {
  const secrets = online ? known(await orError(listSecrets(online.remote.client, undefined))) : [];
  return secrets.includes(KEY_VARIABLES.gate);
}

/** A queue of the repository's own stays, and so does an earlier choice. Else there is one wherever it would work. */
function chooseQueue(
  survey: Survey | undefined,
  settings: GitHubSettings,
  workflows: readonly Workflow[],
  asked: boolean | undefined,
): { hasQueue: boolean; addsQueue: boolean; queueObstacles: string[] } {
  const ours = survey?.rules.filter(({ ruleset }) => ruleset === GATE_RULESET) ?? [];
  const hasOurs = ours.some(({ type }) => type === "merge_queue");
  if (survey?.queue && !hasOurs) return { hasQueue: true, addsQueue: false, queueObstacles: [] };
  if (asked && survey && !survey.isOrganisation)
    throw new InputError("GitHub has a merge queue only for an organisation's repositories. Leave out --merge-queue.");
  const isOffered = asked === undefined && ours.length === 0 && survey?.isOrganisation && !survey.isPrivate;
  const queueObstacles = isOffered ? queueFaults({ survey, settings, workflows, hasQueue: true }) : [];
  const hasQueue = asked ?? (isOffered ? queueObstacles.length === 0 : hasOurs);
  return { hasQueue, addsQueue: hasQueue, queueObstacles };
}

/** The set-up enables our workflows. A failure of the checks counts only until the gate is first enforced. */
function afterwards(survey: Survey, files: readonly PlannedFile[]): Survey {
  const willWrite = (path: string): boolean => files.some((file) => file.path === path && file.action !== "keep");
  const isEnforced = survey.rules.some(({ ruleset }) => ruleset === GATE_RULESET);
  return {
    ...survey,
    disabledWorkflows: known(survey.disabledWorkflows).filter((path) => !files.some((file) => file.path === path)),
    hasFailedChecks: survey.hasFailedChecks && !isEnforced && !willWrite(FILES.checks),
  };
}

/** Leaves out the Apps that the set-up has yet to install. */
function installed(apps: SetUpPlan["apps"]): SetUpPlan["apps"] {
  return Object.fromEntries(Object.entries(apps).filter(([, app]) => app.state === "installed"));
}
