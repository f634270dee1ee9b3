import { applyFilters, changedFiles, listSome, resolveCommit, undoPaths } from "@lane-stack/host";
import { acquireWorkspace, type Workspace } from "@lane-stack/lane-dispatch";
import type { LeasedJob } from "./execute.js";
import type { LeaseOutcome } from "./outcome.js";

const LISTED_PATHS = 8;

/**
 * No judge has passed unfinished work, and whoever reads the repository can read what leaves a runner. So each file that
 * holds a secret, or that a git filter should have stored, is put back first.
 */
export async function dropLeaks(
  { gate: { repository, env }, item, config }: Pick<LeasedJob, "gate" | "item" | "config">,
  outcome: LeaseOutcome,
): Promise<LeaseOutcome> {
  if (outcome.result === "written" || outcome.result === "reviewed" || !outcome.commit) return outcome;
  const { copy } = item.rules.policy;
  const base = await resolveCommit(repository, `${outcome.commit}^`);
  const workspace = await acquireWorkspace(repository, { env, config });
  try {
    const paths = await listLeaks(workspace, { copy, base, commit: outcome.commit });
    if (paths.length === 0) return outcome;
    const commit = await undoPaths(repository, { base, commit: outcome.commit, paths });
    // A file whose very name is a secret was listed under a masked one, and is still there.
    const isClean = (await listLeaks(workspace, { copy, base, commit })).length === 0;
    const lost = isClean ? listSome(paths, LISTED_PATHS) : "all of its work";
    const reason = `${outcome.reason}\nWhat must not be published was not kept: ${lost}.`;
    return { ...outcome, commit: isClean ? commit : undefined, reason };
  } finally {
    await workspace.release();
  }
}

async function listLeaks(
  workspace: Workspace,
  { copy, base, commit }: { copy: readonly string[]; base: string; commit: string },
): Promise<string[]> {
  const changes = await changedFiles(workspace.repository, base, commit);
  const [{ unfiltered, converted, loosened, inLfs }, secrets] = await Promise.all([
    applyFilters(workspace.repository, base, commit, changes),
    workspace.findSecrets({ copy, base, commit, changes }),
  ]);
  const named = [...secrets, ...unfiltered].map(({ path }) => path);
  return [...new Set([...named, ...converted, ...loosened, ...inLfs])];
}
