import { lstatSync, readFileSync } from "node:fs";
import { splitNul, unlessMissing } from "@lane-stack/host";
import type { Slot } from "./slot.js";

/** The files of the commit that is checked out: each path, as bytes, with its mode and object id. */
export type TrackedFiles = ReadonlyMap<string, string>;

const MAX_TEXT_BYTES = 32 * 2 ** 20;

export async function listTrackedFiles(slot: Slot): Promise<TrackedFiles> {
  const entries = splitNul(await slot.git(["ls-files", "-z", "--stage"]));
  return new Map(
    entries.map((entry) => {
      const tab = entry.indexOf("\t");
      return [entry.slice(tab + 1), entry.slice(0, tab)];
    }),
  );
}

/** Empty for anything but an ordinary file: a commit's link could lead anywhere. */
export function readTreeText(slot: Slot, path: string): string {
  const stats = unlessMissing(() => lstatSync(slot.at(path)));
  return stats?.isFile() && stats.size <= MAX_TEXT_BYTES ? readFileSync(slot.at(path), "utf8") : "";
}

/** The folder that holds `path`, which is "." at the top. */
export function parentFolder(path: string): string {
  return path.includes("/") ? path.slice(0, path.lastIndexOf("/")) : ".";
}

export function toBytes(text: string): string {
  return Buffer.from(text).toString("latin1");
}

export function fromBytes(path: string): string {
  return Buffer.from(path, "latin1").toString();
}
