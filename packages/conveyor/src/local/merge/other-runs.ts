import { isSameCheck } from "@lane-stack/gate";
import type { RunContext } from "../store/run-context.js";
import { findRuns } from "../../core/state/find-run.js";
import { listLandedCards } from "../../core/state/landings.js";
import type { Base } from "../store/base-branch.js";
import type { TrialFailure } from "../store/trial-log.js";
import { type BorrowedCheck, readOtherCards } from "./earlier-checks.js";
import { failureOnBase } from "./red-base.js";
import { runTrial, type Trial } from "./trial.js";

interface Borrowing {
  /** All checks count of the cards that were merged after this commit. By default, where the run began. */
  since?: string;
  /** Of these, the ones count whose cards were merged last. */
  earlier?: readonly BorrowedCheck[];
}

/** Keeps a batch from costing more with every run that the repository has seen. */
const MAX_EARLIER_CHECKS = 8;

/** Runs a trial on `base` together with the checks of the cards that other runs have merged. */
export async function testWithOtherRuns(
  run: RunContext,
  base: Base,
  trial: Trial,
  { since = run.store.state.run.since ?? base.tip, earlier = [] }: Borrowing,
): Promise<TrialFailure | undefined> {
  const { outgrown } = run.trials;
  const isNeeded = (check: BorrowedCheck): boolean =>
    ![...trial.checks, ...outgrown].some((other) => isSameCheck(other, check));
  const candidates = earlier.filter(isNeeded);
  const merged = candidates.length > 0 ? await listLandedCards(run.repository, undefined, base.tip) : [];
  const recent = await listRecentChecks(run, base.tip, since);
  const all = [...recent, ...pickNewest(candidates, merged)];
  for (;;) {
    const borrowed = all.filter(isNeeded);
    const failure = await runTrial(run, { ...trial, checks: [...trial.checks, ...borrowed] });
    const check = borrowed.find((other) => other === failure?.check);
    if (!failure || !check) return failure;
    // Another run's check that also fails on the base is out of date, so it is left out.
    if (await failureOnBase(run, { commit: base.tip, policy: base.policy, checks: [check] })) outgrown.push(check);
    else {
      const remedy = "If that check no longer applies, the user can take that card out of its run's folder.";
      const name = `${failure.name}, a check of the merged card ${check.card},`;
      return { ...failure, name, details: `${failure.details}\n\n${remedy}` };
    }
  }
}

/** `merged` names the cards newest first. */
function pickNewest(checks: readonly BorrowedCheck[], merged: readonly string[]): BorrowedCheck[] {
  const picked: BorrowedCheck[] = [];
  for (const name of merged) {
    if (picked.length >= MAX_EARLIER_CHECKS) break;
    // A card's checks stay together, since one may build what the next needs.
    picked.push(...checks.filter((check) => check.card === name && !picked.some((one) => isSameCheck(one, check))));
  }
  return picked;
}

async function listRecentChecks(run: RunContext, tip: string, since: string): Promise<BorrowedCheck[]> {
  const { place, repository } = run;
  if (since === tip || findRuns(place.root).every(({ slug }) => slug === place.slug)) return [];
  const merged = await listLandedCards(repository, since, tip);
  return readOtherCards(run, (slug) => merged.some((card) => card.startsWith(`${slug}/`)))
    .filter(({ name }) => merged.includes(name))
    .flatMap(({ name, task }) => task.checks.map((check) => ({ ...check, card: name })));
}
