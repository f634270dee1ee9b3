import { posix } from "node:path";
import { MANIFEST_NAMES } from "../scope/lockfiles.js";
import { hasWildcard, leavesRepository, matchesAny, patternProblem } from "../scope/patterns.js";
import type { Reference } from "./references.js";

interface Lookup {
  /** Where the check runs, which a path may also start from. */
  cwd?: string;
  /** Whether a folder or a pattern stands for the prose in it too. */
  withProse: boolean;
}

/** What is known of the commit's files beyond their paths. */
interface Roles {
  prose: ReadonlySet<string>;
  tests: ReadonlySet<string>;
  /** Each `package.json`, with the name that it gives. */
  packages: ReadonlyArray<{ path: string; name?: unknown }>;
}

/** Languages whose imports name a file by its path or a package by its name, and search no other folders. */
const HAS_NO_SEARCH_PATH = /\.(?:[cm]?[jt]sx?|vue|svelte|go|rs)$/;

/** The folders that hold a path, the nearest first. The root is `.`. */
export function listFoldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === "." ? ["."] : [folder, ...listFoldersAbove(folder)];
}

/** The files of one commit, by every name under which another file may refer to them. */
export class FileIndex {
  readonly #files: ReadonlySet<string>;
  readonly #prose: ReadonlySet<string>;
  readonly #tests: ReadonlySet<string>;
  readonly #packages = new Map<string, string[]>();
  readonly #byFolder = new Map<string, string[]>();
  readonly #byParent = new Map<string, string[]>();
  /** By the path without its ending. Prose is left out. */
  readonly #byStem = new Map<string, string[]>();
  /** The paths of files without their endings, and those of folders, by their last segment. */
  readonly #byLastSegment = new Map<string, string[]>();

