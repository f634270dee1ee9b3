import { posix } from "node:path";
import { PROJECT_FOLDER } from "@lane-stack/host/layout";
import { commandFiles } from "./command-files.js";
import { findRecipeCall } from "./recipes.js";
import { leavesRepository } from "../scope/patterns.js";
import type { Check } from "../task/task.js";
import { readPackageJson } from "./manifest-settings.js";

export interface Trace {
  /** The last part of every word on the way, which includes each program's name. */
  programs: Set<string>;
  /** The files that decide whether a command passes. Some may not exist. */
  scripts: Set<string>;
  /** Some command runs a file that only a variable names. */
  runsVariable?: true;
  /** Some command runs a file whose name is worked out as it runs. */
  runsUnknown?: true;
  /** Files that are named like the product, and are run for their exit code alone. */
  runPrograms: Set<string>;
  /** The commands, and the scripts and recipes that were read on the way. */
  texts: string[];
}

/** Shell text, with the folders that its relative paths may start from. */
interface Source {
  text: string;
  folders: string[];
}

type Follow = (text: string, path: string) => Source[];

const MAX_DEPTH = 6;
const MAX_SCRIPT_BYTES = 2 ** 18;
const PACKAGE_RUNNERS = ["npm", "pnpm", "yarn", "bun", "turbo", "nx", "lerna", "run-s", "run-p", "npm-run-all"];
const CHECKER = /(?:^|[/._-])(?:check|verif|test|spec|lint|valid|assert|smoke|ci\b|gate\b|judge)/i;
const PRODUCT = /(?:^|\/)(?:(?:src|lib|app|bin|cmd)\/|(?:main|index|app|cli|server)\.[^/]*$)/;
const HELPER_SCRIPT = /\.(?:ba|z)?sh$|(?:^|\/)(?:scripts?|tools|hack|\.?ci)\/[^/.]+(?:\.(?:[cm]?[jt]s|py|rb|pl))?$/;
const EXPECTATION = /expected|golden/i;

/**
 * Follows commands through package scripts, recipes and shell scripts, as the base has them. A program that a check
 * runs in order to look at it is the product, and is left out: putting that back would undo the work.
 */
export async function traceCommands(
  commands: readonly Check[],
  changed: readonly string[],
  read: (paths: string[]) => Promise<Map<string, Buffer>>,
): Promise<Trace> {
  const trace: Trace = { programs: new Set(), scripts: new Set(), runPrograms: new Set(), texts: [] };
  const seen = new Set<string>();
  let sources: Source[] = commands.map(({ command, cwd }) => ({ text: command, folders: [cwd] }));
  for (let depth = 0; depth < MAX_DEPTH && sources.length > 0; depth++) {
    const leads = sources.flatMap((source) => examine(source, changed, trace));
    const files = await read([...new Set(leads.map(({ path }) => path))]);
    for (const [path, bytes] of files) {
      if (!path.endsWith(".json")) trace.texts.push(bytes.toString("utf8", 0, MAX_SCRIPT_BYTES));
    }
    sources = leads
      .flatMap(({ path, follow }) =>
        files.has(path) ? follow(files.get(path)?.toString("utf8", 0, MAX_SCRIPT_BYTES) ?? "", path) : [],
      )
      .filter((source) => !seen.has(JSON.stringify(source)) && seen.add(JSON.stringify(source)));
  }
  return trace;
}

