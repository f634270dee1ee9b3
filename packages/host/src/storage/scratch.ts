import { lstatSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { listFolder, removeTree } from "../files.js";
import { isOld } from "./pruning.js";

/** The purpose, and then the six characters that `mkdtemp` adds. */
const SCRATCH_NAME = /^lane-scratch-[a-z]+-\w{6}$/;

/** A new temporary folder that only this user can read. The caller removes it. `purpose` is one lower-case word. */
export function makeScratchFolder(purpose: string): string {
  return mkdtempSync(join(tmpdir(), `lane-scratch-${purpose}-`));
}

/** Removes the folders that killed processes left. Another process may be using a recent one, so only old ones go. */
export function removeOldScratchFolders(): void {
  for (const name of listFolder(tmpdir()).filter((entry) => SCRATCH_NAME.test(entry))) {
    const path = join(tmpdir(), name);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory() && stats.uid === process.getuid?.() && isOld(path)) removeTree(path);
  }
}
