// Worktrees run none of the user's git filters, such as Git LFS or git-crypt, but the user's checkout does.
import { filteredPaths, git, type Repository, tryGit } from "@lane-stack/lane-dispatch/system";
import type { Change } from "../scope/check-scope.js";

/** The files among `changes` that the user's git passes through a filter. */
export function filteredFiles(repository: Repository, changes: readonly Change[]): Promise<string[]> {
  const files = changes.filter(({ status, link, submodule }) => status !== "deleted" && !link && !submodule);
  return filteredPaths(
    repository,
    files.map(({ path }) => path),
  );
}

/** The changed files that the user's own git would have stored otherwise: encrypted, say, or as a pointer. */
export async function unfilteredFiles(
  repository: Repository,
  commit: string,
  changes: readonly Change[],
): Promise<string[]> {
  const { root } = repository;
  const unfiltered: string[] = [];
  for (const path of await filteredFiles(repository, changes)) {
    const stored = await git(root, ["rev-parse", `${commit}:${path}`]);
    const { stdout: input } = await tryGit(root, ["cat-file", "blob", stored], { encoding: "latin1" });
    const cleaned = await tryGit(root, ["hash-object", "--stdin", `--path=${path}`], { input, encoding: "latin1" });
    if (cleaned.stdout.trim() !== stored) unfiltered.push(path);
  }
  return unfiltered;
}
