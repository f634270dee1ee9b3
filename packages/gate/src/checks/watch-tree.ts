// What a check did besides passing, as the file system's own times tell it. Each doubt counts as "it did".
import { lstatSync, lutimesSync, readdirSync, readFileSync, type Stats } from "node:fs";
import { join } from "node:path";
import { isFolder, listFolder, sha256 } from "@lane-stack/host";

export interface TreeWatch {
  /** Sums up the commit and the refs that git in the tree shows. */
  git: string;
  hasReadGit(): boolean;
  /** Looks at every file, so it is slow in a large tree. */
  hasChangedTree(): boolean;
}

/** Call it while nothing runs in the tree. */
export function watchTree(tree: string): TreeWatch {
  const gitDir = join(tree, ".git");
  const files = isFolder(gitDir) ? ["HEAD", "packed-refs", "refs"].flatMap((name) => filesAt(join(gitDir, name))) : [];
  const watched = files.map((path) => {
    clearAccessTime(path);
    const text = `${path.slice(gitDir.length)}\0${readFileSync(path, "utf8")}`;
    // Where this read left no mark, as on a disk mounted with noatime, a check's would leave none either.
    const showsReads = lstatSync(path).atimeMs !== 0;
    return { path, text, showsReads, changedAt: clearAccessTime(path).ctimeMs };
  });
  const isUnread = ({ path, showsReads, changedAt }: (typeof watched)[number]): boolean => {
    const stats = lstatSync(path);
    return showsReads && stats.atimeMs === 0 && stats.ctimeMs === changedAt;
  };
  const since = watched[0]?.changedAt ?? 0;
  const entries = (): string[] => readdirSync(tree).flatMap((name) => (name === ".git" ? [] : join(tree, name)));
  return {
    git: sha256(watched.map(({ text }) => text).join("\0")),
    hasReadGit: () => unlessUnsure(() => watched.length === 0 || !watched.every(isUnread)),
    hasChangedTree: () =>
      unlessUnsure(() => lstatSync(tree).ctimeMs >= since || entries().some((path) => hasChanged(path, since))),
  };
}

function filesAt(path: string): string[] {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  if (stats?.isDirectory()) return listFolder(path).flatMap((name) => filesAt(join(path, name)));
  return stats?.isFile() ? [path] : [];
}

function clearAccessTime(path: string): Stats {
  lutimesSync(path, 0, lstatSync(path).mtime);
  return lstatSync(path);
}

function hasChanged(path: string, since: number): boolean {
  const stats = lstatSync(path);
  // An installed file's change time also moves when another workspace links to it.
  if ((stats.isFile() && stats.nlink > 1 ? stats.mtimeMs : stats.ctimeMs) >= since) return true;
  return stats.isDirectory() && readdirSync(path).some((name) => hasChanged(join(path, name), since));
}

/** A check can leave a tree that cannot be read. */
function unlessUnsure(test: () => boolean): boolean {
  try {
    return test();
  } catch {
    return true;
  }
}
