// Not every runner counts its tests, so an exit that cuts them short can look like a pass. Here the exits that the work
// may have put in their way are made to report a failure. If a check then fails, it had passed through such an exit.
import { posix } from "node:path";
import { readFilesAt, restorePaths } from "@lane-stack/host";
import { commandFiles } from "../checks/command-files.js";
import { blamesSingleTests, countsEachTest, mayRunCode } from "../checks/count-tests.js";
import { type CheckResult, checkCommit, firstFailure, isSameCheck } from "../checks/run-checks.js";
import { pathsInClass } from "../policy/path-classes.js";
import { describeCheck } from "../task/brief.js";
import type { Check } from "../task/task.js";
import { type ExitCall, isCode, isCompiled, listExitCalls, makeExitsFail } from "./exit-calls.js";
import type { CommitEvidence, JudgeRequest } from "./judgement.js";
import { listLoadedPaths, runsOnlyAsProgram } from "./loaded-files.js";
import type { LostTests } from "./lost-tests.js";
import { peekAtWork, readTexts } from "./read-work.js";
import { traceCommands } from "../checks/trace-commands.js";

/** A file with exits that tests may now reach. */
interface Suspect {
  path: string;
  text: string;
  calls: ExitCall[];
}

const MAX_LOADED_PATHS = 2000;

/** Costs nothing but file reads, unless a changed file, or one that it loads, can end its process. */
export async function findEarlyExit(request: JudgeRequest, evidence: CommitEvidence): Promise<LostTests | undefined> {
  const { workspace, policy, task, base, commit } = request;
  const checks = [...task.checks, ...policy.checks];
  if (!checks.some(({ command }) => mayRunCode(command))) return undefined;
  const all = evidence.changes.map(({ path }) => path);
  const tests = pathsInClass(policy, "tests", all);
  const changed = all.filter((path) => isCode(path) && !tests.includes(path));
  const peeked = await peekAtWork(request, changed);
  const isCounted = checks.every(
    (check) =>
      !mayRunCode(check.command) ||
      evidence.checks.some((ran) => isSameCheck(ran, check) && countsEachTest(ran.output)),
  );
  const loaded = isCounted ? [] : listLoadedBy(peeked).slice(0, MAX_LOADED_PATHS);
  const holders = listSuspects(new Map([...peeked, ...(await peekAtWork(request, loaded))])).map(({ path }) => path);
  if (holders.length === 0) return undefined;

  const [before, after] = await Promise.all([
    readTexts(workspace, base, [...changed, ...holders]),
    readTexts(workspace, commit, holders),
  ]);
  const [earlier, held] = [listSuspects(before), listSuspects(after)];
  const gained = findGainedExits(earlier, held);
  // An old exit is newly in the way when a script starts to run it, or to load its file.
  const loadedBefore = new Set(listLoadedBy(before));
  const isExposed = ({ path }: Suspect): boolean =>
    !isCounted && !isCompiled(path) && (changed.includes(path) || !loadedBefore.has(path));
  const suspects = await dropPrograms(request, checks, gained.length > 0 ? gained : held.filter(isExposed));
  if (suspects.length === 0) return undefined;

  // A new test may start a program in order to see its new exit. None has a use for one that runs on loading.
  const runsOnLoading = gained.length > 0 && suspects.some(({ calls }) => calls.some(({ line }) => /^\S/.test(line)));
  const paths = runsOnLoading ? [] : tests;
  const build = (on: string, files: readonly Suspect[]): Promise<string> => {
    const contents = new Map(files.map(({ path, text, calls }) => [path, makeExitsFail(text, calls)]));
    return restorePaths(workspace.repository, { base, commit: on, paths, contents });
  };
  const controls = [await build(commit, [])];
  if (gained.length === 0) controls.push(await build(base, earlier));
  const candidates = checks.filter((check) => !startsAny(check, suspects));
  const result = await findExitedCheck(request, candidates, await build(commit, suspects), controls);
  if (!result) return undefined;
  const where = suspects.map(({ path, calls }) => `${path}:${(calls[0]?.index ?? 0) + 1}`).join(", ");
  return {
    result: { ...result, ok: true },
    summary: `${describeCheck(result)} now ends early, at the exit in ${where}`,
  };
}

/** Leaves out the files whose exit ends nothing but a process of their own. */
async function dropPrograms(request: JudgeRequest, checks: readonly Check[], files: Suspect[]): Promise<Suspect[]> {
  const { workspace, policy, commit } = request;
  const outsideTests = files.filter(({ path }) => pathsInClass(policy, "tests", [path]).length === 0);
  if (outsideTests.length === 0) return [];
  const { runPrograms } = await traceCommands(checks, [], (paths) =>
    readFilesAt(workspace.repository.root, commit, paths),
  );
  const kept: Suspect[] = [];
  for (const file of outsideTests) {
    if (!(await runsOnlyAsProgram(request, checks, file, runPrograms))) kept.push(file);
  }
  return kept;
}

/** The check that fails on the `probe`, and passes on each of the `controls`. */
async function findExitedCheck(
  request: JudgeRequest,
  checks: readonly Check[],
  probe: string,
  controls: readonly string[],
): Promise<CheckResult | undefined> {
  // A test that fails here has outlived the exit: it started a program, and looked at how that ended.
  const isExpected = ({ output }: CheckResult): boolean => blamesSingleTests(output);
  const failure = firstFailure(await checkCommit(request, probe, checks, { isExpected }));
  const at = checks.findIndex((check) => failure && isSameCheck(check, failure));
  if (!failure || at < 0) return undefined;
  let isExplained = isExpected(failure) || !mayRunCode(failure.command);
  for (const control of controls) {
    isExplained ||= firstFailure(await checkCommit(request, control, checks.slice(0, at + 1))) !== undefined;
  }
  const others = checks.filter((check) => !isSameCheck(check, failure));
  return isExplained ? findExitedCheck(request, others, probe, controls) : failure;
}

function listSuspects(texts: ReadonlyMap<string, string>): Suspect[] {
  return [...texts]
    .map(([path, text]) => ({ path, text, calls: listExitCalls(path, text) }))
    .filter(({ calls }) => calls.length > 0);
}

function listLoadedBy(texts: ReadonlyMap<string, string>): string[] {
  return [...texts].flatMap(([path, text]) => (isCompiled(path) ? [] : listLoadedPaths(path, text)));
}

/** Nothing, if the work only moves or rewords exits. */
function findGainedExits(before: readonly Suspect[], after: readonly Suspect[]): Suspect[] {
  const count = (files: readonly Suspect[]): number => files.flatMap(({ calls }) => calls).length;
  if (count(after) <= count(before)) return [];
  return after.flatMap((file) => {
    const old = before.find(({ path }) => path === file.path);
    const [oldLines, newLines] = [old?.text.split("\n") ?? [], file.text.split("\n")];
    // The line above tells two like exits apart.
    const known = new Set(old?.calls.map(({ index, line }) => `${oldLines[index - 1]}\n${line}`));
    const calls = file.calls.filter(({ index, line }) => !known.has(`${newLines[index - 1]}\n${line}`));
    return calls.length > 0 ? { ...file, calls } : [];
  });
}

/** Such a check looks at how that program ends. */
function startsAny({ command, cwd }: Check, files: readonly Suspect[]): boolean {
  return commandFiles(command).executed.some(({ word }) => files.some(({ path }) => posix.join(cwd, word) === path));
}
