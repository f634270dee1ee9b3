// What can be said of a card's checks without running them.
import { existsSync, statSync } from "node:fs";
import { isAbsolute, join, posix, resolve } from "node:path";
import { POLICY_PATH, PROJECT_FOLDER } from "@lane-stack/host/layout";
import { readShell } from "@lane-stack/host/shell";
import { commandFiles } from "../checks/command-files.js";
import { pathsInClass } from "../policy/path-classes.js";
import { hasWildcard, leavesRepository, matchesAny, spellings } from "../scope/patterns.js";
import type { Check, Task } from "../task/task.js";
import type { AuditSetting } from "./audit-card.js";
import { CUT_SHORT, explainCannotFail, mayCutTestsShort } from "./cannot-fail.js";
import type { ReportProblem } from "./report-problem.js";

const HOME_PREFIX = /^(?:~|\$HOME|\$\{HOME\})(?=\/)/;

export function auditChecks(task: Task, setting: AuditSetting, report: ReportProblem): void {
  const { policy } = setting;
  const hasCheck = task.checks.length + policy.checks.length > 0;
  if (!hasCheck && task.testsFailFirst) {
    const remedy = `Add the command under verification, or under checks in ${POLICY_PATH}.`;
    report("error", ["verification"], "The card's new tests must fail first, but no check runs them.", remedy);
  } else if (!hasCheck && task.measures.length === 0) {
    const remedy = `Add a command under verification, or under checks in ${POLICY_PATH}.`;
    report("warning", ["verification"], "No check will be run on this card's work.", remedy);
  }
  task.checks.forEach((check, index) => {
    const at = ["verification", index];
    for (const path of listUncommitted(check, task, setting)) {
      const message = `This check ${path}, which is not committed on the base branch, so no worktree will have it.`;
      report("warning", at, message, `Commit it, or provide it through setup or copy in ${POLICY_PATH}.`);
    }
    const why = explainCannotFail(check.command);
    if (why)
      report("warning", at, `This check cannot fail: ${why}.`, "Give a command that fails until the card is done.");
    else if (mayCutTestsShort(check.command))
      report("warning", at, `This check ${CUT_SHORT.message}`, CUT_SHORT.remedy);
  });
  if (addsNoEvidence(task, setting)) {
    const message = "The card repeats the project's checks and owns no test, so they pass with or without its change.";
    report("warning", ["verification"], message, "Let it own a test, or add a command that fails until it is done.");
  }
}

/** The existing files outside the checkout that a check names, by the word that names each. */
export function listOutsidePaths({ command, cwd }: Check, root: string, home: string): Map<string, string> {
  const commands = readShell(command);
  const words = commands.flatMap((each) => each.words.map((word) => word.replace(/^[\w-]+=/, "")));
  const named = words.flatMap((word): Array<[string, string]> => {
    const path = word.replace(HOME_PREFIX, () => home);
    const isOutside = isAbsolute(path) || (!command.includes("cd ") && leavesRepository(posix.join(cwd, path)));
    return isOutside ? [[word, resolve(root, cwd, path)]] : [];
  });
  // A file that the check itself writes need not exist beforehand.
  const written = new Set(commands.flatMap(({ writes }) => writes));
  return new Map(named.filter(([word, path]) => !written.has(word) && !path.includes("\0") && existsSync(path)));
}

/** "runs x" or "names x". Only the first command's arguments count, since a later one may read what was just built. */
function listUncommitted({ command, cwd }: Check, task: Task, { root, policy, isOnlyHere }: AuditSetting): string[] {
  const { executed, commands } = commandFiles(command);
  const locate = (word: string): string => posix.join(word.startsWith("/") ? "." : cwd || ".", word);
  const isMissing = (path: string): boolean => {
    const mayComeFromSetup = policy.setup !== undefined && !path.startsWith(`${PROJECT_FOLDER}/`);
    const isInstalled = /(?:^|\/)(?:node_modules|\.?venv)\//.test(path);
    return !leavesRepository(path) && !mayComeFromSetup && !isInstalled && isOnlyHere(path);
  };
  const run = executed.map(({ word }) => locate(word)).filter(isMissing);
  const words = (commands[0] ?? []).filter(
    (word, at, all) => !/^(?:-o|--(?:out|junit|log|report).*)$/.test(all[at - 1] ?? "") && word,
  );
  const read = words
    .map(locate)
    .filter((path) => !run.includes(path) && isMissing(path) && !matchesAny(task.scope.owns, path))
    .filter((path) => statSync(join(root, path)).isFile());
  return [...run.map((path) => `runs ${path}`), ...read.map((path) => `names ${path}`)];
}

/** The project's checks pass on the base, so they say nothing of a card that can add no test. */
function addsNoEvidence({ checks, measures, scope, tier }: Task, { policy, isFolder }: AuditSetting): boolean {
  const isProjects = ({ command, cwd }: Check): boolean =>
    policy.checks.some((check) => check.command === command && check.cwd === cwd);
  if (checks.length === 0 || !checks.every(isProjects) || measures.length > 0 || tier === "skip") return false;
  const owned = spellings(scope.owns);
  const isFile = (path: string): boolean => !hasWildcard(path) && /\.\w+$/.test(path) && !isFolder(path);
  // Rust keeps tests beside the code.
  if (!owned.every(isFile) || owned.some((path) => path.endsWith(".rs"))) return false;
  return pathsInClass(policy, "tests", owned).length === 0 && pathsInClass(policy, "skip", owned).length < owned.length;
}
