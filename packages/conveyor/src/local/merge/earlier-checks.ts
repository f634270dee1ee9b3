// A merged card's checks go on guarding its work after its run has ended, for as long as its file is kept.
import { join, posix } from "node:path";
import {
  type Check,
  checkScope,
  isSameCheck,
  judgementSchema,
  mayRunCode,
  pathsInClass,
  type Policy,
  readRunFolder,
  type Task,
} from "@lane-stack/gate";
import { type Change, readCache } from "@lane-stack/host";
import { ARTIFACT_ENTRIES } from "@lane-stack/host/layout";
import { attemptFolder, cardFiles, findRuns } from "../../core/state/find-run.js";
import { JUDGEMENT_VERSION } from "../../core/work/progress.js";
import type { Base } from "../store/base-branch.js";
import type { RunContext } from "../store/run-context.js";
import type { MergeCandidate, StackedCard } from "./candidate.js";

/** A check of another run's card, which is named `<run>/<id>`. */
export interface BorrowedCheck extends Check {
  card: string;
  /** The card's absolute path. */
  file: string;
  /** The batch changes a path that the card owned or the check names. */
  isNear?: boolean;
}

interface OtherCard {
  name: string;
  task: Task;
}

/** The checks of other runs' cards, merged or not, that the candidate's changes could break. It starts no process. */
export function listEndangeredChecks(run: RunContext, { policy }: Base, candidate: MergeCandidate): BorrowedCheck[] {
  const cards = (run.trials.otherCards ??= readOtherCards(run));
  const known = [...policy.checks, ...candidate.entries.flatMap(({ task }) => task.checks)];
  // A mere look at a file, such as a grep, says what that file held then, which a later card may change.
  const binds = (check: Check): boolean =>
    mayRunCode(check.command) && !known.some((other) => isSameCheck(other, check));
  const binding = cards.map((card) => ({ ...card, checks: borrowChecks(card).filter(binds) }));
  if (binding.every(({ checks }) => checks.length === 0)) return [];

  const { changes, entries } = candidate;
  const paths = changes.map(({ path }) => path);
  // What a check loads cannot be told from its command, so any change to code may break it.
  const changesCode = pathsInClass(policy, "skip", paths).length < paths.length;
  const approved = entries.flatMap((entry) => listApprovedPaths(run, policy, entry, changes));
  return binding.flatMap(({ task, checks }) => {
    const isTouched = checks.length > 0 && changes.some((change) => owns(task, change));
    return checks
      .filter((check) => !namesAny(check, approved))
      .map((check) => ({ ...check, isNear: isTouched || namesAny(check, paths) }))
      .filter(({ isNear }) => isNear || changesCode);
  });
}

export function readOtherCards({ place }: RunContext, isWanted = (_slug: string): boolean => true): OtherCard[] {
  return findRuns(place.root)
    .filter((other) => other.slug !== place.slug && isWanted(other.slug) && cardFiles(other).length > 0)
    .flatMap(({ slug, dir }) =>
      readRunFolder(dir, place.root).tasks.map((task) => ({ name: `${slug}/${task.id}`, task })),
    );
}

export function borrowChecks({ name, task: { checks, file = "" } }: OtherCard): BorrowedCheck[] {
  return checks.map((check) => ({ ...check, card: name, file }));
}

/** The files that this card changes with leave to change what they test. */
function listApprovedPaths(
  { place, store }: RunContext,
  policy: Policy,
  { id, task }: StackedCard,
  changes: readonly Change[],
): string[] {
  const folder = attemptFolder(place, id, store.card(id).progress.attempt);
  const judgement = readCache(join(folder, ARTIFACT_ENTRIES.judgement), JUDGEMENT_VERSION, judgementSchema);
  const baseTests = judgement?.evidence.baseTests;
  const scope = { owns: typeof task.rewritesTests === "boolean" ? [] : task.rewritesTests, never: [] };
  const own = changes.filter((change) => owns(task, change));
  const deleted = own.filter(({ status }) => status === "deleted").map(({ path }) => path);
  return [
    ...(baseTests?.approvedBy && !baseTests.passed ? baseTests.paths : []),
    ...own.filter((change) => owns({ scope }, change)).map(({ path }) => path),
    // The judge lets a test go only with approval, or if its assertions have moved.
    ...pathsInClass(policy, "tests", deleted),
  ];
}

function owns({ scope }: Pick<Task, "scope">, change: Change): boolean {
  return checkScope(scope, [change]).length === 0;
}

function namesAny({ command, cwd }: Check, paths: readonly string[]): boolean {
  const words = new Set(command.split(/[\s"'`;&|()<>=:]+/).map((word) => posix.join(cwd, word)));
  return paths.some((path) => words.has(path));
}
