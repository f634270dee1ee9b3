import { existsSync, lstatSync, readlinkSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { copyGitIndex, hasCode, listFolder } from "@lane-stack/host";
import { gitFolder } from "../../core/state/git-folders.js";

/** Editors take git's index lock all the time, each for a moment. */
const LOCK_WAIT_MS = 3000;
const LOCK_RETRY_MS = 25;
const DRAFT_PREFIX = "index.conveyor-";
/** The lock is a link with this target: made in one step, and so known for ours after any crash. */
const LOCK_MARK = "held by lane merge, which removes it when it is run again";

/** A checkout in which the user cannot commit or switch branch for now. Git commands given `env` use a draft index. */
export interface HeldIndex {
  checkout: string;
  env: NodeJS.ProcessEnv;
  /** Makes the draft the checkout's index. */
  commit(): void;
  release(): void;
}

/** Takes git's own lock on a checkout's index, or gives up. The caller must hold the landing lock. */
export async function holdIndex(checkout: string): Promise<HeldIndex | undefined> {
  const folder = gitFolder(checkout);
  const index = join(folder, "index");
  const lock = `${index}.lock`;
  const draft = join(folder, `${DRAFT_PREFIX}${process.pid}`);
  releaseIndex(checkout, { keepLock: true });
  for (let waitedMs = 0; !isOurs(lock) && !tryLink(lock); waitedMs += LOCK_RETRY_MS) {
    if (waitedMs >= LOCK_WAIT_MS) return undefined;
    await sleep(LOCK_RETRY_MS);
  }
  try {
    if (existsSync(index)) copyGitIndex(index, draft);
  } catch (error) {
    releaseIndex(checkout);
    throw error;
  }
  return {
    checkout,
    env: { GIT_INDEX_FILE: draft, GIT_OPTIONAL_LOCKS: "1" },
    commit: () => renameSync(draft, index),
    release: () => releaseIndex(checkout),
  };
}

/** Removes our lock and drafts, and never a lock of git's own. */
export function releaseIndex(checkout: string, { keepLock = false } = {}): void {
  const folder = gitFolder(checkout);
  for (const name of listFolder(folder)) if (name.startsWith(DRAFT_PREFIX)) rmSync(join(folder, name), { force: true });
  if (!keepLock && isOurs(join(folder, "index.lock"))) rmSync(join(folder, "index.lock"));
}

function isOurs(lock: string): boolean {
  return lstatSync(lock, { throwIfNoEntry: false })?.isSymbolicLink() === true && readlinkSync(lock) === LOCK_MARK;
}

function tryLink(lock: string): boolean {
  try {
    symlinkSync(LOCK_MARK, lock);
    return true;
  } catch (error) {
    if (hasCode(error, "EEXIST")) return false;
    throw error;
  }
}
