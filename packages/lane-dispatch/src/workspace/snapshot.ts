import { chmodSync, existsSync, lstatSync } from "node:fs";
import { join } from "node:path";
import { copyGitIndex, GitError, removeTree, splitNul, unlessMissing } from "@lane-stack/host";
import { keepIgnored } from "./ignored-files.js";
import { isOwnFile, keepLeftOut } from "./left-out.js";
import { changedPrivateIndex } from "./private-git.js";
import { isCopy, isProvided, type Provided } from "./provided.js";
import type { Slot } from "./slot.js";
import { findSubmoduleChanges } from "./submodules.js";
import type { Snapshot } from "./types.js";

const MOST_CHANGED_MB = 256;

/**
 * Stores the tree as it stands and resolves with its id. It works on a copy of our index, so the next checkout writes
 * every changed file anew from what was stored. `git add` is avoided because it runs git inside nested repositories.
 */
export async function writeTree(
  slot: Slot,
  provided: Provided | undefined,
  writer?: { job: string; since?: number },
): Promise<Pick<Snapshot, "tree" | "leftOut" | "ignored">> {
  const writingSince = writer?.since;
  slot.clearHazards();
  const [entries, forced, respelled] = await Promise.all([
    changes(slot, provided),
    addedByForce(slot),
    findRespelled(slot),
  ]);
  const paths = (...states: string[]): string[] =>
    entries.filter((entry) => states.includes(entry.charAt(1))).map((entry) => entry.slice(3));
  const added = new Set(
    [...paths("?"), ...forced, ...respelled.values()].filter((path) => !isProvided(slot, provided, path)),
  );
  const written = new Set([...paths("M", "T").filter((path) => !respelled.has(path)), ...added]);
  const tooLarge = dropLargest(slot, written);

  const env = { GIT_INDEX_FILE: join(slot.gitDir, "snapshot-index") };
  copyGitIndex(join(slot.gitDir, "index"), env.GIT_INDEX_FILE);
  const update = async (flags: string[], list: string[]): Promise<unknown> =>
    list.length > 0 && slot.git(["update-index", ...flags, "-z", "--stdin"], { env, input: `${list.join("\0")}\0` });
  await update(["--force-remove"], [...paths("D"), ...respelled.keys()]);
  await update(["--add", "--remove", "--replace"], [...written]);
  const tree = await slot.git(["write-tree"], { env });
  const inSubmodules =
    writingSince !== undefined && existsSync(slot.at(".gitmodules"))
      ? await findSubmoduleChanges(slot, tree, writingSince)
      : [];
  const leftOut = keepLeftOut(slot, {
    [`a commit takes ${MOST_CHANGED_MB} MB at most`]: tooLarge,
    "inside a submodule": inSubmodules,
  });
  // No commit takes a copied file, even one that git does not ignore.
  const uncommitted = [...paths("!"), ...paths("?").filter((path) => isCopy(provided, path))];
  const ignored = writer && keepIgnored(slot, writer.job, uncommitted, { provided, committed: added });
  const isPlain = writingSince !== undefined && !leftOut && respelled.size === 0;
  slot.snapshot = isPlain ? { tree, paths: [...paths("D"), ...written] } : undefined;
  return { tree, leftOut, ignored };
}

/** Takes the largest files out of `paths` until git can store the rest in good time, and makes those readable. */
function dropLargest(slot: Slot, paths: Set<string>): string[] {
  const files = [...paths].flatMap((path) => {
    const stats = unlessMissing(() => lstatSync(slot.at(path)));
    return stats?.isFile() ? [{ path, stats }] : [];
  });
  let bytes = 0;
  return files
    .sort((a, b) => a.stats.size - b.stats.size)
    .flatMap(({ path, stats: { size, mode } }) => {
      if (!(mode & 0o400)) chmodSync(slot.at(path), mode | 0o400);
      bytes += size;
      return bytes > MOST_CHANGED_MB * 2 ** 20 && paths.delete(path) ? path : [];
    });
}

/** On a disk that ignores case, git misses a rename of case alone. This maps each old path to its new spelling. */
async function findRespelled(slot: Slot): Promise<Map<string, string>> {
  if (!slot.ignoresCase()) return new Map();
  const list = async (...flags: string[]): Promise<string[]> =>
    splitNul(await slot.git(["-c", "core.ignoreCase=false", "ls-files", "-z", ...flags]));
  const fold = (path: string): string => Buffer.from(path, "latin1").toString().toLowerCase();
  const onDisk = new Map((await list("--others", "--exclude-standard")).map((path) => [fold(path), path]));
  const tracked = onDisk.size > 0 ? await list("--cached") : [];
  return new Map(tracked.flatMap((path) => (onDisk.has(fold(path)) ? [[path, onDisk.get(fold(path)) ?? path]] : [])));
}

/** A repository that the writer made or cloned counts as its files: a bare link to its commit would lose them. */
async function changes(slot: Slot, provided: Provided | undefined): Promise<string[]> {
  const args = ["status", "--porcelain", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=all"];
  // In this mode git names an ignored folder without reading it, so the listing takes no longer.
  const entries = splitNul(await slot.git([...args, "--ignored=matching"]));
  const isRepository = (entry: string): boolean => entry.endsWith("/") && !entry.startsWith("!");
  const nested = entries.filter((entry) => isRepository(entry) && !provided?.stamps.has(entry.slice(3, -1)));
  if (nested.length === 0) return entries.filter((entry) => !isRepository(entry));
  for (const entry of nested) {
    chmodSync(slot.at(entry.slice(3)), 0o755);
    removeTree(slot.at(`${entry.slice(3)}.git`));
  }
  return changes(slot, provided);
}

/** Ignored files that the writer added to git on purpose. Only names are read from its index. */
async function addedByForce(slot: Slot): Promise<string[]> {
  const index = changedPrivateIndex(slot);
  if (!index) return [];
  const args = ["ls-files", "-z", "--cached", "--ignored", "--exclude-standard"];
  // An index that the writer damaged names nothing.
  const listing = await slot.git(args, { env: { GIT_INDEX_FILE: index } }).catch((error: unknown) => {
    if (error instanceof GitError && error.exitCode !== undefined) return "";
    throw error;
  });
  return splitNul(listing).filter((path) => isOwnFile(slot.at(path)));
}
