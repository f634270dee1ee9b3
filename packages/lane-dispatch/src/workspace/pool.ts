import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import {
  diskUsage,
  endStrays,
  homePath,
  laneHome,
  listFolder,
  type Lock,
  removeTree,
  type Repository,
  sha256,
  tryLock,
} from "@lane-stack/host";
import type { UserConfigInput } from "../config/config-schema.js";
import { loadUserContext, type UserContext } from "../config/user-context.js";
import { requireSandbox } from "../sandbox/sandbox.js";
import { removeInstalls } from "./install-store.js";
import { PooledWorkspace, succeeds } from "./pooled-workspace.js";
import { claimPort } from "./port.js";
import { removeSharedHistory } from "./shared-history.js";
import { Slot } from "./slot.js";
import type { Workspace } from "./types.js";
import { readUnsavedWork, rescueUnsavedWork } from "./unsaved-work.js";

/** Exists from acquisition to a clean release. Found in a slot that nobody holds, it tells of a crash. */
export const IN_USE = "in-use";

interface AcquireOptions {
  env?: NodeJS.ProcessEnv;
  /** In place of the user's `lanes.yaml`, for all that runs in this workspace. */
  config?: UserConfigInput;
  /** The path of an earlier workspace, to take again if it is free. */
  prefer?: string;
}

/**
 * Takes a free workspace of the repository, or adds one. It never waits. Before that, it ends whatever a dead
 * process left running in any of them, and saves its work.
 */
export async function acquireWorkspace(
  repository: Repository,
  { env = process.env, config, prefer }: AcquireOptions = {},
): Promise<Workspace> {
  return takeWorkspace(repository, await loadUserContext(env, config), prefer);
}

export async function takeWorkspace(
  repository: Repository,
  owner: UserContext,
  prefer?: string,
): Promise<PooledWorkspace> {
  // The sandbox is tried while the tree is checked out. Whoever first needs it gets the answer.
  if (owner.config.sandbox === "on") requireSandbox(owner.env).catch(() => {});
  const pool = openPool(repository, owner.env);
  for (const slot of slotsIn(pool, repository)) if (wasInUse(slot)) (await claim(slot))?.release();
  const preferred = prefer && dirname(dirname(prefer)) === pool ? basename(dirname(prefer)) : undefined;
  for (let number = preferred ? 0 : 1; ; number++) {
    const slot = new Slot(repository, join(pool, number === 0 && preferred ? preferred : String(number)));
    const lock = await claim(slot);
    if (lock) return open(slot, owner, lock);
  }
}

/** Frees the disk space of every workspace that is not in use. Unfinished work in one is saved first. */
export async function removeIdleWorkspaces(
  repository: Repository,
  { env }: { env: NodeJS.ProcessEnv },
): Promise<{ removed: number }> {
  let removed = 0;
  const pool = openPool(repository, env);
  for (const slot of slotsIn(pool, repository)) {
    const lock = await claim(slot);
    if (!lock) continue;
    try {
      removeTree(slot.folder);
      removed++;
    } finally {
      lock.release();
    }
  }
  await removeSharedHistory(pool);
  await removeInstalls(pool);
  return { removed };
}

/** The space that the repository's downloads and compilers' caches take, shared or not. */
export function measureCaches(repository: Repository, env: NodeJS.ProcessEnv): Promise<number> {
  const pool = openPool(repository, env);
  const folders = [pool, ...slotsIn(pool, repository).map(({ folder }) => folder)];
  return diskUsage(folders.map((folder) => join(folder, "caches")).filter(existsSync), env);
}

/** The tree that still holds a job's work, if that could not be committed yet. */
export function findUnsavedTree(repository: Repository, env: NodeJS.ProcessEnv, job: string): string | undefined {
  return slotsIn(openPool(repository, env), repository).find((slot) => readUnsavedWork(slot)?.job === job)?.tree;
}

async function open(slot: Slot, owner: UserContext, lock: Lock): Promise<PooledWorkspace> {
  let port: Awaited<ReturnType<typeof claimPort>> | undefined;
  const release = (isClean: boolean): void => {
    if (isClean) rmSync(join(slot.folder, IN_USE), { force: true });
    port?.release();
    lock.release();
  };
  try {
    slot.create();
    writeFileSync(join(slot.folder, IN_USE), "");
    port = await claimPort(laneHome(owner.env), Number.parseInt(slot.mark.slice(0, 6), 16));
    return new PooledWorkspace(slot, owner, port.port, release);
  } catch (error) {
    release(false);
    throw error;
  }
}

/** The slot's lock, once the slot is safe to reuse. */
async function claim(slot: Slot): Promise<Lock | undefined> {
  const lock = tryLock(`${slot.folder}.lock`);
  if (!lock || !wasInUse(slot) || (await succeeds(recover(slot)))) return lock;
  lock.release();
  return undefined;
}

async function recover(slot: Slot): Promise<void> {
  await endStrays(slot.mark);
  slot.create();
  await rescueUnsavedWork(slot);
  rmSync(join(slot.folder, IN_USE));
}

function wasInUse(slot: Slot): boolean {
  return existsSync(join(slot.folder, IN_USE));
}

function slotsIn(pool: string, repository: Repository): Slot[] {
  return listFolder(pool).flatMap((name) => (/^\d+$/.test(name) ? new Slot(repository, join(pool, name)) : []));
}

/** The path is short and plain, since tools put it in scripts and in the names of sockets. */
function openPool({ commonDir }: Repository, env: NodeJS.ProcessEnv): string {
  const name = basename(dirname(commonDir))
    .replace(/[^\w-]/g, "")
    .slice(0, 20);
  const pool = homePath(env, "workspaces", `${name || "repository"}-${sha256(commonDir).slice(0, 10)}`);
  mkdirSync(pool, { recursive: true, mode: 0o700 });
  return realpathSync(pool);
}
