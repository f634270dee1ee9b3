// Where this machine keeps the readable content of a file that git stores as a pointer or encrypted.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { listFolder, removeTree } from "../files.js";
import { readGitConfig } from "../git/config.js";
import { git, tryGit } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { type FileEntry, listEntries } from "../git/trees.js";
import { SHARED_ENTRIES, SHARED_FOLDER } from "../layout/project.js";
import { isOld } from "../storage/pruning.js";
import { readFilesAt } from "../git/read-files.js";
import { findFilters } from "./rules.js";

/** A file of a commit that passes through `filter`, and the file on this machine that holds what it stands for. */
export interface FilteredContent extends FileEntry {
  filter: string;
  source: string;
}

const LFS_POINTER = /^version https:\/\/git-lfs\S+\n(?:ext-.*\n)*oid sha256:([0-9a-f]{64})\nsize \d+\n$/;
const MAX_POINTER_BYTES = 1024;

/**
 * The content that a Lane and its checks may see: LFS objects that the user has, and what Lanes themselves wrote.
 * Nothing is downloaded, and nothing that the user encrypted is decrypted.
 */
export async function findFilteredContents(repository: Repository, commit: string): Promise<FilteredContent[]> {
  const { root, commonDir } = repository;
  if (!existsSync(join(commonDir, "lfs")) && !existsSync(contentPath(repository, ""))) return [];
  const entries = await listEntries(root, commit);
  const filters = await findFilters(repository, commit, [...entries.keys()]);
  const filtered = [...filters].flatMap(([path, filter]) => {
    const entry = entries.get(path);
    return entry ? { ...entry, filter } : [];
  });
  const small = filtered.filter(({ size }) => size <= MAX_POINTER_BYTES).map(({ path }) => path);
  const [texts, { values }] = await Promise.all([readFilesAt(root, commit, small), readGitConfig(repository)]);
  const storage = values.get("lfs.storage");
  const objects = join(storage?.startsWith("/") ? storage : join(commonDir, storage ?? "lfs"), "objects");
  return filtered.flatMap((entry) => {
    const id = readPointer(texts.get(entry.path)?.toString() ?? "");
    const source = id ? join(objects, id.slice(0, 2), id.slice(2, 4), id) : contentPath(repository, entry.object);
    return existsSync(source) ? { ...entry, source } : [];
  });
}

/** Removes the old contents that are in no ref's own tree. Any other may yet be checked out, or merged. */
export async function removeUnusedContents(repository: Repository): Promise<void> {
  const old = listFolder(contentPath(repository, "")).filter((name) => isOld(contentPath(repository, name)));
  if (old.length === 0) return;
  const args = ["rev-list", "--objects", "--no-object-names", "--no-walk", "--missing=allow-any", "--all"];
  const used = new Set((await git(repository.root, args)).split("\n"));
  for (const name of old) if (!used.has(name)) removeTree(contentPath(repository, name));
}

/** Holds the content of a blob that we had the user's filter make. */
export function contentPath({ commonDir }: Repository, object: string): string {
  return join(commonDir, SHARED_FOLDER, SHARED_ENTRIES.filtered, object);
}

/** The id of the LFS object, if the text is a pointer to one. */
export function readPointer(text: string): string | undefined {
  return LFS_POINTER.exec(text)?.[1];
}

/** The start of a blob, one character for each byte. */
export async function readBlobStart({ root }: Repository, object: string, maxBytes = 2 ** 20): Promise<string> {
  return (await tryGit(root, ["cat-file", "blob", object], { encoding: "latin1", maxBytes })).stdout;
}
