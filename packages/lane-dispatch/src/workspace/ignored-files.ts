// No commit takes what git ignores, and the tree will be reused. Nothing tells a writer's work from a tool's output for
// sure, so all that is small is kept, and a guess decides only what the user is told about.
import { chmodSync, closeSync, existsSync, lstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join } from "node:path";
import { debugLog, listSome } from "@lane-stack/host";
import { HOME_ENTRIES } from "@lane-stack/host/layout";
import { isOwnFile, keepFiles } from "./left-out.js";
import { isCompiled, isRemade, isUsualOutput } from "./tool-output.js";
import { isCopy, isUnchanged, type Provided } from "./provided.js";
import type { Slot } from "./slot.js";
import { fromBytes } from "./tracked-files.js";
import type { IgnoredFiles } from "./types.js";

/** A file or folder that an ignore rule matches. */
interface Ignored {
  root: string;
  files: string[];
  bytes: number;
  isWork: boolean;
  /** `files` is only the start of a folder that is too large to keep. */
  isCut: boolean;
}

interface Origins {
  provided: Provided | undefined;
  committed: ReadonlySet<string>;
}

/** A folder with more files than this, if a tool filled it, is not worth keeping. */
const MOST_OUTPUT_FILES = 200;
/** With more folders below it, an ignored folder is not read to its end. */
const MOST_FOLDERS = 2000;
const MOST_KEPT_FILES = 500;
const MOST_KEPT_BYTES = 8 * 2 ** 20;
const MOST_NAMED = 10;
const SNIFFED_BYTES = 8000;

/**
 * Keeps a writer's ignored files in its job's folder, with which they are pruned, and returns those that look like work.
 * `roots` are as git printed them. `committed` has the new files that the commit takes.
 */
export function keepIgnored(
  slot: Slot,
  job: string,
  roots: readonly string[],
  { provided, committed }: Origins,
): IgnoredFiles | undefined {
  const jobFolder = join(slot.laneHome, HOME_ENTRIES.jobs, job);
  if (roots.length === 0 || !existsSync(jobFolder)) return undefined;
  const found = roots.flatMap((root) => examine(slot, root, { provided, committed }) ?? []);
  const result: IgnoredFiles = { paths: [], unkept: [], folder: join(jobFolder, "ignored") };
  let [count, size] = [0, 0];
  for (const { root, files, bytes, isWork, isCut } of found.sort(
    (a, b) => +b.isWork - +a.isWork || a.bytes - b.bytes,
  )) {
    const fits = !isCut && count + files.length <= MOST_KEPT_FILES && size + bytes <= MOST_KEPT_BYTES;
    if (fits) [count, size] = [count + files.length, size + bytes];
    const isKept = fits && tryToKeep(slot, result.folder, files);
    if (!isWork || result.paths.length === MOST_KEPT_FILES) continue;
    const name = fromBytes(files.length === 1 ? (files[0] ?? root) : root);
    result.paths.push(name);
    if (!isKept) result.unkept.push(name);
    if (files.some((path) => isCopy(provided, path))) (result.copies ??= []).push(name);
  }
  return result.paths.length > 0 ? result : undefined;
}

/** Without `folder`, it does not say where they are, for a reader who cannot look there. */
export function describeIgnored({
  paths,
  unkept = [],
  copies = [],
  folder,
}: Pick<IgnoredFiles, "paths"> & Partial<IgnoredFiles>): string {
  const edited = ` Only a copy was edited of your ${listSome(copies, MOST_NAMED)}, so compare before you replace yours.`;
  const lacking = `Not committed, since git ignores it: ${listSome(paths, MOST_NAMED)}.${copies.length > 0 ? edited : ""}`;
  if (!folder) return lacking;
  const kept = unkept.length < paths.length ? ` Kept in ${folder}` : "";
  return lacking + (unkept.length > 0 ? ` No room to keep ${listSome(unkept, MOST_NAMED)}.` : "") + kept;
}

function examine(slot: Slot, root: string, { provided, committed }: Origins): Ignored | undefined {
  const isOutput = isUsualOutput(slot, root);
  const isOwn = (path: string): boolean => !committed.has(path) && !isUnchanged(slot, provided, path);
  const holdsCopies = provided?.copied.some((copy) => `${copy}/`.startsWith(root) || root.startsWith(`${copy}/`));
  const isFilledByTool = isOutput || (!holdsCopies && provided?.stamps.has(root.replace(/\/$/, "")));
  // A large install is not read to its end, while the user's own folder is searched for edits.
  const listed = isFilledByTool
    ? listFiles(slot, root, MOST_OUTPUT_FILES)
    : listFiles(slot, root, MOST_KEPT_FILES, isOwn);
  if (isFilledByTool && listed.isCut) return undefined;
  const files = listed.files.filter(isOwn);
  if (files.length === 0) return undefined;
  const bytes = files.reduce((total, path) => total + lstatSync(slot.at(path)).size, 0);
  const isWork = !isOutput && (files.some((path) => isCopy(provided, path)) || looksLikeWork(slot, files));
  return isWork || files.length <= MOST_OUTPUT_FILES ? { root, files, bytes, isWork, isCut: listed.isCut } : undefined;
}

/** A few texts are always worth a line. Binary files and large folders are often what every run of the tests makes. */
function looksLikeWork(slot: Slot, files: readonly string[]): boolean {
  if (files.length <= MOST_OUTPUT_FILES && files.some((path) => mayBeText(slot.at(path)))) return true;
  return !isRemade(slot, files) && files.some((path) => mayBeText(slot.at(path)) || !isCompiled(slot, path));
}

/** The plain files at or below `root` that count. It stops at one more than `most`. */
function listFiles(
  slot: Slot,
  root: string,
  most: number,
  counts: (path: string) => boolean = () => true,
): { files: string[]; isCut: boolean } {
  if (!root.endsWith("/")) return { files: isOwnFile(slot.at(root)) ? [root] : [], isCut: false };
  const [folders, files] = [[root], [] as string[]];
  for (const folder of folders) {
    for (const entry of readdirSync(slot.at(folder), { withFileTypes: true, encoding: "latin1" })) {
      const path = folder + entry.name;
      if (entry.isDirectory()) folders.push(`${path}/`);
      else if (entry.isFile() && counts(path)) files.push(path);
      if (files.length > most || folders.length > MOST_FOLDERS) return { files, isCut: true };
    }
  }
  return { files, isCut: false };
}

/** Git's own test: text has no zero byte near its start. */
function mayBeText(place: Buffer): boolean {
  const { mode } = lstatSync(place);
  if (!(mode & 0o400)) chmodSync(place, mode | 0o400);
  const [file, start] = [openSync(place, "r"), Buffer.alloc(SNIFFED_BYTES)];
  try {
    return !start.subarray(0, readSync(file, start)).includes(0);
  } finally {
    closeSync(file);
  }
}

/** These files must never stop a job, not even on a full disk. */
function tryToKeep(slot: Slot, folder: string, files: readonly string[]): boolean {
  try {
    keepFiles(slot, folder, files);
    return true;
  } catch (error) {
    debugLog("ignored files not kept", { error: String(error) });
    return false;
  }
}
