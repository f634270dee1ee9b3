// A merged card's checks go on guarding its work after its run has ended, for as long as its file is kept.
import { posix } from "node:path";
import {
  type Check,
  checkScope,
  isSameCheck,
  mayRunCode,
  pathsInClass,
  readRunFolder,
  type Task,
} from "@lane-stack/gate";
import type { Change } from "@lane-stack/host";
import { cardFiles, findRuns } from "../../core/state/find-run.js";
import type { Base } from "../store/base-branch.js";
import type { RunContext } from "../store/run-context.js";
import type { MergeCandidate } from "./candidate.js";

/** A check of another run's card, which is named `<run>/<id>`. */
export interface BorrowedCheck extends Check {
  card: string;
}

/** The checks of other runs' cards, merged or not, that the candidate's changes could break. It starts no process. */
export function listEndangeredChecks(run: RunContext, { policy }: Base, candidate: MergeCandidate): BorrowedCheck[] {
  const cards = (run.trials.otherCards ??= readOtherCards(run));
  if (cards.length === 0) return [];
  // Work whose change to the tests has been approved may outdate such a check too.
  const changes = candidate.entries
    .filter(({ id, task, work }) => !rewritesTests(task) && run.store.card(id).progress.approved !== work.commit)
    .flatMap(({ task }) => candidate.changes.filter((change) => owns(task, change)));
  const paths = changes.map(({ path }) => path);
  // Where the project has no tests of its own, these checks are all that any change to code can be held to.
  const isUnguarded =
    !policy.checks.some(({ command }) => mayRunCode(command)) &&
    pathsInClass(policy, "skip", paths).length < paths.length;
  // The judge has ruled on what became of a test, and a check of a file that is gone can only fail.
  const tests = new Set(pathsInClass(policy, "tests", paths));
  const settled = changes.filter(({ path, status }) => status === "deleted" || tests.has(path));
  const known = [...policy.checks, ...candidate.entries.flatMap(({ task }) => task.checks)];
  // A mere look at a file, such as a grep, says what that file held then, which a later card may change.
  const stillBinds = (check: Check): boolean =>
    mayRunCode(check.command) &&
    !known.some((other) => isSameCheck(other, check)) &&
    !settled.some((change) => names(check, change));
  return cards.flatMap(({ name, task }) => {
    const checks = task.checks.filter(stillBinds);
    const isTouched = checks.length > 0 && changes.some((change) => owns(task, change));
    return checks
      .filter((check) => isTouched || isUnguarded || changes.some((change) => names(check, change)))
      .map((check) => ({ ...check, card: name }));
  });
}

export function readOtherCards(
  { place }: RunContext,
  isWanted = (_slug: string): boolean => true,
): Array<{ name: string; task: Task }> {
  return findRuns(place.root)
    .filter((other) => other.slug !== place.slug && isWanted(other.slug) && cardFiles(other).length > 0)
    .flatMap(({ slug, dir }) =>
      readRunFolder(dir, place.root).tasks.map((task) => ({ name: `${slug}/${task.id}`, task })),
    );
}

function rewritesTests({ rewritesTests }: Task): boolean {
  return typeof rewritesTests === "boolean" ? rewritesTests : rewritesTests.length > 0;
}

function owns({ scope }: Task, change: Change): boolean {
  return checkScope(scope, [change]).length === 0;
}

function names({ command, cwd }: Check, { path }: Change): boolean {
  const words = command.split(/[\s"'`;&|()<>=:]+/).map((word) => posix.join(cwd, word));
  return words.includes(path);
}
