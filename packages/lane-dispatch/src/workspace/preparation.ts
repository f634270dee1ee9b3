import { chmodSync, cpSync, existsSync, lstatSync, readdirSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { git, InputError, isInside, sha256, splitNul, unlessMissing } from "@lane-stack/host";
import type { CopiedFile } from "./copied-files.js";
import { isOwnFile } from "./left-out.js";
import type { Slot } from "./slot.js";

/** The files and folders of the user's checkout that `copy` names. One that is not there is left out. */
export async function findCopies(slot: Slot, copy: readonly string[]): Promise<string[]> {
  const { root } = slot.repository;
  const paths = copy.map((path) => posix.normalize(path).replace(/\/$/, ""));
  const stray = paths.find((path) => /^(?:\/|\.\.(?:\/|$)|\.$|\.git(?:\/|$))/.test(path));
  if (stray !== undefined) throw new InputError(`\`copy\` names ${stray}. Name files inside the project instead.`);
  const globs = paths.filter((path) => path.includes("*")).map((path) => `:(glob)${path}`);
  const list = async (args: string[], specs: string[]): Promise<string[]> =>
    specs.length > 0 ? splitNul(await git(root, ["ls-files", "-z", ...args, "--", ...specs])) : [];
  const literal = (path: string): string => `:(literal)${path}`;
  const isPresent = (path: string): boolean =>
    existsSync(join(root, path)) && isInside(realpathSync(dirname(join(root, path))), root);
  const named = paths.filter(isPresent);
  // What is committed comes from the commit alone. A copy would stand in for a file that a card has deleted, and a
  // committed link could lead to the user's keys. A submodule's folder may hold files of the user's own.
  const committed = (await list([], named.map(literal))).filter((path) => !linkStats(join(root, path))?.isDirectory());
  const mixed = named.filter((path) => committed.some((file) => `${file}/`.startsWith(`${path}/`)));
  const found = await Promise.all([list(["--others"], globs), list(["--others", "--directory"], mixed.map(literal))]);
  const others = found.flat().map((path) => path.replace(/\/$/, ""));
  return [...named.filter((path) => !mixed.includes(path)), ...others.filter(isPresent)];
}

/** Changes whenever a copied file does. */
export function digestCopies(slot: Slot, copies: readonly string[]): string {
  return sha256(copies.flatMap((path) => collectStamps(join(slot.repository.root, path))).join("\0"));
}

/**
 * Never overwrites a tracked file, and never follows a link in the tree, where a commit could aim it anywhere. The files
 * in `rewritten` get that content in place of the user's.
 */
export function copyInto(
  slot: Slot,
  path: string,
  rewritten: readonly CopiedFile[],
  source = realpathSync(join(slot.repository.root, path)),
): void {
  const target = join(slot.tree, path);
  let parent = dirname(target);
  while (!linkStats(parent)) parent = dirname(parent);
  if (!linkStats(parent)?.isDirectory() || realpathSync(parent) !== parent) return;
  const existing = linkStats(target);
  if (!existing) {
    cpSync(source, target, { recursive: true, verbatimSymlinks: true });
    for (const file of rewritten) {
      if (`${file.path}/`.startsWith(`${path}/`)) overwrite(Buffer.from(join(slot.tree, file.path)), file.content);
    }
  } else if (existing.isDirectory() && linkStats(source)?.isDirectory()) {
    for (const name of readdirSync(source)) copyInto(slot, join(path, name), rewritten, join(source, name));
  }
}

/** A file of secrets is often read-only. A copied link is left alone, since it may lead to the user's own file. */
function overwrite(path: Buffer, content: Buffer): void {
  if (!isOwnFile(path)) return;
  const { mode } = statSync(path);
  chmodSync(path, mode | 0o200);
  writeFileSync(path, content);
  chmodSync(path, mode);
}

function linkStats(path: string): ReturnType<typeof lstatSync> {
  return unlessMissing(() => lstatSync(path));
}

function collectStamps(path: string, stats = statSync(path)): string[] {
  if (!stats.isDirectory()) return [`${path}:${stats.mtimeMs}:${stats.size}`];
  return readdirSync(path).flatMap((name) => collectStamps(join(path, name), lstatSync(join(path, name))));
}
