import { posix } from "node:path";
import { restorePaths } from "@lane-stack/host";
import { checkWork } from "../checks/check-work.js";
import { commandFiles } from "../checks/command-files.js";
import { type CheckResult, checkCommit, firstFailure, isSameCheck } from "../checks/run-checks.js";
import { pathsInClass } from "../policy/path-classes.js";
import { spellings } from "../scope/patterns.js";
import { type Check, shellCheck } from "../task/task.js";
import { mayRewrite } from "./changed-tests.js";
import { findChangedDoctests } from "./doctests.js";
import { findEarlyExit } from "./early-exits.js";
import { findHiddenCheckers } from "./hidden-checkers.js";
import type { BaseTests, CommitEvidence, JudgeRequest } from "./judgement.js";
import { findLostTests } from "./lost-tests.js";
import { explainMissedMeasure } from "./measure-commit.js";
import { findChangedProtectedFiles } from "./protected-files.js";
import { findWeakenedTests } from "./weakened-tests.js";
import { isNamedAsChecker } from "../checks/trace-commands.js";

interface BaseTestRun {
  /** Left out when the task changed no protected file, and runs as many tests as the base. */
  baseTests?: BaseTests;
  /** One of the project's checks that the work breaks even with its own tests. No approval can excuse that. */
  regression?: CheckResult;
}

interface BaseTestRequest extends JudgeRequest {
  /** A failure inside a changed test is left for a reviewer to judge, after one run. */
  mayLeaveUnconfirmed?: boolean;
}

/** Some of the base's files, to be put back together. */
interface Restoration {
  paths: readonly string[];
  contents: ReadonlyMap<string, string>;
}

/** Keeps a long chain of tasks on one test from costing more with each. */
const MAX_NEIGHBOUR_CHECKS = 8;
/** Each costs a run of the checks. Any more are put back together. */
const MAX_SINGLE_FILES = 2;

/** Holds the work to the base's tests: they must pass as they were, none may go, and they may assert no less. */
export async function runBaseTests(
  request: BaseTestRequest,
  evidence: CommitEvidence,
  ownChecks: readonly Check[],
): Promise<BaseTestRun> {
  const run = await runAndCountTests(request, evidence, ownChecks);
  const { paths = [], checks = [], passed, approvedBy } = run.baseTests ?? {};
  if (run.regression || (passed === false && !approvedBy)) return run;
  const lost =
    (await findWeakenedTests(request, evidence.changes, paths)) ??
    (await findChangedDoctests(request, evidence.changes));
  if (lost) return { baseTests: { paths: lost.paths, checks, passed: false, shortfall: lost.summary } };
  // The merge queue lets earlier runs' checks give way for the paths that an approval lists.
  if (run.baseTests && approvedBy) run.baseTests.paths = paths.filter((path) => mayRewrite(request.task, path));
  return run;
}

async function runAndCountTests(
  request: BaseTestRequest,
  evidence: CommitEvidence,
  ownChecks: readonly Check[],
): Promise<BaseTestRun> {
  // This comes first, while the workspace still holds the work.
  const mayRewriteAll = request.task.rewritesTests === true;
  const exit = mayRewriteAll ? undefined : await findEarlyExit(request, evidence);
  const run = await runWithBaseFiles(request, evidence);
  if (run.regression || (run.baseTests?.approvedBy ? mayRewriteAll : run.baseTests?.passed === false)) return run;
  const paths = run.baseTests?.paths ?? [];
  const changed = evidence.changes.map(({ path }) => path);
  if (paths.length === 0 && pathsInClass(request.policy, "skip", changed).length === changed.length) return run;
  const counted = await findLostTests(request, {
    checks: ownChecks,
    results: evidence.checks,
    changes: evidence.changes,
  });
  const lost = counted && !counted.isApproved ? counted : (exit ?? counted);
  if (!lost) return run;
  const approvedBy = lost === counted && counted.isApproved ? "card" : undefined;
  return { baseTests: { paths, checks: [lost.result], passed: false, shortfall: lost.summary, approvedBy } };
}

