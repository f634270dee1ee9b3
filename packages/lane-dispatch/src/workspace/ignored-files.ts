// No commit takes what git ignores, and the tree will be reused. Nothing tells a writer's work from a tool's output for
// sure, so all that is small is kept, and a guess decides only what the user is told about.
import { chmodSync, closeSync, existsSync, lstatSync, openSync, readdirSync, readSync } from "node:fs";
import { join, posix } from "node:path";
import { debugLog, listSome } from "@lane-stack/host";
import { HOME_ENTRIES, isNamedAsOutput } from "@lane-stack/host/layout";
import { keepFiles } from "./left-out.js";
import { isManifest } from "./manifests.js";
import type { Slot } from "./slot.js";
import { fromBytes } from "./tracked-files.js";
import type { IgnoredFiles } from "./types.js";

/** A file or folder that an ignore rule matches. */
interface Ignored {
  root: string;
  files: string[];
  bytes: number;
  isWork: boolean;
}

/** An ignored folder with more entries than this was filled by a tool, and is not read to its end. */
const MOST_FOLDER_ENTRIES = 200;
const MOST_KEPT_FILES = 500;
const MOST_KEPT_BYTES = 8 * 2 ** 20;
const MOST_NAMED = 10;
const SNIFFED_BYTES = 8000;

/**
 * Keeps a writer's ignored files in its job's folder, with which they are pruned, and returns those that look like work.
 * `roots` are as git printed them. `isOwn` rules out what was provided or is committed.
 */
export function keepIgnored(
  slot: Slot,
  job: string,
  roots: readonly string[],
  isOwn: (path: string) => boolean,
): IgnoredFiles | undefined {
  const jobFolder = join(slot.laneHome, HOME_ENTRIES.jobs, job);
  if (roots.length === 0 || !existsSync(jobFolder)) return undefined;
  const found = roots.flatMap((root) => examine(slot, root, isOwn) ?? []);
  const result: IgnoredFiles = { paths: [], unkept: [], folder: join(jobFolder, "ignored") };
  let [count, size] = [0, 0];
  for (const { root, files, bytes, isWork } of found.sort((a, b) => +b.isWork - +a.isWork || a.bytes - b.bytes)) {
    const fits = count + files.length <= MOST_KEPT_FILES && size + bytes <= MOST_KEPT_BYTES;
    if (fits) [count, size] = [count + files.length, size + bytes];
    const isKept = fits && tryToKeep(slot, result.folder, files);
    if (!isWork || result.paths.length === MOST_KEPT_FILES) continue;
    const name = fromBytes(files.length === 1 ? (files[0] ?? root) : root);
    result.paths.push(name);
    if (!isKept) result.unkept.push(name);
  }
  return result.paths.length > 0 ? result : undefined;
}

/** Without `folder`, it does not say where they are, for a reader who cannot look there. */
export function describeIgnored({
  paths,
  unkept = [],
  folder,
}: Pick<IgnoredFiles, "paths"> & Partial<IgnoredFiles>): string {
  const lacking = `Not committed, since git ignores it: ${listSome(paths, MOST_NAMED)}.`;
  if (!folder) return lacking;
  const kept = unkept.length < paths.length ? ` Kept in ${folder}` : "";
  return lacking + (unkept.length > 0 ? ` No room to keep ${listSome(unkept, MOST_NAMED)}.` : "") + kept;
}

function examine(slot: Slot, root: string, isOwn: (path: string) => boolean): Ignored | undefined {
  const files = (listFiles(slot, root) ?? []).filter(isOwn);
  if (files.length === 0) return undefined;
  const bytes = files.reduce((total, path) => total + lstatSync(slot.at(path)).size, 0);
  return { root, files, bytes, isWork: !isUsualOutput(slot, root) && files.some((path) => mayBeText(slot.at(path))) };
}

/** The plain files at or below `root`. Undefined if there are too many. */
function listFiles(slot: Slot, root: string): string[] | undefined {
  if (!root.endsWith("/")) return lstatSync(slot.at(root), { throwIfNoEntry: false })?.isFile() ? [root] : [];
  const [folders, files] = [[root], [] as string[]];
  let seen = 0;
  for (const folder of folders) {
    const entries = readdirSync(slot.at(folder), { withFileTypes: true, encoding: "latin1" });
    if ((seen += entries.length) > MOST_FOLDER_ENTRIES) return undefined;
    for (const entry of entries) {
      if (entry.isDirectory()) folders.push(`${folder}${entry.name}/`);
      else if (entry.isFile()) files.push(folder + entry.name);
    }
  }
  return files;
}

/** A tool builds at the top of a project. Among sources, a folder such as `docs/build/` is ignored by accident. */
function isUsualOutput(slot: Slot, root: string): boolean {
  if (!isNamedAsOutput(root)) return false;
  const parent = posix.dirname(root);
  return !root.endsWith("/") || parent === "." || readdirSync(slot.at(parent), "latin1").some(isManifest);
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
