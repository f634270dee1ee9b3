import { commitTree, RefusalError, type Repository, splitNul, tryGit } from "@lane-stack/lane-dispatch/system";
import type { Work } from "./progress.js";

export type Applied = { ok: true; work: Work } | { ok: false; conflicts: string[] };

/** Replays just a task's own change on another commit, as a cherry-pick would, with no working tree. */
export async function applyWork(repository: Repository, work: Work, onto: string, message: string): Promise<Applied> {
  if (work.base === onto) return { ok: true, work };
  // Before 2.40 git takes no merge base. A stand-in for `onto` whose only parent is the work's base forces that one.
  const standIn = await commitTree(repository, { tree: `${onto}^{tree}`, parents: [work.base], message });
  const args = ["merge-tree", "--write-tree", "--name-only", "--no-messages", "-z", standIn, work.commit];
  const merged = await tryGit(repository.root, args);
  const [tree, ...conflicts] = splitNul(merged.stdout);
  if (tree === undefined || merged.exitCode > 1) {
    throw new RefusalError(`git merge-tree failed: ${merged.stderr.trim()}\nMerging needs git 2.38 or later.`);
  }
  if (merged.exitCode === 1) return { ok: false, conflicts };
  return {
    ok: true,
    work: { base: onto, tree, commit: await commitTree(repository, { tree, parents: [onto], message }) },
  };
}
