import { lstatSync, readdirSync, rmSync, type Stats } from "node:fs";
import { join } from "node:path";
import { readState, removeTree, unlessMissing, writeState } from "@lane-stack/host";
import * as z from "zod/mini";
import type { Slot } from "./slot.js";

/** What `setup` and `copy` put in the tree. */
export interface Provided {
  /** Sums up everything that they were made from. */
  key: string;
  copied: string[];
  /** Each path, parents first, with its change time and inode, which no process can set back. */
  stamps: Map<string, string>;
  /** The files that other trees share. Each new link moves their change time, so size and age stand in for it. */
  linked: ReadonlySet<string>;
}

const VERSION = 1;
const FOLDER = "d";
const LINKED = "l";

const providedSchema = z.object({
  key: z.string(),
  copied: z.array(z.string()),
  // One pair for each installed file, so a plain test takes the place of a schema for each.
  stamps: z.custom<Array<[string, string]>>((pairs) => Array.isArray(pairs) && pairs.every(isPairOfTexts)),
});

export function readProvided(slot: Slot): Provided | undefined {
  const stored = readState(notePath(slot), VERSION, providedSchema);
  const linked = new Set(stored?.stamps.flatMap(([path, recorded]) => (recorded.startsWith(LINKED) ? path : [])));
  return stored && { ...stored, stamps: new Map(stored.stamps), linked };
}

export function forgetProvided(slot: Slot): void {
  rmSync(notePath(slot), { force: true });
}

export function recordProvided(slot: Slot, roots: readonly string[], origin: Omit<Provided, "stamps">): Provided {
  const stamps = new Map<string, string>();
  const walk = (path: string): void => {
    const stats = lstatSync(slot.at(path));
    stamps.set(path, stamp(stats, origin.linked.has(path)));
    if (stats.isDirectory()) for (const name of readdirSync(slot.at(path), "latin1")) walk(`${path}/${name}`);
  };
  roots.forEach(walk);
  writeState(
    notePath(slot),
    VERSION,
    { key: origin.key, copied: origin.copied, stamps: [...stamps] },
    { durable: false },
  );
  return { ...origin, stamps };
}

/** Removes what was added to provided folders. False if anything provided was itself changed or removed. */
export function restoreProvided(slot: Slot, { stamps }: Provided): boolean {
  for (const [path, recorded] of stamps) {
    const current = currentStamp(slot, path, recorded);
    if (current === recorded) continue;
    const isSameFolder = recorded.startsWith(FOLDER) && current?.split(":")[0] === recorded.split(":")[0];
    if (!isSameFolder) return false;
    for (const name of readdirSync(slot.at(path), "latin1")) {
      if (!stamps.has(`${path}/${name}`)) removeTree(slot.at(`${path}/${name}`));
    }
  }
  return true;
}

/** Whether an untracked path is ours rather than the writer's. A copied file always is: it may hold the user's secrets. */
export function isProvided(slot: Slot, provided: Provided | undefined, path: string): boolean {
  return isCopy(provided, path) || isUnchanged(slot, provided, path);
}

/** Whether `copy` put a file there, whatever has become of it since. */
export function isCopy(provided: Provided | undefined, path: string): boolean {
  return Boolean(provided?.stamps.has(path) && provided.copied.some((root) => `${path}/`.startsWith(`${root}/`)));
}

/** Whether a path is still as `setup` or `copy` left it. */
export function isUnchanged(slot: Slot, provided: Provided | undefined, path: string): boolean {
  const recorded = provided?.stamps.get(path);
  return recorded !== undefined && recorded === currentStamp(slot, path, recorded);
}

/** The linked files that were written to in place, in this tree or in another. One that was replaced is not shared. */
export function findOverwritten(slot: Slot, { stamps, linked }: Provided): string[] {
  return [...linked].filter((path) => {
    const recorded = stamps.get(path) ?? "";
    const current = currentStamp(slot, path, recorded);
    return current !== recorded && current?.split(":")[0] === recorded.split(":")[0];
  });
}

function currentStamp(slot: Slot, path: string, recorded: string): string | undefined {
  const stats = unlessMissing(() => lstatSync(slot.at(path)));
  return stats && stamp(stats, recorded.startsWith(LINKED));
}

function stamp(stats: Stats, isLinked: boolean): string {
  if (isLinked) return `${LINKED}${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.mode}`;
  return `${stats.isDirectory() ? FOLDER + stats.mode : ""}:${stats.ctimeMs}:${stats.ino}`;
}

function notePath(slot: Slot): string {
  return join(slot.folder, "provided.json");
}

function isPairOfTexts(pair: unknown): boolean {
  return Array.isArray(pair) && typeof pair[0] === "string" && typeof pair[1] === "string";
}
