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
  const writers = candidate.entries
    .filter(({ id, task, work }) => !rewritesTests(task) && run.store.card(id).progress.approved !== work.commit)
    .map(({ task }) => ({ task, changes: candidate.changes.filter((change) => owns(task, change)) }));
  const changes = writers.flatMap((writer) => writer.changes);
  const paths = changes.map(({ path }) => path);
  // Where the project has no tests of its own, these checks are all that any change to code can be held to.
  const isUnguarded =
    !policy.checks.some(({ command }) => mayRunCode(command)) &&
    pathsInClass(policy, "skip", paths).length < paths.length;
  const isRestated = (check: Check): boolean =>
    writers.some(({ task, changes }) =>
      changes.some((change) => names(check, change) && task.checks.some((own) => names(own, change))),
    );
  const known = [...policy.checks, ...candidate.entries.flatMap(({ task }) => task.checks)];
  return cards.flatMap(({ name, task }) => {
    const checks = task.checks.filter((check) => !known.some((other) => isSameCheck(other, check)));
    const isTouched = checks.length > 0 && changes.some((change) => owns(task, change));
    const isEndangered = (check: Check): boolean => {
      const isNamed = changes.some((change) => names(check, change));
      if (mayRunCode(check.command)) return isTouched || isNamed || isUnguarded;
      // A look at a file, such as a grep, gives way to a later card's own look at that file.
      return (isNamed || (isTouched && /[*?]| -\w*[rR]/.test(check.command))) && !isRestated(check);
    };
    return checks.filter(isEndangered).map((check) => ({ ...check, card: name }));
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
  const words = command.split(/[\s"'`;&|()<>=]+/).map((word) => posix.join(cwd, word));
  return words.includes(path);
}
