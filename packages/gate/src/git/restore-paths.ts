import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { commitTree, git, type Repository, splitNul } from "@lane-stack/lane-dispatch/system";

export interface Restoration {
  base: string;
  commit: string;
  /** These become as `base` has them, which may be absent. */
  paths: readonly string[];
  /** These get new contents. */
  contents?: ReadonlyMap<string, string>;
}

/** A commit like `commit`, with some paths put back. It is made in git alone, so no link in the tree is followed. */
export async function restorePaths(
  repository: Repository,
  { base, commit, paths, contents }: Restoration,
): Promise<string> {
  const { root } = repository;
  const wanted = new Set(paths);
  const removals = paths.map((path) => `0 ${"0".repeat(commit.length)}\t${path}`);
  const entries = splitNul(await git(root, ["ls-tree", "-r", "-z", base])).filter((entry) =>
    wanted.has(entry.slice(entry.indexOf("\t") + 1)),
  );
  for (const [path, input] of contents ?? []) {
    entries.push(`100644 ${await git(root, ["hash-object", "-w", "--stdin"], { input })}\t${path}`);
  }
  const folder = await mkdtemp(join(tmpdir(), "lane-index-"));
  try {
    const env = { GIT_INDEX_FILE: join(folder, "index") };
    const input = [...removals, ...entries].map((entry) => `${entry}\0`).join("");
    await git(root, ["read-tree", "--no-sparse-checkout", commit], { env });
    await git(root, ["update-index", "--replace", "-z", "--index-info"], { env, input });
    const tree = await git(root, ["write-tree"], { env });
    return await commitTree(repository, { tree, parents: [commit], message: "Put back the base's files" });
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
