// A batch is checked before it lands, and not again after. So that the compilers' caches follow main, what its checks
// compiled is held in the workspace, where nothing else uses it, until it is known whether it has landed.
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isOnBranch, removeTree, unlessMissing } from "@lane-stack/host";
import { COMPILED_FOLDERS } from "../sandbox/compiled.js";
import type { Slot } from "./slot.js";

const COMMIT_FILE = "commit";

/** Hands what is held on to the caches if its commit is on main, and else drops it. Then holds for `next`, if given. */
export async function settleHeld(slot: Slot, next: string | undefined): Promise<void> {
  const held = join(slot.folder, COMPILED_FOLDERS.held);
  if (existsSync(held) && (await hasLanded(slot, join(held, COMMIT_FILE)))) {
    const compiled = join(slot.folder, COMPILED_FOLDERS.compiled);
    removeTree(compiled);
    renameSync(held, compiled);
  }
  removeTree(held);
  if (!next) return;
  mkdirSync(held);
  writeFileSync(join(held, COMMIT_FILE), next);
}

async function hasLanded({ repository, userGit }: Slot, note: string): Promise<boolean> {
  const commit = unlessMissing(() => readFileSync(note, "utf8"));
  if (!commit || !userGit?.trunk) return false;
  // Git may since have removed a commit that did not land.
  return isOnBranch(repository, commit, userGit.trunk).catch(() => false);
}
