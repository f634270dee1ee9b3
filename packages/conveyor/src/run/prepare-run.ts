import { assertValid, laneReviewers, type RunFolder, readPolicy, readRunFolder } from "@lane-stack/gate";
import { type JobRequest, loadUserConfig, planJob } from "@lane-stack/lane-dispatch";
import { defaultBranch, openRepository, RefusalError } from "@lane-stack/lane-dispatch/system";
import { branchTip } from "../merge/checkouts.js";
import { recoverLanding } from "../merge/finish-landing.js";
import { uncommittedPolicy } from "../merge/uncommitted-policy.js";
import { findRun, type RunPlace } from "../status/find-run.js";
import { readJournal } from "../status/journal.js";
import type { RunEvent } from "./events.js";
import { readPause } from "./pause.js";
import type { Base, RunSetting } from "./run-context.js";

export interface RunOptions {
  cwd: string;
  /** A slug, or the path of a run's folder. May be left out where there is one run. */
  run?: string;
  env?: NodeJS.ProcessEnv;
  /** Merge cards as they are accepted. */
  merge?: boolean;
  /** Push the base branch at the end. */
  push?: boolean;
  /** The branch to start from and merge into. By default the run's earlier one, else the repository's default. */
  base?: string;
  timeouts?: JobRequest["timeouts"];
  signal?: AbortSignal;
  onEvent?(this: void, event: RunEvent): void;
}

export interface PreparedRun extends RunSetting {
  folder: RunFolder;
  base: Base;
  warning: string | undefined;
}

/** Reads all that a run needs, and throws whatever would stop it, before anything is spent. */
export async function prepareRun(options: RunOptions): Promise<PreparedRun> {
  const { cwd, env = process.env, timeouts } = options;
  const place = findRun(cwd, options.run);
  const [repository, config] = await Promise.all([openRepository(place.root), loadUserConfig(env)]);
  await recoverLanding(repository);
  const pause = readPause(place.root);
  if (pause) {
    const why = pause.reason ? ` (${pause.reason})` : "";
    throw new RefusalError(`Lanes have been paused since ${pause.since}${why}. Go on with: lane pause --off`);
  }
  // The cards are parsed while git answers.
  const [branch, folder] = await Promise.all([
    options.base ?? readJournal(place)?.run.base ?? defaultBranch(repository),
    readValidCards(place),
  ]);
  const [tip, warning] = await Promise.all([branchTip(repository, branch), uncommittedPolicy(repository, branch)]);
  if (warning && options.merge) throw new RefusalError(warning);
  const policy = await readPolicy(place.root, tip);
  // Each throws, in its own words, if the user lacks the role.
  laneReviewers(policy, config);
  if (!config.roles.implement) await planJob(config, { role: "implement" }, env);
  return { place, repository, config, env, timeouts, branch, folder, base: { tip, policy }, warning };
}

async function readValidCards({ dir, root }: RunPlace): Promise<RunFolder> {
  const folder = readRunFolder(dir, root);
  assertValid(folder.problems);
  return folder;
}
