import {
  chmodSync,
  constants,
  copyFileSync,
  lstatSync,
  type PathLike,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  unlinkSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { sep } from "node:path";

const DEEP_BYTES = 200;

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return codes.includes((error as NodeJS.ErrnoException | undefined)?.code ?? "");
}

/** The result of `read`, or undefined if what it reads does not exist. */
export function unlessMissing<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (hasCode(error, "ENOENT", "ENOTDIR")) return undefined;
    throw error;
  }
}

export function listFolder(path: string): string[] {
  return unlessMissing(() => readdirSync(path)) ?? [];
}

/** Whether `path` is `folder` or lies below it. Both are absolute and normal. */
export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Removes a file or a tree without following links, however deep it is, and even if its folders are locked. */
export function removeTree(path: string | Buffer): void {
  try {
    // For a missing path `rmSync` builds an error and drops it, which costs more than the removal of a file.
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (stats?.isDirectory()) rmSync(path, { recursive: true, force: true });
    else if (stats) unlinkSync(path);
  } catch {
    loosenTree(Buffer.from(path));
    rmSync(path, { recursive: true, force: true });
  }
}

/** Unlocks every folder of a tree, and moves the deep ones to its top, where a system call can name their files. */
function loosenTree(root: Buffer): void {
  const folders = isFolder(root) ? [root] : [];
  for (let folder of folders) {
    chmodSync(folder, 0o755);
    if (folder.length > root.length + DEEP_BYTES) {
      // The global loads on first use. An import would load it for every command.
      const nearby = Buffer.concat([root, Buffer.from(sep + crypto.randomUUID())]);
      renameSync(folder, nearby);
      folder = nearby;
    }
    for (const entry of readdirSync(folder, { withFileTypes: true, encoding: "latin1" })) {
      if (entry.isDirectory()) folders.push(Buffer.concat([folder, Buffer.from(sep + entry.name, "latin1")]));
    }
  }
}

/** True for a folder itself, never for a link to one. */
export function isFolder(path: PathLike): boolean {
  return unlessMissing(() => lstatSync(path, { throwIfNoEntry: false }))?.isDirectory() ?? false;
}

/** Overwriting a file makes some file systems flush it, which costs far more than reading it. */
export function writeIfChanged(path: string, content: string | Buffer): void {
  if (!unlessMissing(() => readFileSync(path))?.equals(Buffer.from(content))) writeFileSync(path, content);
}

/**
 * Copies git's index with its time, by which git knows the files that may have changed without showing it. A newer copy
 * would hide an edit made in the same instant as the index.
 */
export function copyGitIndex(index: string, destination: string): void {
  removeTree(destination);
  // Without this flag the new file is truncated first, which makes some file systems flush it.
  copyFileSync(index, destination, constants.COPYFILE_EXCL);
  const seconds = Math.floor(statSync(index).mtimeMs / 1000);
  utimesSync(destination, seconds, seconds);
}