  constructor(files: readonly string[], { prose, tests, packages }: Roles) {
    this.#files = new Set(files);
    this.#prose = prose;
    this.#tests = tests;
    for (const path of files) {
      for (const folder of listFoldersAbove(path)) addTo(this.#byFolder, folder, path);
      addTo(this.#byParent, posix.dirname(path), path);
      if (!prose.has(path)) addTo(this.#byStem, dropEnding(path), path);
    }
    for (const path of new Set([...this.#byStem.keys(), ...this.#byFolder.keys()]))
      addTo(this.#byLastSegment, posix.basename(path), path);
    for (const { path, name } of packages)
      if (typeof name === "string") addTo(this.#packages, name, posix.dirname(path));
  }

  /** The file itself, or all that is below the folder. */
  listWithin(path: string): string[] {
    return this.#files.has(path) ? [path] : (this.#byFolder.get(path) ?? []);
  }

  listChildren(folder: string): string[] {
    return this.#byParent.get(folder) ?? [];
  }

  /** The nearest folder above the path that has a manifest, or else the root. */
  findPackage(path: string): string {
    const hasManifest = (folder: string): boolean =>
      MANIFEST_NAMES.some((name) => this.#files.has(posix.join(folder, name)));
    return listFoldersAbove(path).find(hasManifest) ?? ".";
  }

  /** The files that `from` may mean. */
  resolve({ name, isModule }: Reference, from: string, { cwd = ".", withProse }: Lookup): string[] {
    const above = listFoldersAbove(from);
    // What comes before the first folder may be a variable, or an alias such as `@/`.
    const path = name.replace(/^(?:[*@~#]?\/)+/, "");
    const found = isModule ? this.#findModule(path, from, above) : this.#findPath(path, from, above, cwd || ".");
    return withProse && !isModule ? found : found.filter((each) => !this.#prose.has(each) || each.endsWith(path));
  }

  #findPath(name: string, from: string, above: readonly string[], cwd: string): string[] {
    if (hasWildcard(name)) return this.#findPattern(name, above);
    const isPlainWord = !/[./]/.test(name);
    if (isPlainWord && !this.#byLastSegment.has(name)) return [];
    // A plain word may be the name of a package beside this one by chance.
    const starts = isPlainWord ? [...above.slice(0, above.indexOf(this.findPackage(from)) + 1), "."] : above;
    const found = [...starts, cwd].map((folder) => this.#findAt(posix.join(folder, name), above, !isPlainWord));
    return name.startsWith(".") ? (found.find(({ length }) => length > 0) ?? []) : found.flat();
  }

  #findPattern(name: string, above: readonly string[]): string[] {
    const fixed = name.replace(/[^/]*[*?{].*/s, "");
    // With no folder to start from, only a pattern such as `*.c` says anything, and only of the file's own folder.
    if (patternProblem(name.replace(/^(?:\.\.\/)+/, "")) || (!/\w/.test(fixed) && !/\*\.[\w{]/.test(name))) return [];
    return (fixed ? above : above.slice(0, 1)).flatMap((folder) => {
      const pattern = [posix.join(folder, name)];
      const files = this.#byFolder.get(posix.join(folder, fixed, ".").replace(/\/$/, "")) ?? [];
      return files.filter((path) => matchesAny(pattern, path));
    });
  }

  #findModule(name: string, from: string, above: readonly string[]): string[] {
    const findNear = (path: string): string[] =>
      above.flatMap((folder) => this.#findAt(posix.join(folder, path), above, true));
    if (name.startsWith(".")) {
      const beside = this.#findAt(posix.join(above[0] ?? ".", name), above, true);
      return beside.length > 0 ? beside : findNear(name);
    }
    const segments = name.split("/");
    const packageName = segments.slice(0, name.startsWith("@") ? 2 : 1).join("/");
    const folders = this.#packages.get(packageName);
    if (folders)
      return folders.flatMap((folder) => this.#findAt(folder, above, false)).filter((path) => !this.#tests.has(path));
    // The first segments may name the module as a whole, and the last one a symbol in the file.
    const tails = segments.map((_, at) =>
      segments
        .slice(at)
        .join("/")
        .replace(/^[@~#$]/, ""),
    );
    if (HAS_NO_SEARCH_PATH.test(from)) return tails.map(findNear).find(({ length }) => length > 0) ?? [];
    const heads = segments.map((_, at) => segments.slice(0, segments.length - at).join("/"));
    const findAnywhere = (path: string): string[] => this.#findOnSearchPath(path, from, above);
    return [...heads.slice(0, 2), ...tails.slice(1, -1)].map(findAnywhere).find(({ length }) => length > 0) ?? [];
  }

  /** Any folder may be on a search path, as with `-I`, `sys.path` or a Java source root. */
  #findOnSearchPath(name: string, from: string, above: readonly string[]): string[] {
    const stem = dropEnding(name);
    const endings = [
      posix.extname(name) || posix.extname(from),
      ...(/\.(?:java|kt)$/.test(from) ? [".java", ".kt"] : []),
    ];
    return (this.#byLastSegment.get(posix.basename(stem)) ?? [])
      .filter((path) => `/${path}`.endsWith(`/${stem}`))
      .map((path) => this.#findAt(path, above, true))
      .filter((files) => files.some((file) => endings.includes(posix.extname(file))))
      .flat();
  }

  /** With `anyEnding`, `a.js` also means `a.ts`, and `a.h` or `a.o` also `a.c`. */
  #findAt(spelt: string, above: readonly string[], anyEnding: boolean): string[] {
    const path = spelt.replace(/\/$/, "");
    if (leavesRepository(path)) return [];
    // A file that names a folder of its own, as `..` does, seldom means all that is in it.
    if (above.includes(path)) return this.#byStem.get(posix.join(path, "index")) ?? [];
    const stems = anyEnding ? [...new Set([path, dropEnding(path)])] : [];
    // The way may lead through a link or a submodule.
    const passed = listFoldersAbove(path).filter((folder) => this.#files.has(folder));
    return [...this.listWithin(path), ...stems.flatMap((stem) => this.#byStem.get(stem) ?? []), ...passed];
  }
}

function dropEnding(path: string): string {
  return path.replace(/(?<=[^/.])(?:\.d)?\.\w+$/, "");
}

function addTo(lists: Map<string, string[]>, key: string, value: string): void {
  const list = lists.get(key) ?? [];
  lists.set(key, list);
  list.push(value);
}
