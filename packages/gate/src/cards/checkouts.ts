import { existsSync, statSync } from "node:fs";
import { basename, join, posix } from "node:path";
import { leavesRepository, tidyPattern } from "../scope/patterns.js";

/** The absolute paths that stand for the repository's root in a card: this checkout, and those that it was written in. */
export function checkoutRoots(repoRoot: string, named: ReadonlyArray<string | undefined>): string[] {
  const isOwnFolder = (path: string): boolean =>
    path.startsWith(`${repoRoot}/`) && existsSync(path) && !existsSync(join(path, ".git"));
  const others = named
    .flatMap((path) => (path ? [tidyPattern(path)] : []))
    .filter((path) => isAbsolute(path) && path !== "/" && !isOwnFolder(path));
  return [...new Set([repoRoot, ...others])].sort((a, b) => b.length - a.length);
}

/** The path from the repository's root, if it lies in one of the checkouts. Otherwise it is only tidied. */
export function fromRoot(path: string, roots: readonly string[]): string {
  const tidy = tidyPattern(path);
  const root = roots.map(tidyPattern).find((candidate) => `${tidy}/`.startsWith(`${candidate}/`));
  return root === undefined ? tidy : tidy.slice(root.length + 1) || ".";
}

/** Where in this repository another machine's folder most likely is. A folder of this machine is not guessed at. */
export function guessFolder(path: string, repoRoot: string): string | undefined {
  if (!isAbsolute(path) || (existsSync(path) && !isInCheckout(path))) return undefined;
  const segments = path.split("/");
  const named = segments.indexOf(basename(repoRoot));
  if (named >= 0) return segments.slice(named + 1).join("/");
  const tails = segments.map((_, start) => segments.slice(start + 1).join("/"));
  return tails.find((tail) => isFolder(join(repoRoot, tail)));
}

/** A command that names a checkout would test that checkout. It must test the Lane's tree, at `$LANE_ROOT`. */
export function retargetCommand(command: string, roots: readonly string[]): string {
  const anyRoot = roots.map((root) => root.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&")).join("|");
  return command.replace(new RegExp(`(^|[\\s"'=])(?:${anyRoot})(?=$|[\\s"'/;&|)])`, "g"), (_, before: string) => {
    if (before === '"') return '"$LANE_ROOT';
    return before === "'" ? `"$LANE_ROOT"'` : `${before}"$LANE_ROOT"`;
  });
}

function isAbsolute(path: string): boolean {
  return leavesRepository(path) && !path.startsWith("..");
}

function isInCheckout(path: string): boolean {
  return path !== "/" && path !== "." && (existsSync(join(path, ".git")) || isInCheckout(posix.dirname(path)));
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}
