// A workspace runs none of the user's git filters, since one could start a script that the writer changed. They run
// here instead: outside the sandbox, from the user's own checkout, with the writer's file as their input.
import { existsSync, mkdirSync, mkdtempSync, renameSync } from "node:fs";
import { join } from "node:path";
import { removeTree } from "../files.js";
import { type Change, changedFiles } from "../git/commits.js";
import type { Repository } from "../git/repository.js";
import { editTree } from "../git/restore-paths.js";
import { type FileEntry, listEntries } from "../git/trees.js";
import { runProgram } from "../process/run-program.js";
import { contentPath, readBlobStart, readPointer } from "./contents.js";
import { type Driver, inheritRules, readDrivers } from "./known-rules.js";
import { findFilters, findLoosenedRules, listWrittenFiles } from "./rules.js";

export interface FilteredTree {
  /** Each changed file is in it as the user's git would store it, but for those in `unfiltered`. */
  tree: string;
  /** The files that had to be stored otherwise. */
  converted: string[];
  /** The files that could not be, and so must reach no branch. Each `reason` follows the path in a sentence. */
  unfiltered: Array<{ path: string; reason: string; isWritersFault: boolean }>;
  /** The files that lose a filter, and the rules files that loosen one. */
  loosened: string[];
  /** The files whose content is new, and in Git LFS. */
  inLfs: string[];
}

type Stored = { object: string; isInLfs?: boolean } | { reason: string; isWritersFault: boolean };

/** Where one of these is not set up, as in a locked checkout, git would commit plain text without a word. */
const HIDES_CONTENT = /lfs|crypt|secret|sops|vault|strongbox|gpg|seal|annex|\bage\b/i;
const GIT_CRYPT_MARK = "\0GITCRYPT";
/** The mark and a nonce, which differs for each content. */
const GIT_CRYPT_HEADER_BYTES = 22;
const FILTER_TIMEOUT_MS = 10 * 60_000;
const SAMPLE = { lines: 20, minLength: 4, maxLength: 32 };
const EDITED: Stored = {
  reason: "is stored encrypted or as a pointer, and was edited in that form, which would destroy it",
  isWritersFault: true,
};

/** Passes what `tree` changes since `base` through the user's filters. What has passed already stays as it is. */
export async function applyFilters(
  repository: Repository,
  base: string,
  tree: string,
  known?: readonly Change[],
): Promise<FilteredTree> {
  const changes = known ?? (await changedFiles(repository, base, tree));
  inheritRules(repository, base, tree, changes);
  const [filters, loosened] = await Promise.all([
    findFilters(repository, tree, listWrittenFiles(changes)),
    findLoosenedRules(repository, base, tree, changes),
  ]);
  const result: FilteredTree = { tree, converted: [], unfiltered: [], loosened, inLfs: [] };
  if (filters.size === 0) return result;

  const { root } = repository;
  const [drivers, before, after] = await Promise.all([
    readDrivers(repository),
    listEntries(root, base),
    listEntries(root, tree),
  ]);
  const oldFilters = await findFilters(repository, base, [...before.keys()]);
  const storedInBase = new Set([...oldFilters].map(([path, name]) => `${name} ${before.get(path)?.object}`));
  const entries: string[] = [];
  for (const [path, name] of filters) {
    const file = after.get(path);
    // A file that was only moved is in its stored form.
    if (!file || storedInBase.has(`${name} ${file.object}`) || existsSync(contentPath(repository, file.object)))
      continue;
    const old = oldFilters.has(path) ? before.get(path) : undefined;
    const stored = await storeFile(repository, { name, ...drivers.get(name) }, file, old);
    if ("reason" in stored) {
      result.unfiltered.push({ path, ...stored });
      continue;
    }
    if (stored.isInLfs) result.inLfs.push(path);
    if (stored.object === file.object) continue;
    result.converted.push(path);
    entries.push(`${file.mode} ${stored.object}\t${path}\0`);
  }
  if (entries.length > 0) result.tree = await editTree(repository, tree, Buffer.from(entries.join("")));
  return result;
}

