import { rmSync } from "node:fs";
import { join } from "node:path";
import { makeScratchFolder } from "../storage/scratch.js";
import { commitTree } from "./commits.js";
import { git, splitNul } from "./git.js";
import type { Repository } from "./repository.js";
import { resolveTree, writeBlob } from "./trees.js";

export interface Restoration {
  base: string;
  commit: string;
  /** These become as `base` has them, which may be absent. */
  paths: readonly string[];
  /** These get new contents. A script with a `#!` line stays a program. */
  contents?: ReadonlyMap<string, string>;
}

/** A commit like `commit`, with some paths put back. It is made in git alone, so no link in the tree is followed. */
export async function restorePaths(
  repository: Repository,
  { base, commit, paths, contents }: Restoration,
): Promise<string> {
  const { root } = repository;
  const wanted = new Set(paths);
  // As latin1, a name that is not UTF-8 passes through unchanged. A mode of zeros removes its path.
  const differences = ["diff-tree", "-r", "-z", "--no-renames", "--ignore-submodules=none", commit, base];
  const fields = splitNul(await git(root, differences, { encoding: "latin1" }));
  const entries = fields.flatMap((header, index) => {
    const path = Buffer.from(fields[index + 1] ?? "", "latin1");
    if (index % 2 === 1 || !wanted.has(path.toString())) return [];
    const [, mode, , object] = header.split(" ");
    return Buffer.concat([Buffer.from(`${mode} ${object}\t`), path, Buffer.of(0)]);
  });
  for (const [path, input] of contents ?? []) {
    const mode = input.startsWith("#!") ? "100755" : "100644";
    entries.push(Buffer.from(`${mode} ${await writeBlob(repository, input)}\t${path}\0`));
  }
  const tree = await editTree(repository, commit, Buffer.concat(entries));
  return commitTree(repository, { tree, parents: [commit], message: "Put back the base's files" });
}

/** The same as one commit on `base`, so that no history holds what was put back. */
export async function undoPaths(repository: Repository, restoration: Restoration): Promise<string> {
  const tree = await resolveTree(repository, await restorePaths(repository, restoration));
  return commitTree(repository, { tree, parents: [restoration.base], message: "Keep part of the work" });
}

/** The commit's tree with these files written, or deleted where the content is undefined. */
export async function editFiles(
  repository: Repository,
  commit: string,
  files: ReadonlyArray<{ path: string; content: Buffer | undefined }>,
): Promise<string> {
  let input = "";
  for (const { path, content } of files)
    input += `${content ? `100644 ${await writeBlob(repository, content)}` : `0 ${commit}`}\t${path}\0`;
  return editTree(repository, commit, Buffer.from(input));
}

/** The tree of a commit or tree, with `input` applied: entries as `git update-index -z --index-info` takes them. */
export async function editTree({ root }: Repository, commit: string, input: Buffer): Promise<string> {
  const folder = makeScratchFolder("index");
  try {
    const env = { GIT_INDEX_FILE: join(folder, "index") };
    await git(root, ["read-tree", "--no-sparse-checkout", commit], { env });
    await git(root, ["update-index", "--replace", "-z", "--index-info"], { env, input });
    return await git(root, ["write-tree"], { env });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
