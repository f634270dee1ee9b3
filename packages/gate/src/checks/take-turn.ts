// Checks share a machine's ports, services and processors. So each running check holds a numbered lock, and one that
// must run alone closes the door to new ones and waits for those. This holds for all processes of one LANE_HOME.
import { join } from "node:path";
import { acquireLock, listFolder, type Lock, lockHolder, tryLock, untilFree } from "@lane-stack/host";
import { HOME_ENTRIES } from "@lane-stack/host/layout";

export interface Turn {
  /** Whether another check is running now. */
  hasCompany(): boolean;
  release(): void;
}

export async function takeTurn(laneHome: string, isAlone: () => boolean, signal?: AbortSignal): Promise<Turn> {
  const folder = join(laneHome, HOME_ENTRIES.locks, "checks");
  const door = join(folder, "alone");
  const listPermits = (): string[] =>
    listFolder(folder).flatMap((name) => (/^\d+$/.test(name) ? join(folder, name) : []));

  while (!isAlone()) {
    // The permit comes first, so that of two who arrive together at least one sees the other.
    const { path, lock } = takePermit(folder);
    if (!lockHolder(door)) {
      return {
        hasCompany: () => listPermits().some((permit) => permit !== path && lockHolder(permit)),
        release: lock.release,
      };
    }
    lock.release();
    // Waiters only look. If they took the door in passing, they would keep each other out for ever.
    await untilFree(door, signal);
  }

  const { release } = await acquireLock(door, { signal });
  try {
    for (const permit of listPermits()) await untilFree(permit, signal);
  } catch (error) {
    release();
    throw error;
  }
  return { hasCompany: () => false, release };
}

function takePermit(folder: string): { path: string; lock: Lock } {
  for (let number = 0; ; number++) {
    const path = join(folder, String(number));
    const lock = tryLock(path);
    if (lock) return { path, lock };
  }
}
