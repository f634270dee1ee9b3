// An object store is a folder laid out like `.git/objects`. These functions fill one from the user's repository.
import { closeSync, linkSync, mkdirSync, openSync, readSync, rmdirSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  git,
  GitError,
  type GitOptions,
  hasCode,
  listFolder,
  removeTree,
  type Repository,
  tryGit,
} from "@lane-stack/host";

/** Git follows the true history, fetches nothing for a partial clone, and has time for a very large one. */
export const WALK: GitOptions = { env: { GIT_NO_REPLACE_OBJECTS: "1" }, timeoutMs: 30 * 60_000 };
export const LIST_OBJECTS = ["rev-list", "--objects", "--no-object-names", "--missing=allow-any", "--ignore-missing"];

/** More loose objects than this take longer to link than to pack. */
const MOST_LINKS = 500;
const LONGEST_ID_LINE = 65;
/** A pack this large is worth a second walk through history, to save copying it. */
const LARGE_PACK_BYTES = 32 * 2 ** 20;
/** Where a pack's index says how many objects it holds. */
const COUNT_OFFSET = 8 + 255 * 4;

/** Adds just these objects. */
export async function addObjects(repository: Repository, store: string, ids: readonly string[]): Promise<void> {
  const isLinked = ids.length <= MOST_LINKS && ids.every((id) => linkFile(repository, store, loosePath(id)));
  if (!isLinked) await pack(repository, store, [], ids);
}

/** Leaves just these objects in the store. Most are there already when a card follows the one that it depends on. */
export async function replaceObjects(repository: Repository, store: string, ids: readonly string[]): Promise<void> {
  const lacking = new Set(ids);
  for (const folder of listFolder(store)) {
    if (folder === "info") continue;
    const names = listFolder(join(store, folder));
    const unwanted = names.filter((name) => !lacking.delete(folder + name));
    for (const name of unwanted) removeTree(join(store, folder, name));
    if (unwanted.length === names.length) rmdirSync(join(store, folder));
  }
  await addObjects(repository, store, [...lacking]);
}

/** Adds all that these revisions reach. One that starts with `^` is in the store already. */
export async function addHistory(repository: Repository, store: string, revisions: readonly string[]): Promise<void> {
  const args = [...LIST_OBJECTS, "--stdin"];
  const options = { ...WALK, input: asLines(revisions), maxBytes: MOST_LINKS * LONGEST_ID_LINE };
  const listed = await tryGit(repository.root, args, options);
  if (listed.exitCode !== 0) throw new GitError(args, listed);
  if (listed.truncated) await pack(repository, store, ["--revs"], revisions);
  else await addObjects(repository, store, listed.stdout.split("\n").filter(Boolean));
}

/**
 * Fills an empty store with all that `tips` reach, by a link to the repository's largest pack and a copy of the rest.
 * False, with the store still empty, if that pack is small, is on another disk, or holds anything else.
 */
export async function addHistoryByLink(
  repository: Repository,
  store: string,
  tips: readonly string[],
): Promise<boolean> {
  const large = findLargePack(repository);
  if (!large) return false;
  if (["pack", "idx"].every((type) => linkFile(repository, store, `pack/${large}.${type}`))) {
    const [reached, rest] = await Promise.all([
      git(repository.root, [...LIST_OBJECTS, "--count", "--stdin"], { ...WALK, input: asLines(tips) }),
      pack(repository, store, ["--revs", `--keep-pack=${large}.pack`], tips),
    ]);
    const held = [large, ...(rest ? [`pack-${rest}`] : [])].map((name) => countObjects(store, name));
    if (held.reduce((sum, count) => sum + count) === Number(reached)) return true;
  }
  rmSync(join(store, "pack"), { recursive: true, force: true });
  return false;
}

export function asLines(items: readonly string[]): string {
  return items.map((item) => `${item}\n`).join("");
}

/** Copies objects as they are stored, with no search for better deltas. Resolves with the new pack's id, if any. */
function pack(repository: Repository, store: string, flags: string[], input: readonly string[]): Promise<string> {
  const args = ["pack-objects", "-q", "--window=0", "--delta-base-offset", "--non-empty", "--missing=allow-any"];
  // Git drafts a pack in its object directory, and cannot move it to another disk.
  const places = {
    GIT_OBJECT_DIRECTORY: store,
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(join(repository.commonDir, "objects")),
  };
  mkdirSync(join(store, "pack"), { recursive: true });
  return git(repository.root, ["-c", "pack.packSizeLimit=0", ...args, ...flags, join(store, "pack/pack")], {
    ...WALK,
    env: { ...WALK.env, ...places },
    input: asLines(input),
  });
}

/** False if the repository has no such file, or it cannot be linked. */
function linkFile({ commonDir }: Repository, store: string, path: string): boolean {
  mkdirSync(dirname(join(store, path)), { recursive: true });
  try {
    linkSync(join(commonDir, "objects", path), join(store, path));
    return true;
  } catch (error) {
    return hasCode(error, "EEXIST");
  }
}

function loosePath(id: string): string {
  return `${id.slice(0, 2)}/${id.slice(2)}`;
}

function findLargePack({ commonDir }: Repository): string | undefined {
  const folder = join(commonDir, "objects/pack");
  const packs = listFolder(folder)
    .filter((name) => name.endsWith(".pack"))
    .map((name) => ({ name, bytes: statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0 }));
  const [largest] = packs.sort((a, b) => b.bytes - a.bytes);
  return largest && largest.bytes >= LARGE_PACK_BYTES ? basename(largest.name, ".pack") : undefined;
}

function countObjects(store: string, packName: string): number {
  const descriptor = openSync(join(store, "pack", `${packName}.idx`), "r");
  const count = Buffer.alloc(4);
  readSync(descriptor, count, 0, count.length, COUNT_OFFSET);
  closeSync(descriptor);
  return count.readUInt32BE();
}
