// An Actions job's machine goes with the job. So work that reached no pull request is kept on GitHub, under a ref that
// is no branch: it starts no workflow, no clone fetches it, and nothing can merge it.
import { changedFiles, resolveTree, undoPaths } from "@lane-stack/host";
import { keptWorkRef } from "@lane-stack/host/layout";
import { asLanes, type Remote } from "../api/remote.js";
import { fetchCommits, pushRef } from "../api/transfer.js";
import { WORKFLOWS } from "../contract/names.js";
import { readMergeBase } from "../decision/history.js";
import type { Lease } from "../state/shared-state.js";

/**
 * Keeps `work` for the issues' next writer, in place of what the lease went on from, and resolves with the commit that
 * GitHub took, if it took one. With no `work`, it only removes the earlier commit.
 */
export async function keepWork(
  remote: Remote,
  lease: Lease,
  work?: { commit: string; base: string },
): Promise<string | undefined> {
  const earlier = lease.kept?.commit;
  const kept = work && (work.commit === earlier ? earlier : await pushKeptWork(remote, lease, work));
  if (earlier && earlier !== kept && (kept || !work)) await pushRef(asLanes(remote), "", keptWorkRef(earlier));
  return kept;
}

/** GitHub refuses a change to a workflow, so the rest goes without it. A pull request's may be the owner's, and must stay. */
async function pushKeptWork(
  remote: Remote,
  { pull }: Lease,
  { commit, base: tip }: { commit: string; base: string },
): Promise<string | undefined> {
  const { repository } = remote;
  const base = await readMergeBase(repository, tip, commit);
  const changes = pull ? [] : await changedFiles(repository, base, commit);
  const paths = changes.map(({ path }) => path).filter((path) => path.startsWith(`${WORKFLOWS}/`));
  const kept = paths.length > 0 ? await undoPaths(repository, { base, commit, paths }) : commit;
  const rejection = await pushRef(asLanes(remote), kept, keptWorkRef(kept));
  return rejection === undefined ? kept : undefined;
}

/** What an earlier job left, unless the pull request has moved since or someone has removed it. */
export async function fetchKeptWork(
  remote: Remote,
  { kept, pull }: Lease,
  tip: string,
): Promise<{ base: string; commit: string; tree: string } | undefined> {
  if (!kept || kept.head !== pull?.head) return undefined;
  const { repository } = remote;
  const { commit } = kept;
  try {
    await fetchCommits(remote, { kept: commit });
  } catch (error) {
    if (/not our ref|unadvertised object/.test((error as Error).message)) return undefined;
    throw error;
  }
  return { commit, base: await readMergeBase(repository, tip, commit), tree: await resolveTree(repository, commit) };
}
