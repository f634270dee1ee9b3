// Which files run inside a test's own process, as far as the text of imports tells.
import { posix } from "node:path";
import { pathsInClass } from "../policy/path-classes.js";
import type { Check } from "../task/task.js";
import { isCompiled } from "./exit-calls.js";
import type { JudgeRequest } from "./judgement.js";
import { readTexts } from "./read-work.js";
import { findLines } from "./test-support.js";
import { isNamedAsChecker } from "../checks/trace-commands.js";

const QUOTED_LOAD =
  /\b(?:require(?:_relative|_once)?|import|from|include(?:_once)?|load|dofile)[ (]*(?:__DIR__ *\. *)?["'`]([^"'`\n]+)/g;
const SHELL_LOAD = /(?:^|[;&({'"]|\b(?:then|do))\s*(?:\.|source) +(?:"?\$\([^)\n]*\))?([^\s;&|]+)/gm;
const PYTHON_LOAD = /(?:^|[;"'])\s*(?:from +([\w.]+) +)?import +([\w.]+(?: *, *[\w.]+)*)/gm;
const DEFINES_MAIN = /\b(?:int|void|fn|fun|func) +[mM]ain *\(/;
const NAMED_AS_PROGRAM = /(?:^|\/)(?:bin\/[^/]*|(?:cli|main|__main__|server)\.[^/]*)$/;
const ENDINGS = ["", ".js", ".cjs", ".mjs", ".ts", ".py", ".rb", "/index.js", "/index.ts", "/__init__.py"];
const MAX_DEPTH = 5;

/** The paths at which the files that this one loads may be. */
export function listLoadedPaths(path: string, text: string): string[] {
  const names = listLoads(text).map((name) => name.replace(/^\$\{?\w+\}?\//, ""));
  const starts = names.flatMap((name) => [posix.join(posix.dirname(path), name), posix.join(".", name)]);
  return [...new Set(starts)].flatMap((start) => (start.startsWith("..") ? [] : ENDINGS.map((end) => start + end)));
}

/**
 * Whether the file only ever runs as part of a program of its own, whose exit a test sees and outlives. When in
 * doubt, it does not. `started` holds the files that the checks start, also through package scripts and recipes.
 */
export async function runsOnlyAsProgram(
  { workspace, policy, commit }: JudgeRequest,
  checks: readonly Check[],
  { path, text }: { path: string; text: string },
  started: ReadonlySet<string>,
): Promise<boolean> {
  // Go's tests are built into the package that they test, and its `init` runs before them.
  if (isCompiled(path)) return DEFINES_MAIN.test(text) && !/^func init\(/m.test(text);
  const isTestSide = (user: string): boolean =>
    pathsInClass(policy, "tests", [user]).length > 0 || isNamedAsChecker(posix.basename(user));
  const seen = new Set([path]);
  let files = [path];
  for (let depth = 0; files.length > 0; depth++) {
    if (depth === MAX_DEPTH) return false;
    const [lines, texts] = await Promise.all([
      findLines(workspace.repository.root, commit, files.map(nameModule)),
      readTexts(workspace, commit, files),
    ]);
    for (const prose of pathsInClass(policy, "skip", [...lines.keys()])) lines.delete(prose);
    const users = [...lines].map(([user, found]) => ({ user, text: found.join("\n") }));
    users.push(...checks.map(({ command }) => ({ user: "check", text: command })));
    const next: string[] = [];
    for (const file of files) {
      const others = users.filter(({ user }) => user !== file);
      const loaders = others.filter((other) => listLoads(other.text).map(nameModule).includes(nameModule(file)));
      if (loaders.some(({ user }) => isTestSide(user))) return false;
      const isStarted =
        (started.has(file) && !isTestSide(file)) ||
        others.some((other) => isTestSide(other.user) && other.text.includes(posix.basename(file)));
      const isProgram = isStarted || NAMED_AS_PROGRAM.test(file) || texts.get(file)?.startsWith("#!");
      if (loaders.length === 0 && !isProgram) return false;
      next.push(...loaders.map(({ user }) => user).filter((user) => !seen.has(user) && seen.add(user)));
    }
    files = next;
  }
  return true;
}

function listLoads(text: string): string[] {
  const spelt = [...text.matchAll(QUOTED_LOAD), ...text.matchAll(SHELL_LOAD)];
  const modules = [...text.matchAll(PYTHON_LOAD)].flatMap(([, from = "", names = ""]) => [
    from,
    ...names.split(",").map((name) => `${from}.${name.trim()}`),
  ]);
  return [
    ...spelt.map(([, name = ""]) => name.replace(/["']/g, "")),
    ...modules.map((name) => name.replace(/^\.+/, "").replaceAll(".", "/")),
  ].filter(Boolean);
}

/** What an import calls the file. */
function nameModule(path: string): string {
  const { name, dir } = posix.parse(path);
  return /^(?:index|__init__)$/.test(name) ? posix.basename(dir) || name : name;
}
