import { commitTree, isAncestor, mergeTrees } from "@lane-stack/host";
import { signCommit } from "@lane-stack/host/committing";
import { readRepositoryStatus } from "./read-repository.js";
import type { Remote } from "./remote.js";
import { fetchCommits, pushBranch } from "./transfer.js";

/**
 * Pushes a lane's commit. If the default branch has changed a workflow since the lane began, GitHub may take the older
 * copy for a change of the lane's, and refuse it. The default branch is then merged in, and the result is pushed.
 */
export async function pushWithNewWorkflows(
  gate: Remote,
  lanesApp: Remote,
  { commit, branch, expected }: { commit: string; branch: string; expected?: string },
): Promise<{ commit: string; rejection?: string }> {
  const { repository } = gate;
  const rejection = await pushBranch(lanesApp, commit, branch, expected);
  if (!rejection || !/workflow/i.test(rejection)) return { commit, rejection };
  const { base, branch: main } = await readRepositoryStatus(gate.client);
  await fetchCommits(gate, { base });
  const merged = (await isAncestor(repository, base, commit)) ? undefined : await mergeTrees(repository, commit, base);
  if (!merged?.isClean) return { commit, rejection };
  const merge = await commitTree(repository, {
    tree: merged.tree,
    parents: [commit, base],
    message: `Merge ${main}`,
  });
  const updated = await signCommit(repository, merge, gate);
  return { commit: updated, rejection: await pushBranch(lanesApp, updated, branch, expected) };
}
