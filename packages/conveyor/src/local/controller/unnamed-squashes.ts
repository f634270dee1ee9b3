// A squash can drop the trailers that name its cards, and their title too. The checkout that merged them knows what it
// held. Any other must not merge those cards a second time, so it looks at the commits that are no older than they are.
import { checkScope, type Task } from "@lane-stack/gate";
import { titlePull } from "../../core/state/landings.js";
import { repeatsCommit } from "../../core/state/repeated-work.js";
import { readUnnamedCommits } from "../../core/state/unnamed-commits.js";
import type { Work } from "../../core/work/progress.js";
import type { RunContext } from "../store/run-context.js";

const SQUASH = /^(.*?)(, and \d+ more)? \(#\d+\)$/m;

/** Blocks each card that was never begun here, if a squash bears the title of its run's pull request. */
export async function blockSquashedCards(run: RunContext, tasks: readonly Task[], tip: string): Promise<void> {
  const { store, repository, place, branch } = run;
  const open = tasks.filter(({ id }) => !["merged", "accepted", "cancelled"].includes(store.card(id).status));
  branch.unnamedCommits = await readUnnamedCommits(repository, place, open, tip);
  const isUnbegun = ({ id }: Task): boolean =>
    store.card(id).status === "pending" && store.card(id).progress.attempt === 0;
  const titles = tasks.map(({ title }) => titlePull(title, 1));
  for (const { commit, message, paths, olderCards } of branch.unnamedCommits) {
    const [, title = "", more] = SQUASH.exec(message) ?? [];
    const isKnown = [...store.state.cards.values()].some((card) => [card.landedAs, card.undoneCommit].includes(commit));
    if (!titles.includes(title) || isKnown) continue;
    for (const task of open.filter((each) => isUnbegun(each) && olderCards.has(each.id))) {
      const ownsSome = paths.some((path) => checkScope(task.scope, [{ path, status: "modified" }]).length === 0);
      if (!ownsSome || (!more && titlePull(task.title, 1) !== title)) continue;
      const reason = `${commit.slice(0, 8)} on ${branch.name} looks like this run's pull request, and may hold its work. If it does, cancel the card`;
      store.apply(task.id, { type: "merge-undone", commit, reason });
    }
  }
}

/** Blocks the card if its work makes a change over again, unless the user has seen such a commit and retried it. */
export async function blockRepeatedWork(run: RunContext, id: string, work: Work, paths: string[]): Promise<boolean> {
  const { store, repository, branch } = run;
  const { undoneCommit, revision, taken } = store.card(id);
  if (undoneCommit || revision || taken) return false;
  for (const unnamed of branch.unnamedCommits.filter(({ olderCards }) => olderCards.has(id))) {
    const { commit } = unnamed;
    const isOthers = [...store.state.cards.values()].some(({ landedAs }) => landedAs === commit);
    if (isOthers || !(await repeatsCommit(repository, { ...work, paths }, unnamed))) continue;
    const reason = `${commit.slice(0, 8)} on ${branch.name} has made the same change, and may hold its work. If it does, cancel the card`;
    if (store.card(id).status !== "cancelled") store.apply(id, { type: "merge-undone", commit, reason });
    return true;
  }
  return false;
}
