// Neither its name nor the shell text need show that a script judges the work: a variable or a pattern can hide it. Its
// part can be tried out, though. The checks still pass when a checker is emptied, and fail when what they test is.
import { posix } from "node:path";
import { restorePaths } from "@lane-stack/host";
import { checkCommit, firstFailure } from "../checks/run-checks.js";
import type { Check } from "../task/task.js";
import { isCode, isCompiled } from "./exit-calls.js";
import type { JudgeRequest } from "./judgement.js";
import { readTexts } from "./read-work.js";
import { isNamedAsProduct, type Trace } from "../checks/trace-commands.js";

const ENTRY_POINT = /(?:^|\/)(?:main|__main__|index|app|cli|server)(?:\.[^/]*)?$/;
const SHELL_SCRIPT = /\.(?:ba|z)?sh$/;
const ONLY_LOADS = /\b(?:require|import)\b/;
const STARTS_PROGRAMS =
  /\b(?:xargs|eval|run-parts|spawn\w*|exec(?:File)?Sync|execFile|subprocess|system)\b|-exec\b|sh *<</;

/** Those of `paths` that the traced commands may run, in a way that the trace could not settle. */
export function listPossibleCheckers(paths: readonly string[], trace: Trace): string[] {
  const scripts = paths.filter((path) => isCode(path) && !isCompiled(path) && !ENTRY_POINT.test(path));
  if (scripts.length === 0) return [];
  const lines = trace.texts
    .flatMap((text) => text.replaceAll(":-", ": ").split("\n"))
    .filter((line) => !ONLY_LOADS.test(line));
  const runsIndirectly = trace.runsVariable === true || lines.some((line) => STARTS_PROGRAMS.test(line));
  const isSaid = (pattern: string): boolean => {
    const expression = new RegExp(pattern);
    return lines.some((line) => expression.test(line));
  };
  return scripts.filter((path) => {
    const { base, name, dir } = posix.parse(path);
    const [file, stem, folder] = [base, name, posix.basename(dir)].map((word) => word.replace(/\W/g, "\\$&"));
    if (trace.runPrograms.has(path) || isSaid(String.raw`=.*(?<![\w.-])${file}(?![\w-])|-m +[\w.]*\b${stem}\b`))
      return true;
    if (!runsIndirectly) return false;
    if (isSaid(String.raw`(?<![\w.-])${file}(?![\w-])`) || (folder && isSaid(String.raw`\b${folder}/\S*[*$%]`)))
      return true;
    if (isNamedAsProduct(path)) return false;
    return (
      isSaid(String.raw`(?<![\w.-])(?:${stem}|${folder || stem})(?![\w.-])`) ||
      (trace.runsUnknown && SHELL_SCRIPT.test(path))
    );
  });
}

export async function findHiddenCheckers(
  request: JudgeRequest,
  checks: readonly Check[],
  candidates: readonly string[],
): Promise<string[]> {
  const { workspace, base, commit } = request;
  const checkers: string[] = [];
  for (const [path, text] of await readTexts(workspace, base, candidates)) {
    const contents = new Map([[path, /^#!.*\n/.exec(text)?.[0] ?? ""]]);
    const emptied = await restorePaths(workspace.repository, { base, commit, paths: [], contents });
    if (!firstFailure(await checkCommit(request, emptied, checks, { once: true }))) checkers.push(path);
  }
  return checkers;
}