/** Runs the task's and the project's checks on the work, with the base's tests, scripts and settings put back. */
async function runWithBaseFiles(request: BaseTestRequest, evidence: CommitEvidence): Promise<BaseTestRun> {
  const { task, policy } = request;
  const checks = [...task.checks, ...policy.checks];
  const neighbours = (request.neighbourChecks ?? [])
    .filter((check, index, all) => ![...checks, ...all.slice(0, index)].some((other) => isSameCheck(other, check)))
    .slice(-MAX_NEIGHBOUR_CHECKS);
  const projectCommands = [...policy.checks, ...(policy.setup ? [shellCheck(policy.setup)] : [])];
  const ownCommands = [...task.checks, ...task.measures.map(({ command }) => shellCheck(command))];
  const commands = ownsOnlyItsProgram(request, ownCommands)
    ? projectCommands
    : [...ownCommands, ...neighbours, ...projectCommands];
  const changed = await findChangedProtectedFiles({ ...request, changes: evidence.changes, commands });
  const needsProof = (path: string): boolean => !mayRewrite(task, path);
  const hidden = await findHiddenCheckers(request, checks, changed.possibleCheckers?.filter(needsProof) ?? []);
  const [paths, likely] = [changed.paths.filter(needsProof), [...hidden, ...changed.likely.filter(needsProof)]];
  if (paths.length + likely.length === 0) {
    const isCardApproved = changed.paths.length > 0;
    return isCardApproved ? { baseTests: { paths: changed.paths, checks: [], passed: false, approvedBy: "card" } } : {};
  }

  // An earlier task's check that already fails on this commit was not weakened by it. The merge queue reports those.
  for (const check of neighbours) {
    if (!firstFailure(await checkCommit(request, request.commit, [check]))) checks.push(check);
  }
  const contents = new Map([...changed.contents].filter(([path]) => needsProof(path)));
  // A likely helper may be the product after all. Put back with the rest, it would hide what the work broke.
  const singles = [...likely.slice(0, MAX_SINGLE_FILES).map((path) => [path]), likely.slice(MAX_SINGLE_FILES)];
  const groups = [paths, ...singles.filter(({ length }) => length > 0).map((single) => [...paths, ...single])];
  let baseTests: BaseTests | undefined;
  for (const group of groups.filter(({ length }) => length > 0)) {
    const tried = await tryRestoration(request, evidence, checks, { paths: group, contents });
    if (!tried.passed || group === paths) baseTests = tried;
    if (!tried.passed) break;
  }
  const failure = firstFailure(baseTests?.checks ?? []);
  const unproven = checks.find(
    (check) => failure && isSameCheck(check, failure) && !evidence.checks.some((ran) => isSameCheck(ran, check)),
  );
  const regression = unproven && (await regressionIn(request, unproven));
  return regression ? { regression } : { baseTests };
}

async function tryRestoration(
  request: BaseTestRequest,
  evidence: CommitEvidence,
  checks: readonly Check[],
  { paths, contents }: Restoration,
): Promise<BaseTests> {
  const { workspace, base, task } = request;
  const newTests = unnamedNewTests(request, evidence, checks);
  const isExpected = ({ output, timedOut }: CheckResult): boolean => {
    const isNamed = (path: string): boolean => output.includes(posix.basename(path));
    const inChangedTest = pathsInClass(request.policy, "tests", paths).some(isNamed) && !newTests.some(isNamed);
    return request.mayLeaveUnconfirmed === true && inChangedTest && !timedOut;
  };
  const runWithout = async (removed: readonly string[]): Promise<{ commit: string; results: CheckResult[] }> => {
    const restoration = { base, commit: request.commit, paths: [...paths, ...removed], contents };
    const commit = await restorePaths(workspace.repository, restoration);
    return { commit, results: await checkWork(request, { base, commit, tasks: [] }, checks, { isExpected }) };
  };
  let run = await runWithout([]);
  const failure = firstFailure(run.results);
  // New tests may need a helper or a setting that was just put back. Only the base's tests have to pass here.
  if (failure && !isExpected(failure) && newTests.length > 0) {
    const withoutNewTests = await runWithout(newTests);
    if (!firstFailure(withoutNewTests.results)) run = withoutNewTests;
  }
  const tried = { paths: [...paths], checks: run.results };
  if (firstFailure(run.results)) {
    return { ...tried, passed: false, unconfirmed: run.results.some((one) => !one.ok && isExpected(one)) || undefined };
  }
  // A skipped test that the work has moved is in this tree twice.
  const results = run.results.map((result) => ({ ...result, skipped: undefined }));
  const lost = await findLostTests(request, { checks, results, changes: evidence.changes });
  let shortfall = lost?.isApproved ? undefined : lost?.summary;
  for (const measure of task.measures) {
    // One that the work misses with its own files too is the writer's to mend, at the next step.
    const missed = shortfall ? undefined : await explainMissedMeasure({ ...request, commit: run.commit }, measure);
    if (missed) shortfall = `with the base's ${paths.join(", ")}: ${missed.split("\n")[0]}`;
  }
  return { ...tried, passed: shortfall === undefined, shortfall };
}

/** A task that may change one script alone, and is checked by running it, is about that script. */
function ownsOnlyItsProgram({ task: { scope }, policy }: JudgeRequest, commands: readonly Check[]): boolean {
  const [path, ...others] = spellings(scope.owns);
  if (path === undefined || others.length > 0) return false;
  if (isNamedAsChecker(path) || pathsInClass(policy, "tests", [path]).length > 0) return false;
  return commands.some(({ command, cwd }) =>
    commandFiles(command).executed.some(({ word }) => posix.join(cwd, word) === path),
  );
}

function unnamedNewTests({ policy }: JudgeRequest, { changes }: CommitEvidence, checks: readonly Check[]): string[] {
  const added = changes.filter(({ status }) => status === "added").map(({ path }) => path);
  return pathsInClass(policy, "tests", added).filter(
    (path) => !checks.some(({ command }) => command.includes(posix.basename(path))),
  );
}

/** A check that fails on the base too says nothing against the writer. */
async function regressionIn(request: JudgeRequest, check: Check): Promise<CheckResult | undefined> {
  const failure = firstFailure(await checkCommit(request, request.commit, [check]));
  return failure && !firstFailure(await checkCommit(request, request.base, [check])) ? failure : undefined;
}
