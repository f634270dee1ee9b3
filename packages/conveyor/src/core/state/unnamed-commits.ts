import { statSync } from "node:fs";
import { relative } from "node:path";
import type { Task } from "@lane-stack/gate";
import { git, isShallow, type Repository } from "@lane-stack/host";
import { RUN_ENTRIES } from "@lane-stack/host/layout";
import type { RunPlace } from "./find-run.js";
import { listNamedCards } from "./landings.js";

interface DatedCommit {
  commit: string;
  hasParent: boolean;
  atMs: number;
  message: string;
  /** What it changed. */
  paths: string[];
}

/** A commit that names no card, and so may hold the work of any that was written by then. */
export interface UnnamedCommit extends DatedCommit {
  olderCards: ReadonlySet<string>;
}

const LOG = ["-c", "log.showRoot=false", "log", "--no-show-signature", "--no-renames", "--name-only", "-z"];
/** Marks that no path or message holds set the parts of an entry apart. */
const FORMAT = "--format=%x01%H %ct %P%n%B%x02";

/** Newest first. Uncommitted cards that are newer than the tip cost one git call. */
export async function readUnnamedCommits(
  repository: Repository,
  { root, dir }: RunPlace,
  tasks: readonly Task[],
  tip: string,
): Promise<UnnamedCommit[]> {
  const folder = `${relative(root, dir)}/${RUN_ENTRIES.cards}`;
  if (tasks.length === 0 || /^\.\.\/|\n/.test(folder)) return [];
  const objects = await git(root, ["cat-file", "--batch"], { input: `${tip}\n${tip}:${folder}\n`, encoding: "latin1" });
  const tipMs = Number(/^committer .* (\d+) [-+]\d+$/m.exec(objects)?.[1]) * 1000;
  const isCommitted = !objects.trimEnd().endsWith(" missing");
  // In a clone, a file's own time is that of the clone.
  const edits = isCommitted ? await readLog(root, ["--root", tip, "--", `:(literal)${folder}`]) : [];
  const editedMs = new Map(edits.toReversed().flatMap(({ paths, atMs }) => paths.map((path) => [path, atMs] as const)));
  const written = tasks.flatMap(({ id, file }) => {
    const atMs = file && (editedMs.get(relative(root, file)) ?? statSync(file, { throwIfNoEntry: false })?.mtimeMs);
    return atMs ? { id, atMs } : [];
  });
  const sinceMs = Math.min(...written.map(({ atMs }) => atMs));
  if (!(sinceMs <= tipMs)) return [];
  // The oldest commit of a shallow clone stands for all before it.
  const withOldest = isShallow(repository) ? ["--root"] : [];
  const commits = await readLog(root, [`--max-age=${Math.floor(sinceMs / 1000)}`, ...withOldest, tip, "--"]);
  return commits
    .filter(({ hasParent, message }) => !hasParent || listNamedCards(message).length === 0)
    .map((found) => ({
      ...found,
      olderCards: new Set(written.flatMap(({ id, atMs }) => (atMs <= found.atMs ? id : []))),
    }));
}

async function readLog(root: string, args: readonly string[]): Promise<DatedCommit[]> {
  const entries = (await git(root, [...LOG, FORMAT, ...args])).split("\u0001").slice(1);
  return entries.map((entry) => {
    const [text = "", names = ""] = entry.split("\u0002");
    const [head = "", ...lines] = text.split("\n");
    const [commit = "", seconds, parent] = head.split(" ");
    const paths = names
      .replace(/^\0?\n/, "")
      .split("\0")
      .filter(Boolean);
    return { commit, hasParent: Boolean(parent), atMs: Number(seconds) * 1000, message: lines.join("\n"), paths };
  });
}
