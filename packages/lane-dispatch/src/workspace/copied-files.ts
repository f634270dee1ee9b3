import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { unlessMissing } from "@lane-stack/host";
import type { Slot } from "./slot.js";

export interface CopiedFile {
  path: string;
  content: Buffer;
  /** Windows PowerShell writes UTF-16. */
  encoding: "utf8" | "utf16le";
}

const MAX_FILES = 500;
const MAX_FILE_BYTES = 256 * 1024;

/** The user's small text files at or below `copies`. Those nearest the top come first, so no folder crowds out `.env`. */
export function readCopiedFiles({ repository: { root } }: Slot, copies: readonly string[]): CopiedFile[] {
  const depth = (path: string): number => (copies.includes(path) ? 0 : path.split("/").length);
  return copies
    .flatMap((path) => listSmallFiles(root, path))
    .sort((a, b) => depth(a) - depth(b))
    .slice(0, MAX_FILES)
    .map((path): CopiedFile => {
      const content = readFileSync(join(root, path));
      return { path, content, encoding: content[0] === 0xff && content[1] === 0xfe ? "utf16le" : "utf8" };
    })
    .filter(({ content, encoding }) => !content.toString(encoding).includes("\0"));
}

function listSmallFiles(root: string, path: string): string[] {
  const stats = unlessMissing(() => statSync(join(root, path)));
  if (!stats?.isDirectory()) return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? [path] : [];
  return readdirSync(join(root, path), { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink() && !/^(?:node_modules|\.venv)$/.test(entry.name))
    .flatMap(({ name }) => listSmallFiles(root, `${path}/${name}`));
}
