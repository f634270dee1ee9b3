// Which of the user's git filters, such as Git LFS or git-crypt, a file passes through. The rules are those of a
// commit: the user's checkout may be on another branch.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { removeTree } from "../files.js";
import type { Change } from "../git/commits.js";
import { askGit, git, splitNul } from "../git/git.js";
import { readFilesAt } from "../git/read-files.js";
import type { Repository } from "../git/repository.js";
import { listFiles } from "../git/trees.js";
import { makeScratchFolder } from "../storage/scratch.js";
import { type KnownRules, knownRules, readUserSettings, RULES_FILE } from "./known-rules.js";

type RulesFile = [path: string, text: Buffer];

/** With this set by the user, a pattern would match no file. */
const PLAIN_PATHSPECS = { GIT_LITERAL_PATHSPECS: undefined };
const NO_FILTER = new Set(["unspecified", "unset", "set", ""]);

/** The filter's name for each of `paths` that has one, by the rules of a commit or tree and the user's own. */
export async function findFilters(
  repository: Repository,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  if (paths.length === 0) return new Map();
  const known = knownRules(repository, commit);
  const [rules, { mayFilter, stamp }] = await Promise.all([
    readRules(repository, commit, paths, known),
    readUserSettings(repository),
  ]);
  if (!mayFilter && !rules.some(([, text]) => text.includes("filter"))) return new Map();

  if (known.answers?.stamp !== stamp) known.answers = { stamp, names: new Map() };
  const { names } = known.answers;
  const unasked = paths.filter((path) => !names.has(path));
  if (unasked.length > 0) {
    const fields = await askForFilters(repository, rules, unasked);
    for (let at = 0; at < fields.length; at += 3) names.set(fields[at] ?? "", fields[at + 2] ?? "");
  }
  return new Map(
    paths.map((path) => [path, names.get(path) ?? ""] as const).filter(([, name]) => !NO_FILTER.has(name)),
  );
}

/** Whether any file of `merged`, a merge of `sides`, can have a filter. Most projects have none, and git is asked once. */
export async function mayFilterMerge(repository: Repository, merged: string, sides: string[]): Promise<boolean> {
  if ((await readUserSettings(repository)).mayFilter) return true;
  for (const side of sides) {
    const known = knownRules(repository, side);
    const search = ["grep", "--quiet", "--no-recurse-submodules", "filter", side, "--", `:(glob)**/${RULES_FILE}`];
    known.mentionFilter ??= (await askGit(repository.root, search, { env: PLAIN_PATHSPECS })) !== undefined;
    if (known.mentionFilter) return true;
  }
  knownRules(repository, merged).mentionFilter = false;
  return false;
}

/** The rules files of a commit that bear on `paths`. */
async function readRules(
  { root }: Repository,
  commit: string,
  paths: readonly string[],
  { files }: KnownRules,
): Promise<RulesFile[]> {
  const places = [...new Set(paths.flatMap(listRulesFilesAbove))];
  const unread = places.filter((path) => !files.has(path));
  const reading = readFilesAt(root, commit, unread);
  reading.catch(() => unread.forEach((path) => files.delete(path)));
  for (const path of unread) {
    files.set(
      path,
      reading.then((found) => found.get(path)),
    );
  }
  const texts = await Promise.all(places.map(async (path) => files.get(path)));
  return places.flatMap((path, at): RulesFile[] => {
    const text = texts[at];
    return text ? [[path, text]] : [];
  });
}

/** Three fields for each path: itself, the attribute's name and its value. */
async function askForFilters(
  repository: Repository,
  rules: readonly RulesFile[],
  paths: readonly string[],
): Promise<string[]> {
  // Before 2.40 git reads attributes only from a working tree, so it gets one that holds just the rules.
  const folder = makeScratchFolder("attributes");
  try {
    for (const [path, text] of rules) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    const env = { GIT_DIR: repository.commonDir, GIT_WORK_TREE: folder, GIT_INDEX_FILE: join(folder, ".git") };
    const input = paths.map((path) => `${path}\0`).join("");
    return splitNul(await git(folder, ["check-attr", "-z", "--stdin", "filter"], { env, input }));
  } finally {
    removeTree(folder);
  }
}

/** The files among `changes` that the user's git passes through a filter when it checks `commit` out. */
export async function filteredFiles(
  repository: Repository,
  commit: string,
  changes: readonly Change[],
): Promise<string[]> {
  return [...(await findFilters(repository, commit, listWrittenFiles(changes))).keys()];
}

/** The files that lose the filter which `base` gave them, and the rules files that drop a rule or switch one off. */
export async function findLoosenedRules(
  repository: Repository,
  base: string,
  tree: string,
  changes: readonly Change[],
): Promise<string[]> {
  const edited = changes.filter(({ path }) => posix.basename(path) === RULES_FILE);
  if (edited.length === 0) return [];
  const { root } = repository;
  const [paths, rulesPaths] = [await listFiles(root, tree), edited.map(({ path }) => path)];
  const [before, after, oldRules, newRules] = await Promise.all([
    findFilters(repository, base, paths),
    findFilters(repository, tree, paths),
    readFilesAt(root, base, rulesPaths),
    readFilesAt(root, tree, rulesPaths),
  ]);
  const loosened = edited.filter(({ path, link }) => {
    // Git does not follow a link to its rules.
    const [old, now] = [listFilterLines(oldRules.get(path)), link ? [] : listFilterLines(newRules.get(path))];
    const switchesOff = (line: string): boolean => / [-!]filter\b| filter=?(?: |$)/.test(line);
    return old.some((line) => !now.includes(line)) || now.some((line) => switchesOff(line) && !old.includes(line));
  });
  const exposed = [...before].flatMap(([path, name]) => (after.get(path) === name ? [] : path));
  return [...exposed, ...loosened.map(({ path }) => path)];
}

export function listWrittenFiles(changes: readonly Change[]): string[] {
  return changes.flatMap(({ path, status, link, submodule }) =>
    status === "deleted" || link || submodule ? [] : path,
  );
}

function listRulesFilesAbove(path: string): string[] {
  const names = path.split("/");
  return names.map((_, depth) => [...names.slice(0, depth), RULES_FILE].join("/"));
}

/** Each rule that mentions a filter, as its pattern and that attribute alone. */
function listFilterLines(text: Buffer | undefined): string[] {
  return (text?.toString() ?? "").split("\n").flatMap((line) => {
    const [pattern = "", ...attributes] = line.trim().split(/\s+/);
    const filters = attributes.filter((attribute) => /^[-!]?filter(?:=|$)/.test(attribute));
    return filters.length === 0 || pattern.startsWith("#") ? [] : [pattern, ...filters].join(" ");
  });
}
