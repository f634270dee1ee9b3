// What the base branch's history says of a run's cards. It outranks the run's own record, which can be lost or stale.
import {
  findChanges,
  findCommits,
  type FoundCommit,
  readObjectChanges,
  readObjectsAt,
  readRenames,
  type Repository,
} from "@lane-stack/host";
import { CARD_TRAILER } from "@lane-stack/host/layout";

/** Tells the card from an earlier one of the same name: the start of its text's hash. */
const TEXT_TRAILER = "Lane-Text";
/** Stands in its place in the commit that `lane undo` makes. */
const UNDO_TRAILER = "Lane-Undo";
const HASH_CHARS = 12;
/** What `git revert` writes before the commit's id. */
const REVERTS = "This reverts commit ";
/** A squash indents the messages that it gathers. The first release wrote no hash, and the card's name last. */
const TRAILERS = new RegExp(
  String.raw`^ *${CARD_TRAILER}: (.+?)(?:\n *(${TEXT_TRAILER}|${UNDO_TRAILER}): (\w+)$|\s*(?![^]))`,
  "gm",
);

/** A commit on the branch that holds a card's work. */
export interface CardCommit extends FoundCommit {
  id: string;
  hash: string | undefined;
  /** It takes the card's work out, and does not hold it. */
  isUndo: boolean;
  /** How many of the files that it changed someone has since put back as they were, unless a commit says that it reverts it. */
  undone: "none" | "some" | "all" | "reverted";
}

export function cardTrailers(run: string, { id, hash }: { id: string; hash: string }): string {
  return `${CARD_TRAILER}: ${run}/${id}\n${TEXT_TRAILER}: ${hash.slice(0, HASH_CHARS)}\n`;
}

/** What the commit that undoes a card says of `commits`, which held its work, and its trailers. */
export function describeUndo(
  run: string,
  card: { id: string; hash: string },
  commits: readonly string[],
): { body: string; trailer: string } {
  const trailer = cardTrailers(run, card).replace(`\n${TEXT_TRAILER}: `, `\n${UNDO_TRAILER}: `).trim();
  return { body: commits.map((commit) => `${REVERTS}${commit}.`).join("\n"), trailer };
}

/** The title of a pull request with `count` cards. It ends up in a squash's message, where "Fix #3" would close that issue. */
export function titlePull(firstTitle: string, count: number): string {
  return `${firstTitle}${count > 1 ? `, and ${count - 1} more` : ""}`.replace(/#(?=\d)/g, "#\u2060");
}

/** The cards, as `<run>/<id>`, that a commit's message names. */
export function listNamedCards(message: string): string[] {
  return [...message.matchAll(TRAILERS)].map(([, name = ""]) => name);
}

/** The cards of any run, as `<run>/<id>`, that the commits after `from`, up to `tip`, name. */
export async function listLandedCards(
  repository: Repository,
  from: string | undefined,
  tip: string,
): Promise<string[]> {
  const commits = await findCommits(repository, `${CARD_TRAILER}: `, from, tip);
  return commits.flatMap(({ message }) => listNamedCards(message));
}

/** The run's commits after `from`, up to `tip`, newest first. */
export async function readCardCommits(
  repository: Repository,
  run: string,
  from: string | undefined,
  tip: string,
): Promise<CardCommit[]> {
  const commits = await findCommits(repository, `${CARD_TRAILER}: ${run}/`, from, tip);
  const oldest = commits.at(-1);
  if (!oldest) return [];
  const [changes, reverts] = await Promise.all([
    readObjectChanges(
      repository,
      commits.map(({ commit }) => commit),
    ),
    findCommits(repository, REVERTS, oldest.commit, tip),
  ]);
  const isReverted = ({ commit }: FoundCommit): boolean =>
    reverts.some((later) => later.message.includes(REVERTS + commit) && !isCardCommit(later) && !isReverted(later));
  const atTip = await readObjectsAt(
    repository,
    tip,
    [...changes.values()].flat().map(({ path }) => path),
  );
  // A file that is back at any of the run's earlier versions has lost the work of every card since.
  const earlier = new Set<string>();
  const found: CardCommit[] = [];
  for (const commit of commits.toReversed()) {
    const own = (changes.get(commit.commit) ?? []).filter(({ before, after }) => before !== after);
    for (const { path, before } of own) earlier.add(`${before} ${path}`);
    const putBack = own.filter(
      ({ path, after }) => atTip.get(path) !== after && earlier.has(`${atTip.get(path)} ${path}`),
    );
    const paths = new Set(own.map(({ path }) => path));
    let undone: CardCommit["undone"] = "none";
    if (isReverted(commit) && own.some(({ path, after }) => atTip.get(path) !== after)) undone = "reverted";
    else if (putBack[0] && (await wasTakenOut(repository, putBack[0].path, paths, commit.commit, tip)))
      undone = putBack.length < own.length ? "some" : "all";
    const named = [...commit.message.matchAll(TRAILERS)].flatMap(([, name = "", kind, hash]) =>
      name.startsWith(`${run}/`)
        ? { ...commit, id: name.slice(run.length + 1), hash, undone, isUndo: kind === UNDO_TRAILER }
        : [],
    );
    // A squash may list its commits in either order, so an undo in it counts as the last word.
    found.unshift(...named.filter(({ isUndo }) => isUndo), ...named.filter(({ isUndo }) => !isUndo).reverse());
  }
  return found;
}

/** A later card may undo an earlier one on purpose, and a file that was moved to a new place is still there. */
async function wasTakenOut(
  repository: Repository,
  path: string,
  ownPaths: ReadonlySet<string>,
  commit: string,
  tip: string,
): Promise<boolean> {
  const [culprit] = await findChanges(repository, [path], commit, tip);
  if (!culprit || isCardCommit(culprit)) return false;
  return ownPaths.has((await readRenames(repository, culprit.commit)).get(path) ?? path);
}

function isCardCommit({ message }: FoundCommit): boolean {
  return message.includes(`\n${CARD_TRAILER}: `);
}
