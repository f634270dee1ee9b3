import { statfsSync } from "node:fs";
import { RefusalError } from "@lane-stack/lane-dispatch/system";

/** With less than this left, a failure says more about the disk than about the work. */
const FULL_DISK_BYTES = 1024 * 1024;

/** Call before blaming a task for a failure in `folder`. */
export function assertDiskSpace(folder: string): void {
  const { bavail, bsize, blocks } = statfsSync(folder);
  if (blocks > 0 && bavail * bsize < FULL_DISK_BYTES) throw diskFull(folder);
}

/** A fault as the user should see it: a full disk is nobody's bug. */
export function explainFault(error: unknown): unknown {
  const isFull = error instanceof Error && /ENOSPC|EDQUOT|No space left on device/.test(error.message);
  return isFull ? diskFull(error.message) : error;
}

function diskFull(where: string): RefusalError {
  return new RefusalError(`The disk is full (${where}). Free some space, and the same command will go on from here.`);
}
