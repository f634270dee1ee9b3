import { existsSync } from "node:fs";
import { relative } from "node:path";
import { isSameCheck } from "@lane-stack/gate";
import type { RunContext } from "../store/run-context.js";
import { findRuns } from "../../core/state/find-run.js";
import { listLandedCards } from "../../core/state/landings.js";
import type { Base } from "../store/base-branch.js";
import type { TrialFailure } from "../store/trial-log.js";
import { noticeDroppedChecks } from "./dropped-checks.js";
import { borrowChecks, type BorrowedCheck, readOtherCards } from "./earlier-checks.js";
import { failureOnBase } from "./red-base.js";
import { runTrial, type Trial } from "./trial.js";

interface Borrowing {
  /** All checks count of the cards that were merged after this commit. By default, where the run began. */
  since?: string;
  /** Of these, only some count: see `pickChecks`. */
  earlier?: readonly BorrowedCheck[];
}

/** Where the project has checks of its own, this keeps a batch from costing more with every run that it has seen. */
const MAX_EARLIER_CHECKS = 8;

/** Runs a trial on `base` together with the checks of the cards that other runs have merged. */
export async function testWithOtherRuns(
  run: RunContext,
  base: Base,
  trial: Trial,
  { since = run.store.state.run.since ?? base.tip, earlier = [] }: Borrowing,
): Promise<TrialFailure | undefined> {
  const { outgrown } = run.trials;
  // The user may retire a card while this controller runs.
  const isNeeded = (check: BorrowedCheck): boolean =>
    ![...trial.checks, ...outgrown].some((other) => isSameCheck(other, check)) && existsSync(check.file);
  const recent = await listRecentChecks(run, base.tip, since);
  const candidates = earlier.filter((check) => isNeeded(check) && !recent.some((other) => isSameCheck(other, check)));
  const merged = candidates.length > 0 ? await listLandedCards(run.repository, undefined, base.tip) : [];
  const { picked, dropped } = pickChecks(
    candidates,
    merged,
    base.policy.checks.length > 0 ? MAX_EARLIER_CHECKS : Infinity,
  );
  noticeDroppedChecks(run, "old", dropped);
  for (;;) {
    const borrowed = [...recent, ...picked].filter(isNeeded);
    const failure = await runTrial(run, { ...trial, checks: [...trial.checks, ...borrowed] });
    const check = borrowed.find((other) => other === failure?.check);
    if (!failure || !check) return failure;
    if (!(await failureOnBase(run, { commit: base.tip, policy: base.policy, checks: [check] }))) {
      const remedy = `If that check is obsolete, the user can retire it by deleting ${relative(run.place.root, check.file)}`;
      return { ...failure, name: `${failure.name}, a check of the merged card ${check.card},`, remedy };
    }
    // Another run's check that also fails on the base is out of date, so it is left out.
    outgrown.push(check);
    noticeDroppedChecks(run, "failing", [check]);
  }
}

/** Cards near the change come first, and then the newest. `merged` names the cards newest first. */
function pickChecks(
  checks: readonly BorrowedCheck[],
  merged: readonly string[],
  most: number,
): { picked: BorrowedCheck[]; dropped: BorrowedCheck[] } {
  const near = new Set(checks.filter(({ isNear }) => isNear).map(({ card }) => card));
  const picked: BorrowedCheck[] = [];
  const dropped: BorrowedCheck[] = [];
  for (const name of new Set([...merged.filter((card) => near.has(card)), ...merged])) {
    // A card's checks stay together, since one may build what the next needs.
    const own = checks.filter((check) => check.card === name && !picked.some((one) => isSameCheck(one, check)));
    (picked.length < most ? picked : dropped).push(...own);
  }
  return { picked, dropped };
}

async function listRecentChecks(run: RunContext, tip: string, since: string): Promise<BorrowedCheck[]> {
  const { place, repository } = run;
  if (since === tip || findRuns(place.root).every(({ slug }) => slug === place.slug)) return [];
  const merged = await listLandedCards(repository, since, tip);
  return readOtherCards(run, (slug) => merged.some((card) => card.startsWith(`${slug}/`)))
    .filter(({ name }) => merged.includes(name))
    .flatMap(borrowChecks);
}
