// Files that a tool picks up by their names or places, although nothing refers to them.
import { posix } from "node:path";
import { pathsInClass } from "../policy/path-classes.js";
import type { Policy } from "../policy/policy.js";
import { MANIFEST_NAMES } from "../scope/lockfiles.js";
import { matchesAny } from "../scope/patterns.js";
import { commandFiles } from "./command-files.js";
import type { FileIndex } from "./file-index.js";
import { isNamedAfterProgram, settingsPatterns } from "./tool-settings.js";

/** These shape how the code below them is built or loaded, whichever program starts that. */
const BUILD_FILE =
  /^(?:build\.rs|conftest\.py|__init__\.py|setup\.(?:py|cfg)|[jt]sconfig.*\.json|CMakeLists\.txt|meson\.build|configure(?:\.ac)?|Makefile\.(?:am|in)|BUILD(?:\.bazel)?|go\.work|.*\.(?:gemspec|\w+proj|props))$/;
/** Named as the settings of some tool. */
const MAY_BE_SETTINGS = /^\.|\.(?:toml|ini|cfg|properties)$|\.config\.|^rust-toolchain$/;
const SETTINGS_FOLDERS = [".cargo", ".config", ".mvn"];
/** In these languages the files of a folder see each other with no import. */
const SHARES_FOLDER = /\.(?:go|java|kt|scala|cs|swift)$/;

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** Commands that are told no path and find their own files. `onlyTests` of those, or all. */
const DISCOVERIES: ReadonlyArray<{ command: RegExp; files: RegExp; onlyTests?: boolean }> = [
  {
    command: /(?:^| )(?:(?:node|tsx) --test|vitest(?: run)?|jest|mocha|ava|(?:bun|deno) test)$/,
    files: SCRIPT,
    onlyTests: true,
  },
  { command: /(?:^| )(?:pytest|unittest(?: discover)?)$/, files: /\.py$/, onlyTests: true },
  { command: /(?:^| )(?:eslint|oxlint|biome \w+)$/, files: SCRIPT },
  { command: /(?:^| )(?:ruff \w+|mypy|flake8|pyright|black)$/, files: /\.pyi?$/ },
  { command: /(?:^| )rspec$/, files: /\.rb$/, onlyTests: true },
  { command: /(?:^| )go \w+ \.\/\.\.\.$/, files: /\.go$/ },
  { command: /(?:^| )cargo \w+$/, files: /^(?:src|tests|examples|benches)\/.*\.rs$/ },
  { command: /(?:^| |\/)(?:mvnw?|gradlew?)(?: \w+)+$/, files: /^src\// },
];
const KNOWS_PACKAGES = /^(?:p?npm|yarn|bun|turbo|cargo|npx|vitest)$/;
const PICKS_PACKAGE = /^(?:--filter|-F|--package|-p|--project|--root)$/;
const ALL_PACKAGES =
  /^cargo |^(?:p?npm|yarn) (?:.* )?(?:(?:--)?workspaces|-ws|-r|--recursive)(?: |$)|(?:^| )tsc(?: -\S+)*$/;

/** The settings that are `present` in a folder, and those of them that the check's programs have `used`. */
export function listSettings(
  index: FileIndex,
  folder: string,
  programs: ReadonlySet<string>,
): { present: string[]; used: string[] } {
  const hidden = SETTINGS_FOLDERS.flatMap((name) => index.listWithin(posix.join(folder, name)));
  const files = [...index.listChildren(folder), ...hidden];
  const own = settingsPatterns(programs);
  const isBuildFile = (name: string): boolean => BUILD_FILE.test(name) || MANIFEST_NAMES.includes(name);
  return {
    present: files.filter((path) => MAY_BE_SETTINGS.test(posix.basename(path)) || matchesAny(settingsPatterns(), path)),
    used: files.filter(
      (path) => isBuildFile(posix.basename(path)) || matchesAny(own, path) || isNamedAfterProgram(path, programs),
    ),
  };
}

/** The files that are compiled together with this one, or that hold what its tests expect. */
export function listSiblings(index: FileIndex, path: string): string[] {
  const { dir, base, ext } = posix.parse(path);
  const snapshots = index.listWithin(posix.join(dir, "__snapshots__", `${base}.snap`));
  if (!SHARES_FOLDER.test(path)) return snapshots;
  // A Java test is in the package of the code that it tests.
  const folders = new Set([dir || ".", dir.replace(/(?<=^|\/)src\/test\//, "src/main/")]);
  return [...folders].flatMap((folder) => index.listChildren(folder)).filter((other) => other.endsWith(ext));
}

/** What the programs in these scripts find below `cwd` by themselves. */
export function listDiscovered(files: readonly string[], policy: Policy, cwd: string, scripts: string[]): string[] {
  const lines = listUndirected(scripts).map((words) =>
    words.filter((word) => word === "--test" || !/^(?:-|\.$)/.test(word)).join(" "),
  );
  const prefix = cwd ? `${cwd}/` : "";
  return DISCOVERIES.filter(({ command }) => lines.some((line) => command.test(line))).flatMap((discovery) => {
    const found = files.filter((path) => path.startsWith(prefix) && discovery.files.test(path.slice(prefix.length)));
    return discovery.onlyTests ? pathsInClass(policy, "tests", found) : found;
  });
}

/** Whether these scripts, run at the top of a workspace, work on all its packages. */
export function runsWholeWorkspace(scripts: readonly string[]): boolean {
  return listUndirected(scripts).some((words) => ALL_PACKAGES.test(words.join(" ")));
}

/** The words of each command. None if the scripts enter a folder or pick a package, and so may run anywhere. */
function listUndirected(scripts: readonly string[]): string[][] {
  const read = scripts.map(commandFiles);
  const commands = read.flatMap((each) => each.commands);
  const picksPackage = (words: readonly string[]): boolean =>
    KNOWS_PACKAGES.test(words[0] ?? "") && words.some((word) => PICKS_PACKAGE.test(word));
  return read.some(({ folders }) => folders.length > 0) || commands.some(picksPackage) ? [] : commands;
}
