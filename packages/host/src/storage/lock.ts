// A lock is a folder that holds one entry, named after its holder. It is taken by renaming a ready-made folder onto
// its path, which the system allows only while that path is missing or empty. Whoever finds the holder dead removes
// that one entry by name, and so can never remove a later holder's. No step rests on a timer.
import { mkdirSync, renameSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hasCode, listFolder, removeTree, unlessMissing } from "../files.js";
import { debugLog } from "../log.js";
import { currentProcess, isAlive, type ProcessId } from "../process/process-id.js";

export interface Lock {
  release(this: void): void;
}

const FIRST_WAIT_MS = 2;
const LONGEST_WAIT_MS = 250;

/** This process's waiters by path. A release here wakes them at once; one elsewhere is found by looking again. */
const waiters = new Set<{ paths: readonly string[]; wake(): void }>();

/** Takes the lock unless a live process holds it, this one included. */
export function tryLock(path: string): Lock | undefined {
  for (const entry of listFolder(path)) {
    if (isAlive(holderNamed(entry))) return undefined;
    removeTree(join(path, entry));
  }
  const { pid, started } = currentProcess();
  const name = `${pid}_${started}`;
  const staged = `${path}.${name}`;
  mkdirSync(staged, { recursive: true });
  try {
    writeFileSync(join(staged, name), "");
    renameSync(staged, path);
  } catch (error) {
    removeTree(staged);
    if (hasCode(error, "ENOTEMPTY", "EEXIST")) return undefined;
    throw error;
  }
  let isHeld = true;
  return {
    release() {
      if (!isHeld) return;
      isHeld = false;
      unlessMissing(() => unlinkSync(join(path, name)));
      for (const waiter of waiters) if (waiter.paths.includes(path)) waiter.wake();
    },
  };
}

export function lockHolder(path: string): ProcessId | undefined {
  return listFolder(path).map(holderNamed).find(isAlive);
}

export function acquireLock(path: string, options?: { signal?: AbortSignal }): Promise<Lock> {
  return acquireAnyLock([path], options);
}

export async function withLock<Result>(
  path: string,
  work: () => Result | Promise<Result>,
  options?: { signal?: AbortSignal },
): Promise<Result> {
  const lock = await acquireLock(path, options);
  try {
    return await work();
  } finally {
    lock.release();
  }
}

/** Waits for one of several locks, which makes a semaphore of them. `onWait` is called once, if none is free. */
export async function acquireAnyLock(
  paths: readonly string[],
  { signal, onWait }: { signal?: AbortSignal; onWait?: () => void } = {},
): Promise<Lock> {
  for (let waitMs = FIRST_WAIT_MS; ; waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)) {
    signal?.throwIfAborted();
    for (const path of paths) {
      const lock = tryLock(path);
      if (lock) return lock;
    }
    if (waitMs === FIRST_WAIT_MS) {
      debugLog("lock wait", { paths });
      onWait?.();
    }
    await nextChance(paths, waitMs);
  }
}

/** Resolves once nobody holds the lock, without taking it. */
export async function untilFree(path: string, signal?: AbortSignal): Promise<void> {
  for (let waitMs = FIRST_WAIT_MS; lockHolder(path); waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)) {
    signal?.throwIfAborted();
    await nextChance([path], waitMs);
  }
}

function nextChance(paths: readonly string[], waitMs: number): Promise<void> {
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      waiters.delete(waiter);
      resolve();
    };
    const timer = setTimeout(wake, waitMs);
    const waiter = { paths, wake };
    waiters.add(waiter);
  });
}

function holderNamed(entry: string): ProcessId {
  const [pid, started = ""] = entry.split("_");
  return { pid: Number(pid), started };
}
