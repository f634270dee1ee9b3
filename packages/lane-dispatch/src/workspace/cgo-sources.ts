// Go's cache knows a package by the files in its own folder. It does not see a C header or a library that cgo takes
// from another folder, and would go on using what it compiled from main's version. It does see the compiler's flags.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { listFileVersions, sha256, unlessMissing } from "@lane-stack/host";
import type { Slot } from "./slot.js";

/** A path ends in a zero byte in git's index. A submodule may hold such files too. */
const C_FILE = /\.(?:[ch](?:c|h|pp|xx)?|m|inc|inl|a|gitmodules)(?:\0|$)/;
const SUBMODULE = "160000 ";

/** A flag that changes with the C files of a tree with Go in it. Only a tree that has both costs a git call. */
export async function flagCgoSources(slot: Slot, commit: string): Promise<string | undefined> {
  const index = unlessMissing(() => readFileSync(join(slot.gitDir, "index")));
  if (!index?.includes("go.mod\0") || !C_FILE.test(index.toString("latin1"))) return undefined;
  const versions = [...(await listFileVersions(slot.repository, commit))];
  const sources = versions.filter(([path, version]) => C_FILE.test(path) || version.startsWith(SUBMODULE));
  return sources.length > 0 ? `-DLANE_C_FILES_${sha256(JSON.stringify(sources)).slice(0, 32)}` : undefined;
}
