import { existsSync, mkdirSync, readdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { debugLog, removeTree, writeIfChanged } from "@lane-stack/host";

/** In a workspace: the tops of the compilers' caches, for checks of main and for those of a commit that may land. */
export const COMPILED_FOLDERS = { compiled: "compiled", held: "held" };

/** In nanoseconds since 1970, as `go clean -testcache` writes it. */
const END_OF_TIME = `${2n ** 63n - 1n}\n`;

/**
 * Go's cache also holds the results of tests, and Go does not see what a program that a test starts has read. So such a
 * result may not stand for another tree. This has Go take them all as expired, even below a task runner that drops
 * the `GODEBUG` of `userCommand`.
 */
export function expireGoTestResults(cache: string): void {
  mkdirSync(cache, { recursive: true });
  writeIfChanged(join(cache, "testexpire.txt"), END_OF_TIME);
}

/** Moves what a check has added to a compiler's cache, in the top of an overlay, to the cache that workspaces share. */
export function keepCompiled(top: string, { users = "", own }: { users: string | undefined; own: string }): void {
  const move = (folder: string): void => {
    for (const entry of readdirSync(join(top, folder), { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) move(path);
      // An overlay marks what was deleted with a device.
      else if (!entry.isFile()) rmSync(join(own, path), { force: true, recursive: true });
      // An entry of the user's is copied up when it is marked as used. The cache's own notes lie at its top.
      else if (folder === "" || !existsSync(join(users, path))) {
        mkdirSync(join(own, folder), { recursive: true });
        renameSync(join(top, path), join(own, path));
      }
    }
  };
  if (!existsSync(top)) return;
  try {
    move("");
    removeTree(top);
  } catch (error) {
    // As on a full disk. That only costs a later check time.
    debugLog("compiled files not kept", { error: String(error) });
  }
}
