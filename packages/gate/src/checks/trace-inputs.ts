// The files that a check with `paths` depends on. Such a list goes stale, so it is only where the search starts.
import { posix } from "node:path";
import { listEntries, readFilesAt, readLinks } from "@lane-stack/host";
import { pathsInClass } from "../policy/path-classes.js";
import type { Policy } from "../policy/policy.js";
import { forbids } from "../scope/patterns.js";
import { type Check, shellCheck } from "../task/task.js";
import { commandFiles } from "./command-files.js";
import { FileIndex, listFoldersAbove } from "./file-index.js";
import { listDiscovered, listSettings, listSiblings, runsWholeWorkspace } from "./found-by-tools.js";
import { readPackageJson } from "./manifest-settings.js";
import { listReferences, mayRefer, type Reference } from "./references.js";
import { type Trace, traceCommands } from "./trace-commands.js";

interface Search {
  root: string;
  commit: string;
  /** Git's mode, type and object for each file of the commit. */
  versions: ReadonlyMap<string, string>;
  policy: Policy;
  check: Check;
}

/** A larger file is data or a bundle. It counts, but is not read. */
const MAX_SOURCE_BYTES = 2 ** 20;
const FILES_AT_ONCE = 256;
const MOST_KEPT_FILES = 50_000;
const LINK_MODE = "120000";
/** Settings that are programs, and may read the prose that they name. */
const READS_FILES = /\.(?:rs|[cm]?[jt]s)$|(?<!setup)\.py$/;
/** The settings of JavaScript's tools at the root. Other build files name a folder because they use it. */
const LISTS_PACKAGES = /^(?!package\.json)[^/]*\.(?:json|[cm]?[jt]s)$/;
const NAMES_ONE_FILE = /^[^*]*\.\w+$/;

/** What each version of a file refers to. Most files are the same from one commit to the next. */
const known = new Map<string, Reference[]>();

/** The check's `paths`, what its command names or its tools pick up, and all that those refer to in turn. */
export async function traceInputs(search: Search): Promise<Set<string>> {
  const { root, commit, versions, policy, check } = search;
  const files = [...versions.keys()];
  const [entries, trace, setup, manifests, links] = await Promise.all([
    listEntries(root, commit),
    traceShell(search, [check]),
    traceShell(search, policy.setup ? [shellCheck(policy.setup)] : []),
    readFilesAt(
      root,
      commit,
      files.filter((path) => posix.basename(path) === "package.json"),
    ),
    [...versions.values()].some((version) => version.startsWith(LINK_MODE)) ? readLinks(root, commit) : undefined,
  ]);
  const prose = new Set(pathsInClass(policy, "skip", files));
  const packages = [...manifests].map(([path, bytes]) => ({ path, name: readPackageJson(bytes.toString())?.name }));
  const index = new FileIndex(files, { prose, packages, tests: new Set(pathsInClass(policy, "tests", files)) });
  const listed = files.filter((path) => forbids(check.paths ?? [], path));
  const start = posix.join(check.cwd, "command");
  const words = trace.texts.flatMap((text) => commandFiles(text).commands.flat());
  const isWhole = index.findPackage(start) === "." && runsWholeWorkspace(trace.texts);
  // The settings at the top of a workspace list every package, and the check is about some.
  const isAbovePackages = !isWhole && listed.every((path) => index.findPackage(path) !== ".");

  const inputs = new Set(pathsInClass(policy, "sensitive", files));
  const followed = new Set<string>();
  const settings = new Set<string>();
  const folders = new Set<string>();
  const asked = new Set<string>();
  let waiting: string[] = [];
  const follow = (paths: Iterable<string>): void => {
    for (const path of paths) if (isNew(followed, path)) waiting.push(path);
  };
  const enter = (path: string): void => {
    for (const folder of listFoldersAbove(path).filter((each) => isNew(folders, each))) {
      const { present, used } = listSettings(index, folder, trace.programs);
      for (const each of present) inputs.add(each);
      for (const each of used) settings.add(each);
      follow(used);
    }
  };

  enter(start);
  follow(listed);
  follow([...trace.scripts, ...setup.scripts].filter((path) => versions.has(path)));
  follow(listDiscovered(files, policy, check.cwd, trace.texts));
  // A word such as `docs` in `npm run docs` may well be no path, so prose counts only by its own name.
  for (const name of new Set(words)) follow(index.resolve({ name }, start, { withProse: false }));

  while (waiting.length > 0) {
    const paths = waiting;
    waiting = [];
    const sources = paths.filter(
      (path) => !prose.has(path) && mayRefer(path) && (entries.get(path)?.size ?? Infinity) <= MAX_SOURCE_BYTES,
    );
    for (const path of paths) {
      inputs.add(path);
      enter(path);
      follow(listSiblings(index, path));
      const target = links?.paths.includes(path) ? links.follow(path).target : undefined;
      if (target) follow(index.listWithin(target));
    }
    for (const [path, references] of await readReferences(search, sources, isWhole)) {
      const lookup = { cwd: check.cwd, withProse: !settings.has(path) };
      const onlyFiles = isAbovePackages && settings.has(path) && LISTS_PACKAGES.test(path);
      const place = [posix.dirname(path), posix.extname(path), lookup.withProse].join();
      const found = references
        .filter(({ name, isModule }) => !onlyFiles || isModule || NAMES_ONE_FILE.test(name))
        .filter(({ name, isModule }) => isNew(asked, [place, isModule, name].join()))
        .flatMap((reference) => index.resolve(reference, path, lookup));
      // A manifest names the README in order to publish it.
      follow(lookup.withProse || READS_FILES.test(path) ? found : found.filter((each) => !prose.has(each)));
    }
  }
  return inputs;
}

/** The trace's `texts` hold only shell that the commands reach, and no whole Makefile or program. */
async function traceShell({ root, commit }: Search, commands: readonly Check[]): Promise<Trace> {
  const notShell = new Set<string>();
  const trace = await traceCommands(commands, [], async (paths) => {
    const files = await readFilesAt(root, commit, paths);
    for (const [path, bytes] of files) if (!path.endsWith("sh")) notShell.add(bytes.toString());
    return files;
  });
  return { ...trace, texts: trace.texts.filter((text) => !notShell.has(text)) };
}

function isNew(seen: Set<string>, value: string): boolean {
  return seen.size < seen.add(value).size;
}

async function readReferences(
  { root, commit, versions }: Search,
  paths: readonly string[],
  withMembers: boolean,
): Promise<Map<string, Reference[]>> {
  if (known.size >= MOST_KEPT_FILES) known.clear();
  const toKey = (path: string): string => [versions.get(path), posix.basename(path), withMembers].join();
  const found = new Map(paths.map((path) => [path, known.get(toKey(path))]));
  const unread = paths.filter((path) => !found.get(path));
  for (let at = 0; at < unread.length; at += FILES_AT_ONCE) {
    for (const [path, bytes] of await readFilesAt(root, commit, unread.slice(at, at + FILES_AT_ONCE))) {
      const references = bytes.includes(0) ? [] : listReferences(path, bytes.toString(), withMembers);
      known.set(toKey(path), references);
      found.set(path, references);
    }
  }
  return new Map([...found].map(([path, references = []]) => [path, references]));
}