/** Adds what one piece of shell shows to the trace, and returns the files to read next. */
function examine(source: Source, changed: readonly string[], trace: Trace): Array<{ path: string; follow: Follow }> {
  const { commands, executed, settings, folders: entered, runsVariable, runsUnknown } = commandFiles(source.text);
  const words = commands.flat();
  const folders = [
    ...new Set([...source.folders, ...source.folders.flatMap((from) => entered.map((to) => posix.join(from, to)))]),
  ];
  const resolve = (word: string): string[] => {
    // Where a path starts with a variable, such as the script's own folder or the root, both are tried.
    const starts = word.startsWith("/") ? ["", ...folders] : folders;
    return starts.map((folder) => posix.join(folder || ".", word)).filter((path) => !leavesRepository(path));
  };
  const names = new Set(words.map((word) => posix.basename(word)));
  for (const name of names) trace.programs.add(name);
  if (runsVariable) trace.runsVariable = true;
  if (runsUnknown) trace.runsUnknown = true;
  trace.texts.push(source.text);
  for (const { word, isInspected } of executed) {
    if (!isInspected) for (const path of resolve(word)) trace.runPrograms.add(path);
  }

  const checkers = executed.flatMap(({ word, isInspected }) =>
    resolve(word).filter((path) => isChecker(path, isInspected)),
  );
  const mentioned = [...settings, ...words.filter((word) => EXPECTATION.test(word))].flatMap(resolve);
  for (const path of [...checkers, ...mentioned]) trace.scripts.add(path);

  const followScript: Follow = (text, path) => {
    if (isShellScript(path, text)) return [{ text, folders: [...folders, posix.dirname(path)] }];
    for (const helper of changed.filter((other) => isHelperOf(text, other))) trace.scripts.add(helper);
    for (const word of text.split(/[^\w-]+/)) trace.programs.add(word);
    return [];
  };
  const followPackage: Follow = (text, path) =>
    Object.entries(readPackageJson(text)?.scripts ?? {})
      .filter(([name]) => isCalled(name, words))
      .map(([, script]) => ({ text: script, folders: [posix.dirname(path)] }));

  // In a workspace, the scripts of the packages that were changed are run too.
  const manifests = PACKAGE_RUNNERS.some((runner) => names.has(runner))
    ? [...resolve("package.json"), ...new Set(changed.flatMap(manifestsAbove))]
    : [];
  const recipes = commands
    .flatMap((command) => findRecipeCall(command) ?? [])
    .flatMap(({ files, reach }) => {
      // A recipe runs where make does, which for a file named with `-f` is not that file's folder.
      const follow: Follow = (text, path) =>
        reach(text).map((recipe) => ({ text: recipe, folders: [...new Set([posix.dirname(path), ...folders])] }));
      return files.flatMap(resolve).map((path) => ({ path, follow }));
    });
  return [
    ...checkers.map((path) => ({ path, follow: followScript })),
    ...manifests.map((path) => ({ path, follow: followPackage })),
    ...recipes,
  ];
}

/**
 * A script that is named as a checker may be run in a way that no trace can follow: through a variable, a pattern or a
 * tool that we do not know. One that the commands do name, and only look at, is the product.
 */
export function mayRunUntraced(path: string, { programs, runsVariable }: Trace): boolean {
  const isCheckScript = HELPER_SCRIPT.test(path) && CHECKER.test(posix.basename(path)) && !PRODUCT.test(path);
  return isCheckScript && (runsVariable === true || !programs.has(posix.basename(path)));
}

export function isNamedAsChecker(path: string): boolean {
  return path.startsWith(`${PROJECT_FOLDER}/`) || CHECKER.test(path);
}

export function isNamedAsProduct(path: string): boolean {
  return PRODUCT.test(path);
}

function isChecker(path: string, isInspected: boolean): boolean {
  if (path.startsWith(`${PROJECT_FOLDER}/`) || CHECKER.test(posix.basename(path))) return true;
  return !PRODUCT.test(path) && (CHECKER.test(path) || !isInspected);
}

function isShellScript(path: string, text: string): boolean {
  return text.startsWith("#!") ? /^.*sh\b/.test(text) : ["", ".sh", ".bash", ".zsh"].includes(posix.extname(path));
}

function isCalled(script: string, words: readonly string[]): boolean {
  const names = [script, script.replace(/^(?:pre|post)/, "")];
  const calls = (word: string, name: string): boolean =>
    word === name ||
    (word === "t" && name === "test") ||
    (word.endsWith("*") && name.startsWith(word.replace(/\*+$/, "")));
  return words.some((word) => names.some((name) => calls(word, name)));
}

/** A checker in another language imports the product too, so only what is named like a checker counts. */
function isHelperOf(checker: string, path: string): boolean {
  const isCheckerLike = CHECKER.test(path) || EXPECTATION.test(path) || /^(?:scripts|tools)\//.test(path);
  return isCheckerLike && !PRODUCT.test(path) && checker.includes(posix.parse(path).name);
}

function manifestsAbove(path: string): string[] {
  const segments = path.split("/");
  return segments.map((_, depth) => [...segments.slice(0, depth), "package.json"].join("/"));
}
