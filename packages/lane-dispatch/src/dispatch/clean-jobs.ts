import { join } from "node:path";
import {
  defaultBranch,
  deleteRefs,
  diskUsage,
  homePath,
  isContained,
  listBranchTips,
  listRefs,
  listWorktrees,
  onceADay,
  removeOldScratchFolders,
  removeUnusedContents,
  type Repository,
} from "@lane-stack/host";
import { BRANCHES, JOB_BRANCH_PREFIX, RESCUED_REFS, SHARED_ENTRIES, SHARED_FOLDER } from "@lane-stack/host/layout";
import { listOldRecords, removeOldRecords } from "../jobs/prune-jobs.js";
import { readUnfinished } from "../ledger/ledger.js";
import { measureCaches, removeIdleWorkspaces } from "../workspace/pool.js";
import { removeOldPools } from "../workspace/old-pools.js";

const MOST_CACHE_BYTES = 8 * 2 ** 30;

interface CleanOptions {
  env: NodeJS.ProcessEnv;
  workspaces: boolean;
  mostCacheBytes?: number;
}

interface CleanedJobs {
  jobs: number;
  workspaces: number;
  freedBytes: number;
  removedRefs: string[];
  /** Each holds work that is not on the default branch. */
  keptRefs: string[];
}

/**
 * Removes old jobs, the workspaces of repositories that have long been left alone, and the branches of merged jobs.
 * With `workspaces`, or if their caches have grown too large, it also removes this repository's idle ones: an install
 * may rest on any file in a cache, so they go together. Unmerged work and the ledger stay.
 */
export async function cleanJobs(
  repository: Repository,
  { env, workspaces: isAsked, mostCacheBytes = MOST_CACHE_BYTES }: CleanOptions,
): Promise<CleanedJobs> {
  const workspaces = isAsked || (await measureCaches(repository, env)) > mostCacheBytes;
  const { jobs, days } = listOldRecords(env);
  const pools = [homePath(env, "workspaces")];
  const before = workspaces ? await diskUsage([...jobs, ...days, ...pools], env) : 0;
  removeOldRecords(env);
  const { removed } = workspaces ? await removeIdleWorkspaces(repository, { env }) : { removed: 0 };
  removeOldPools(env);
  removeOldScratchFolders();
  await removeUnusedContents(repository);
  const freedBytes = workspaces ? Math.max(0, before - (await diskUsage(pools, env))) : 0;
  return { jobs: jobs.length, workspaces: removed, freedBytes, ...(await removeMergedRefs(repository, env)) };
}

/** For a user who only ever dispatches. It never fails a job. */
export function cleanJobsDaily(repository: Repository, env: NodeJS.ProcessEnv): Promise<void> {
  const mark = join(repository.commonDir, SHARED_FOLDER, SHARED_ENTRIES.cleanedJobs);
  return onceADay(mark, () => cleanJobs(repository, { env, workspaces: false }));
}

async function removeMergedRefs(
  repository: Repository,
  env: NodeJS.ProcessEnv,
): Promise<Pick<CleanedJobs, "removedRefs" | "keptRefs">> {
  const sorted = { removedRefs: [] as string[], keptRefs: [] as string[] };
  const refs = await listRefs(repository, BRANCHES + JOB_BRANCH_PREFIX, RESCUED_REFS);
  if (refs.size === 0) return sorted;
  const [branch, worktrees] = await Promise.all([defaultBranch(repository), listWorktrees(repository)]);
  const tips = await listBranchTips(repository, branch);
  for (const [ref, commit] of refs) {
    const isInUse =
      worktrees.some((worktree) => BRANCHES + worktree.branch === ref) ||
      readUnfinished(env, ref.slice(ref.lastIndexOf("/") + 1))?.outcome === "running";
    (!isInUse && (await isContained(repository, commit, tips)) ? sorted.removedRefs : sorted.keptRefs).push(ref);
  }
  await deleteRefs(repository, sorted.removedRefs);
  return sorted;
}
