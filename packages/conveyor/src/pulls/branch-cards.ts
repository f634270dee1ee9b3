// Which card a comment, a failure or a conflict belongs to.
import { checkScope } from "@lane-stack/gate";
import { branchTip, diffText, readObjectChanges, tryGit } from "@lane-stack/host";
import { readCardCommits } from "../core/state/landings.js";
import { nextStatus } from "../core/state/transitions.js";
import { withdrawReceipt } from "../local/store/send-back.js";
import type { PullSession } from "./session.js";

/** A card with work in the pull request. */
export interface BranchCard {
  id: string;
  /** Newest first. */
  commits: string[];
  changed: string[];
  added: string[];
}

const SEARCHED_DIFF_BYTES = 200_000;

/** The card that landed last comes first. */
export async function readBranchCards({ repository, store, place, base }: PullSession): Promise<BranchCard[]> {
  const tip = await branchTip(repository, store.state.run.base);
  const commits = await readCardCommits(repository, place.slug, base.remote, tip);
  const changes = await readObjectChanges(
    repository,
    commits.map(({ commit }) => commit),
  );
  return [...new Set(commits.map(({ id }) => id))]
    .filter((id) => store.state.run.order.includes(id) && nextStatus(store.card(id).status, "revise"))
    .map((id) => {
      const own = commits.filter((commit) => commit.id === id).map(({ commit }) => commit);
      const files = own.flatMap((commit) => changes.get(commit) ?? []);
      const added = files.filter(({ before }) => /^0+$/.test(before));
      return { id, commits: own, changed: files.map(({ path }) => path), added: added.map(({ path }) => path) };
    });
}

/** The card that wrote the line, or else the last to change the file, or else one that may change it. */
export async function findOwner(
  { repository, tasks }: PullSession,
  cards: readonly BranchCard[],
  { path, line, commit }: { path: string; line?: number; commit?: string },
): Promise<BranchCard | undefined> {
  const changers = cards.filter(({ changed }) => changed.includes(path));
  const args = ["blame", "--porcelain", "--no-textconv", `-L${line},${line}`, commit ?? "", "--", path];
  // Git prints nothing if the commit or the line is not here.
  const blamed = changers.length > 1 && line && commit ? (await tryGit(repository.root, args)).stdout : undefined;
  const mayChange = ({ id }: BranchCard): boolean =>
    tasks.some((task) => task.id === id && checkScope(task.scope, [{ path, status: "modified" }]).length === 0);
  return (
    changers.find(({ commits }) => commits.some((own) => blamed?.startsWith(own))) ??
    changers[0] ??
    cards.find(mayChange)
  );
}

/** The cards that a text names, as "card 001", or else the last card to change each file that it names. */
export function findNamed(cards: readonly BranchCard[], text: string): BranchCard[] {
  const ids = [...text.matchAll(/\bcard `?([\p{L}\p{N}_.-]*[\p{L}\p{N}])/giu)].map(([, id]) => id);
  const named = cards.filter(({ id }) => ids.includes(id));
  const paths = new Set(cards.flatMap(({ changed }) => changed.filter((path) => text.includes(path))));
  return named.length > 0
    ? named
    : [...new Set([...paths].flatMap((path) => cards.find(({ changed }) => changed.includes(path)) ?? []))];
}

/** For a text that names nothing: the card whose change alone holds the most of its words, or else the last to land. */
export async function findLikeliest(
  { repository }: PullSession,
  cards: readonly BranchCard[],
  text: string,
): Promise<BranchCard | undefined> {
  if (cards.length < 2) return cards[0];
  const listWords = (source: string): Set<string> => new Set(source.toLowerCase().match(/[\p{L}\p{N}_]{3,}/gu));
  const vocabularies: Array<Set<string>> = [];
  for (const { commits } of cards) {
    const diffs = await Promise.all(
      commits.map((commit) => diffText(repository, `${commit}^`, commit, SEARCHED_DIFF_BYTES)),
    );
    vocabularies.push(listWords(diffs.flatMap((diff) => diff.text.match(/^\+.*/gm) ?? []).join("\n")));
  }
  const telling = [...listWords(text)].filter((word) => vocabularies.filter((words) => words.has(word)).length === 1);
  const scores = vocabularies.map((words) => telling.filter((word) => words.has(word)).length);
  return cards[scores.indexOf(Math.max(...scores))];
}

/** Gives a card fresh attempts at what is asked, on top of its work on the branch. */
export function revise(
  { store, place }: PullSession,
  card: BranchCard,
  ask: string,
  reason: string,
  isRedo?: true,
): void {
  withdrawReceipt(place, card.id);
  store.apply(card.id, { type: "revise", reason, revision: { asks: [ask], files: card.added, isRedo } });
}
