// No name enters or leaves a folder without moving its change time, which no process can set back. So a note of those
// times, taken after a checkout, spares us reading every folder of a large tree again each time that something has run.
import { lstatSync, readdirSync, type Stats } from "node:fs";
import { readCache, removeTree, unlessMissing, writeState } from "@lane-stack/host";
import * as z from "zod/mini";

export interface Folder {
  inode: number;
  changedAt: number;
  folders: string[];
  /** Rule files, and all that is no file, folder or link. */
  suspects: string[];
}

/** A tree as a checkout left it. In its paths one character is one byte, so a name that is not UTF-8 stays whole. */
export interface FolderStamps {
  commit: string;
  /** The key of what was provided, if anything was. */
  provided?: string;
  folders: ReadonlyMap<string, Folder>;
  /** By the disk's clock. A folder that is as new as this could change again and keep its time. */
  takenAt: number;
}

const VERSION = 1;
const PATH_MAX = process.platform === "darwin" ? 1024 : 4096;
/** In a folder with a longer path, a file may have a name that no system call takes. */
export const LONGEST_FOLDER_BYTES = PATH_MAX - 257;
/** Git reads these files whole. */
const RULE_FILES = new Set([".gitignore", ".gitattributes", ".gitmodules"]);

const stampsSchema = z.object({
  commit: z.string(),
  provided: z.optional(z.string()),
  takenAt: z.number(),
  // There can be many thousands, so a plain test takes the place of a schema for each.
  folders: z.custom<Array<[string, Folder]>>((pairs) => Array.isArray(pairs) && pairs.every(isFolderEntry)),
});

/** A note that a power cut has damaged only costs time. */
export function readStamps(note: string): FolderStamps | undefined {
  const stored = readCache(note, VERSION, stampsSchema);
  return stored && { ...stored, folders: new Map(stored.folders) };
}

export function writeStamps(note: string, stamps: FolderStamps): void {
  // Some file systems flush a file that takes another's place.
  removeTree(note);
  writeState(note, VERSION, { ...stamps, folders: [...stamps.folders] }, { durable: false });
}

/** Notes every folder of `tree` but the Lane's git directory, which has just been written and so tells the time. */
export function takeStamps(
  tree: string,
  state: Pick<FolderStamps, "commit" | "provided">,
  earlier: FolderStamps | undefined,
): FolderStamps {
  const root = Buffer.from(tree).toString("latin1");
  const folders = new Map<string, Folder>();
  const paths = [root];
  for (const path of paths) {
    if (path === `${root}/.git` || path.length > LONGEST_FOLDER_BYTES) continue;
    const folder = readFolder(path, lstatSync(Buffer.from(path, "latin1")), earlier);
    folders.set(path, folder);
    for (const name of folder.folders) paths.push(`${path}/${name}`);
  }
  return { ...state, folders, takenAt: lstatSync(`${tree}/.git`).ctimeMs };
}

/** The outermost folders that no longer have the same names in them, or the same mode. */
export function listChangedFolders(stamps: FolderStamps): string[] {
  const changed = new Set<string>();
  const outermost: string[] = [];
  // Parents come first, so no path that is looked at leads through a link or a locked folder.
  for (const path of stamps.folders.keys()) {
    if (!changed.has(path.slice(0, path.lastIndexOf("/")))) {
      const stats = unlessMissing(() => lstatSync(Buffer.from(path, "latin1")));
      if (stats && recall(path, stats, stamps)) continue;
      outermost.push(path);
    }
    changed.add(path);
  }
  return outermost;
}

export function readFolder(path: string, stats: Stats, stamps: FolderStamps | undefined): Folder {
  const known = stamps && recall(path, stats, stamps);
  if (known) return known;
  const folder: Folder = { inode: stats.ino, changedAt: stats.ctimeMs, folders: [], suspects: [] };
  for (const entry of readdirSync(Buffer.from(path, "latin1"), { withFileTypes: true, encoding: "latin1" })) {
    if (entry.isFile() ? !RULE_FILES.has(entry.name) : entry.isSymbolicLink()) continue;
    (entry.isDirectory() ? folder.folders : folder.suspects).push(entry.name);
  }
  return folder;
}

function recall(path: string, { ino, ctimeMs }: Stats, { folders, takenAt }: FolderStamps): Folder | undefined {
  const known = folders.get(path);
  return known?.inode === ino && known.changedAt === ctimeMs && ctimeMs < takenAt ? known : undefined;
}

function isFolderEntry(pair: unknown): boolean {
  const [path, folder] = Array.isArray(pair) ? (pair as [unknown, Partial<Folder> | null | undefined]) : [];
  return typeof path === "string" && Array.isArray(folder?.folders) && Array.isArray(folder.suspects);
}
