import { linkSync, lstatSync, readdirSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { debugLog, listFolder, removeTree } from "@lane-stack/host";
import { hashFile, parseName } from "./install-files.js";

/**
 * pnpm's store holds each installed file a second time, so such a file becomes a link to ours: pnpm alone notices if one
 * is overwritten. Call it while no install runs.
 */
export function compactCaches(store: string): void {
  const caches = join(dirname(store), "caches");
  const names = new Map<string, string>();
  const sizes = new Set<number>();
  for (const name of listFolder(join(store, "checks"))) {
    const { hash, size, mode } = parseName(name);
    names.set(`${hash} ${mode}`, name);
    sizes.add(size);
  }
  const compact = (path: string): void => {
    const stats = lstatSync(path);
    if (stats.isDirectory()) for (const name of readdirSync(path)) compact(join(path, name));
    const mayBeOurs = stats.isFile() && stats.nlink === 1 && stats.size > 0 && sizes.has(stats.size);
    const ours = mayBeOurs ? names.get(`${hashFile(path)} ${stats.mode & 0o777}`) : undefined;
    if (ours) {
      rmSync(`${store}/link`, { force: true });
      linkSync(join(store, "checks", ours), `${store}/link`);
      renameSync(`${store}/link`, path);
    }
  };
  for (const name of listFolder(caches).filter((each) => each.endsWith("_pnpm_store"))) {
    try {
      compact(join(caches, name));
    } catch (error) {
      // An install can leave what cannot be walked, such as a locked folder.
      debugLog("cache emptied", { name, error: String(error) });
      removeTree(join(caches, name));
    }
  }
}
