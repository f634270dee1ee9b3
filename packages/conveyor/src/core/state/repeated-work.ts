// A patch id would not do: a squash holds several cards, and a change that is made again has other lines around it.
import { git, type Repository } from "@lane-stack/host";
import type { UnnamedCommit } from "./unnamed-commits.js";

interface WrittenWork {
  base: string;
  commit: string;
  paths: readonly string[];
}

/** A later card of the same squash may have reworded the rest. */
const REPEATED_SHARE = 0.8;
const MAX_PATHS = 200;
const NUMBER = /\d+/g;

/** Whether the lines that the work adds are those that the commit has added to the same files. */
export async function repeatsCommit(
  repository: Repository,
  work: WrittenWork,
  { commit, paths }: UnnamedCommit,
): Promise<boolean> {
  const own = new Set(work.paths.map(nameSeries));
  const shared = paths.filter((path) => own.has(nameSeries(path))).slice(0, MAX_PATHS);
  if (shared.length === 0) return false;
  const [added, earlier] = await Promise.all([
    readAdditions(repository, [work.base, work.commit]),
    readAdditions(repository, ["--root", commit, "--", ...shared.map((path) => `:(literal)${path}`)]),
  ]);
  const known = new Set(earlier);
  return added.length > 0 && added.filter((line) => known.has(line)).length >= REPEATED_SHARE * added.length;
}

/** Each added line with its file. A number that was stepped on counts by its step, so that a second bump is seen. */
async function readAdditions({ root }: Repository, args: readonly string[]): Promise<string[]> {
  const patch = await git(root, ["diff-tree", "-p", "-U0", "--no-renames", "--no-ext-diff", "--no-textconv", ...args]);
  return patch.split(/^diff --git /m).flatMap((file) => {
    const [head = "", ...hunks] = file.split(/^@@ .*$/m);
    const name = nameSeries(head.split("\n")[0] ?? "");
    return hunks.flatMap((hunk) => {
      const listLines = (mark: string): string[] =>
        hunk.split("\n").flatMap((line) => (line.startsWith(mark) ? line.slice(1).trim() : []));
      const removed = listLines("-");
      const added = listLines("+").map((line, index) => describeLine(line, removed[index]));
      return added.filter((line) => /[\p{L}\d]/u.test(line)).map((line) => `${name}\0${line}`);
    });
  });
}

function describeLine(line: string, replaced: string | undefined): string {
  if (replaced === undefined || nameSeries(line) !== nameSeries(replaced)) return line;
  const old = [...(replaced.match(NUMBER) ?? [])];
  return line.replace(NUMBER, (number) => `+${Number(number) - Number(old.shift())}`);
}

/** Numbered files, such as migrations, get the next number when they are written again. */
function nameSeries(text: string): string {
  return text.replace(NUMBER, "#");
}
