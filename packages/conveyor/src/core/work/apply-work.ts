import { applyFilters, commitTree, mayFilterMerge, mergeTrees, type Repository } from "@lane-stack/host";
import type { Work } from "./progress.js";

export type Applied = { ok: true; work: Work } | { ok: false; conflicts: string[] };

/** Replays just a task's own change on another commit, as a cherry-pick would, with no working tree. */
export async function applyWork(repository: Repository, work: Work, onto: string, message: string): Promise<Applied> {
  if (work.base === onto) return { ok: true, work };
  const { tree: merged, isClean, conflicts } = await mergeTrees(repository, onto, work.commit, work.base);
  if (!isClean) return { ok: false, conflicts };
  // `onto` may have a filter rule that the work's base lacked.
  const { tree, unfiltered } = (await mayFilterMerge(repository, merged, [onto, work.commit]))
    ? await applyFilters(repository, onto, merged)
    : { tree: merged, unfiltered: [] };
  if (unfiltered.length > 0) return { ok: false, conflicts: unfiltered.map(({ path }) => path) };
  return {
    ok: true,
    work: { base: onto, tree, commit: await commitTree(repository, { tree, parents: [onto], message }) },
  };
}
