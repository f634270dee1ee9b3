// An Actions job's machine goes with the job. So work that reached no pull request is kept on GitHub, under a ref that
// is no branch: it starts no workflow, no clone fetches it, and nothing can merge it.
import { applyFilters, resolveTree } from "@lane-stack/host";
import { keptWorkRef } from "@lane-stack/host/layout";
import { asLanes, type Remote } from "../api/remote.js";
import { fetchCommits, pushRef } from "../api/transfer.js";
import { readMergeBase } from "../decision/history.js";
import type { Lease } from "../state/shared-state.js";

/**
 * Keeps `work` for the issues' next writer, in place of what the lease went on from. With none, it only removes that.
 * False if GitHub must not have the work or refuses it, as it does a change to a workflow.
 */
export async function keepWork(
  remote: Remote,
  lease: Lease,
  work?: { commit: string; base: string },
): Promise<boolean> {
  const { repository } = remote;
  const earlier = lease.kept?.commit;
  if (work && work.commit !== earlier) {
    const base = await readMergeBase(repository, work.base, work.commit);
    const { unfiltered } = await applyFilters(repository, base, work.commit);
    if (unfiltered.length > 0 || (await pushRef(asLanes(remote), work.commit, keptWorkRef(work.commit)))) return false;
  }
  if (earlier && earlier !== work?.commit) await pushRef(asLanes(remote), "", keptWorkRef(earlier));
  return true;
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