async function storeFile(
  repository: Repository,
  { name, clean, smudge, process }: Driver & { name: string },
  file: FileEntry,
  old: FileEntry | undefined,
): Promise<Stored> {
  const written = await readBlobStart(repository, file.object);
  if (readPointer(written)) return { object: file.object, isInLfs: true };
  if (written.startsWith(GIT_CRYPT_MARK)) {
    const header = old && (await readBlobStart(repository, old.object, GIT_CRYPT_HEADER_BYTES));
    if (header?.startsWith(GIT_CRYPT_MARK) && written.startsWith(header)) return EDITED;
    if (!clean) return { object: file.object };
  }
  if (!clean) {
    if (!process && !HIDES_CONTENT.test(name)) return { object: file.object };
    const reason = `needs the git filter ${name}, which has no clean command here. Install or unlock it`;
    return { reason, isWritersFault: false };
  }

  mkdirSync(contentPath(repository, ""), { recursive: true, mode: 0o700 });
  const folder = mkdtempSync(contentPath(repository, "new-"));
  const run = (command: string | undefined, object: string, keeps?: boolean): Promise<string> =>
    runFilter(repository, command ?? "cat", { ...file, object }, folder, keeps);
  try {
    if (written.startsWith(GIT_CRYPT_MARK)) {
      // Ciphertext is whole if it comes out the same when it is decrypted and encrypted again.
      const again = await runFilter(repository, `${smudge ?? "cat"} | ${clean}`, file, folder);
      return again === file.object ? { object: again } : EDITED;
    }
    const object = await run(clean, file.object, true);
    const [stored, oldStored] = await Promise.all([
      readBlobStart(repository, object),
      old ? readBlobStart(repository, old.object) : "",
    ]);
    if (old && hidesAgain(oldStored, written, stored)) {
      // A file from before its rule is plain text in git, and a smudge command leaves that as it is.
      const wasHidden =
        readPointer(oldStored) ?? (await run(smudge, old.object).catch(() => old.object)) !== old.object;
      if (wasHidden) return EDITED;
    }
    if (readPointer(stored)) return { object, isInLfs: true };
    await run(smudge, object);
    renameSync(join(folder, "out"), contentPath(repository, object));
    return { object };
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    return { reason: `did not pass the git filter ${name}: ${error.message}`, isWritersFault: false };
  } finally {
    removeTree(folder);
  }
}

/** Whether the writer kept pieces of what git had stored, all of which the filter would now convert a second time. */
function hidesAgain(oldStored: string, written: string, stored: string): boolean {
  const kept = oldStored
    .split("\n", SAMPLE.lines)
    .map((line) => line.slice(0, SAMPLE.maxLength))
    .filter((piece) => piece.length >= SAMPLE.minLength && written.includes(piece));
  const pointer = readPointer(oldStored);
  if (pointer) return written.includes(`oid sha256:${pointer}`);
  return kept.length > 0 && !kept.some((piece) => stored.includes(piece));
}

class FilterError extends Error {}

/** Resolves with the id of the output, which it leaves in `folder`. Git itself would ignore a filter that fails. */
async function runFilter(
  { root }: Repository,
  command: string,
  { path, object }: FileEntry,
  folder: string,
  keeps = false,
): Promise<string> {
  const script = `git cat-file blob "$1" >"$2/in" && sh -c "$3" sh "$4" <"$2/in" >"$2/out" &&
    git hash-object ${keeps ? "-w" : ""} --no-filters "$2/out"`;
  const withPath = command.replace(/%[%f]/g, (sign) => (sign === "%f" ? '"$1"' : "%"));
  const options = { cwd: root, env: process.env, timeoutMs: FILTER_TIMEOUT_MS };
  const { ok, stdout, failure } = await runProgram("sh", ["-c", script, "sh", object, folder, withPath, path], options);
  if (!ok) throw new FilterError(failure.split("\n").at(-1));
  return stdout;
}
