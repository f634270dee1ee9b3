// Signs that ignored files are a tool's, and can be made again. Paths are as git printed them.
import { existsSync, lstatSync, readdirSync } from "node:fs";
import { join, posix } from "node:path";
import { isNamedAsOutput } from "@lane-stack/host/layout";
import { isManifest } from "./manifests.js";
import type { Slot } from "./slot.js";
import { fromBytes } from "./tracked-files.js";

/** Tools mark their own folders with these, whatever the folder's name. */
const MARKERS = ["CACHEDIR.TAG", "CMakeCache.txt", "build.ninja", "pyvenv.cfg"];
const FRAMEWORK_FOLDER =
  /(?:^|\/)\.(?:nuxt|output|svelte-kit|astro|angular|docusaurus|tox|nox|dart_tool|terraform|build)\/$/;
const COMPILED = /\.(?:a|so(?:\.\d+)*|dylib|dll|exe|lib|obj|pdb|class|jar|beam|wasm|node|pyc|gc(?:da|no)|coverage)$/;
const MOSTLY = 0.9;

/** A tool builds at the top of a project. Among sources, a folder such as `docs/build/` is ignored by accident. */
export function isUsualOutput(slot: Slot, root: string): boolean {
  if (!root.endsWith("/")) return isNamedAsOutput(root);
  if (FRAMEWORK_FOLDER.test(root) || MARKERS.some((name) => existsSync(slot.at(root + name)))) return true;
  const parent = posix.dirname(root);
  return isNamedAsOutput(root) && (parent === "." || readdirSync(slot.at(parent), "latin1").some(isManifest));
}

/** Whether a binary file is a program or a part of one, unlike a picture or a database. */
export function isCompiled(slot: Slot, path: string): boolean {
  return COMPILED.test(path) || isNamedAsOutput(path) || (lstatSync(slot.at(path)).mode & 0o100) !== 0;
}

/** Whether the user's checkout has nearly all of these paths too, as it does once the same tool has run there. */
export function isRemade({ repository: { root } }: Slot, files: readonly string[]): boolean {
  return files.filter((path) => existsSync(join(root, fromBytes(path)))).length >= MOSTLY * files.length;
}
