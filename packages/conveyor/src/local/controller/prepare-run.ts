import { laneReviewers, type Policy, readPolicy, readRunFolder } from "@lane-stack/gate";
import {
  branchTip,
  defaultBranch,
  InputError,
  interruptibly,
  isOnBranch,
  listRefs,
  openRepository,
  RefusalError,
  type Repository,
  listSome,
} from "@lane-stack/host";
import { type CommitRules, readCommitRules } from "@lane-stack/host/committing";
import { POLICY_PATH, runRefPrefix } from "@lane-stack/host/layout";
import { assertValid, formatProblem } from "@lane-stack/host/user-files";
import { type JobRequest, loadUserConfig, planJob } from "@lane-stack/lane-dispatch";
import { recoverLanding } from "../landing/finish-landing.js";
import { uncommittedPolicy } from "../landing/uncommitted-policy.js";
import { locateCards, type RunAddress, type RunPlace } from "../../core/state/find-run.js";
import { readJournal } from "../../core/state/journal.js";
import type { RunState } from "../../core/state/run-state.js";
import type { RunEvent } from "../../core/state/events.js";
import { readPause } from "../../core/state/pause.js";
import { laneCommand } from "../../core/view/advice.js";
import type { Base } from "../store/base-branch.js";
import type { RunSetting } from "../store/run-context.js";

const LISTED_NAMES = 8;

export type RunOptions = RunAddress & RunPreferences & OneCard;

/** Options that start a controller only to undo or to judge one card, with no writer. */
interface OneCard {
  undo?: string;
  judge?: string;
}

export interface RunPreferences {
  env?: NodeJS.ProcessEnv;
  /** Merge cards as they are accepted. */
  merge?: boolean;
  /** Push the base branch at the end. */
  push?: boolean;
  /** Land on a branch of the run's own, and open a pull request. `takeRun` obeys it. */
  pr?: boolean;
  /** The branch to start from and merge into. By default the run's earlier one, else the repository's default. */
  base?: string;
  /** Work only on these cards, on what they need, and on what waits for them. */
  only?: readonly string[];
  /** Asked once `signal` has aborted. A run that the user stopped is not offered to them again. */
  isStoppedByUser?(this: void): boolean;
  timeouts?: JobRequest["timeouts"];
  signal?: AbortSignal;
  onEvent?(this: void, event: RunEvent): void;
}

export interface PreparedRun extends RunSetting {
  folder: ReturnType<typeof readRunFolder>;
  branch: string;
  keptRefs: readonly string[];
  base: Base;
  rules: CommitRules;
  warnings: string[];
}

/** Reads all that a run needs, and throws whatever would stop it, before anything is spent. */
export async function prepareRun(options: RunOptions): Promise<PreparedRun> {
  const { env = process.env, timeouts } = options;
  const place = locateCards(options);
  const [repository, config] = await Promise.all([openRepository(place.root), loadUserConfig(env)]);
  await recoverLanding(repository);
  const pause = readPause(place.root);
  if (pause) {
    const why = pause.reason ? ` (${pause.reason})` : "";
    throw new RefusalError(`Lanes have been paused since ${pause.since}${why}. Go on with: lane pause --off`);
  }
  const earlier = readJournal(place);
  if (options.undo === undefined) assertNotAbandoned(place, earlier);
  // The cards are parsed while git answers.
  const [branch, refs, folder] = await Promise.all([
    options.base ?? (earlier?.run.base || defaultBranch(repository)),
    listRefs(repository, runRefPrefix(place.slug)),
    readValidCards(place),
  ]);
  const tip = await branchTip(repository, branch);
  const policyAt = earlier?.run.pull?.policyAt;
  // A faulty policy is reported last, since its mended version may only wait to be committed.
  const reading = readPolicy(place.root, policyAt ?? tip);
  reading.catch(() => {});
  const [uncommitted, rules] = await Promise.all([
    uncommittedPolicy(repository, earlier?.run.pull?.into ?? branch),
    readCommitRules(repository, branch, env),
  ]);
  const unknown = [...(options.only ?? []), options.undo].find(
    (id) => id !== undefined && !folder.tasks.some((task) => task.id === id),
  );
  if (unknown !== undefined)
    throw new InputError(`The run ${place.slug} has no card "${unknown}". See: ${laneCommand("status", place.slug)}`);
  if (uncommitted) throw new RefusalError(uncommitted);
  if (earlier && earlier.run.base !== branch) await assertMergedInto(repository, branch, earlier);
  const policy = await reading;
  // These two calls are made for their errors, which name a role that the user's config lacks.
  laneReviewers(policy, config);
  if (!config.roles.implement) await planJob(config, { role: "implement" }, env);
  const warnings = [folder.problems.map(formatProblem), uncheckedCards(folder, policy)].flat();
  const keptRefs = [...refs.keys()];
  return {
    place,
    repository,
    config,
    env,
    timeouts,
    keptRefs,
    branch,
    folder,
    base: { tip, policy, policyAt },
    rules,
    warnings,
  };
}

export function assertNotAbandoned({ slug }: RunPlace, state: RunState | undefined): void {
  if (state?.run.ended !== "abandoned") return;
  throw new RefusalError(
    `${slug} was abandoned. To take its cards up again, copy them to a new run's folder. Its work is kept below ${runRefPrefix(slug)}`,
  );
}

/** Cards that are merged are not merged again, so another base must have them already. */
async function assertMergedInto(repository: Repository, branch: string, { run, cards }: RunState): Promise<void> {
  for (const { id, status, landedAs } of cards.values()) {
    if (status !== "merged" || !landedAs || (await isOnBranch(repository, landedAs, branch))) continue;
    throw new RefusalError(
      `Card ${id} is merged into ${run.base}, and ${branch} does not have it. Merge ${run.base} into ${branch} with git first, or leave out --base.`,
    );
  }
}

function uncheckedCards({ tasks }: ReturnType<typeof readRunFolder>, policy: Policy): string[] {
  const ids = tasks.filter(({ checks }) => checks.length + policy.checks.length === 0).map(({ id }) => id);
  const remedy = `Add a command under verification, or under checks in ${POLICY_PATH}.`;
  return ids.length > 0 ? [`No check will be run on the work of ${listSome(ids, LISTED_NAMES)}. ${remedy}`] : [];
}

async function readValidCards({ dir, root }: RunPlace): Promise<ReturnType<typeof readRunFolder>> {
  const folder = interruptibly(() => readRunFolder(dir, root));
  assertValid(folder.problems);
  return folder;
}
