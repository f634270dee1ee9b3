import { randomUUID } from "node:crypto";
import { copyFileSync, linkSync, lstatSync, mkdirSync, realpathSync } from "node:fs";
import { join, posix } from "node:path";
import { listSome, localDay, unlessMissing } from "@lane-stack/host";
import { HOME_ENTRIES } from "@lane-stack/host/layout";
import type { Slot } from "./slot.js";
import { fromBytes } from "./tracked-files.js";

/**
 * Keeps the files that no commit can hold, since the tree will be reused, and says so in one sentence. `byReason` has
 * their paths as git printed them. Nothing ever removes the folder but the user.
 */
export function keepLeftOut(slot: Slot, byReason: Record<string, readonly string[]>): string | undefined {
  const groups = Object.entries(byReason).filter(([, paths]) => paths.length > 0);
  if (groups.length === 0) return undefined;
  const folder = join(slot.laneHome, HOME_ENTRIES.leftOut, `${localDay(new Date())}-${randomUUID().slice(0, 8)}`);
  const files = groups.flatMap(([, paths]) => paths).filter((path) => isOwnFile(slot.at(path)));
  keepFiles(slot, folder, files);
  const listed = groups.map(([reason, paths]) => `${listSome(paths.map(fromBytes), 3)} (${reason})`).join(" and ");
  return `the commit lacks changes to ${listed}${files.length > 0 ? `, whose files are kept in ${folder}` : ""}`;
}

/** Gives plain files of the tree the same paths below `folder`, which only the user can enter. */
export function keepFiles(slot: Slot, folder: string, files: readonly string[]): void {
  const inFolder = (path: string): Buffer => Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, "latin1")]);
  for (const path of files) {
    mkdirSync(inFolder(posix.dirname(path)), { recursive: true, mode: 0o700 });
    try {
      // A link takes no time or space, however large the file. Git replaces a file, and never writes into it.
      linkSync(slot.at(path), inFolder(path));
    } catch {
      copyFileSync(slot.at(path), inFolder(path));
    }
  }
}

/** A plain file that is not reached through a link. */
export function isOwnFile(place: Buffer): boolean {
  return unlessMissing(() => lstatSync(place).isFile() && realpathSync.native(place, "buffer").equals(place)) ?? false;
}
