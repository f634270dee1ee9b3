// The user does a card's work themselves, in a worktree and on a branch of their own. We never reset or remove either.
import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import {
  branchTip,
  commitTree,
  git,
  homePath,
  isAncestor,
  listSome,
  listWorktrees,
  mergeBase,
  openRepository,
  readRef,
  RefusalError,
  type Repository,
  resolveCommit,
  resolveTree,
  setRef,
  sha256,
  splitNul,
  tryGit,
} from "@lane-stack/host";
import { BRANCHES, takenBranch } from "@lane-stack/host/layout";
import { withChangedCards } from "../../core/cards/read-changes.js";
import { attemptRef, findRuns, type RunPlace } from "../../core/state/find-run.js";
import { readJournal } from "../../core/state/journal.js";
import type { CardRecord } from "../../core/state/run-state.js";
import { nextStatus } from "../../core/state/transitions.js";
import { laneCommand } from "../../core/view/advice.js";
import { readRun } from "../../core/view/read-run.js";
import { applyWork } from "../../core/work/apply-work.js";
import { assertNotAbandoned } from "../controller/prepare-run.js";
import { listPrerequisites } from "../controller/starting-point.js";
import { deliver, findCard } from "../controller/steer-run.js";

const LISTED_NAMES = 8;

type Place = RunPlace & { env: NodeJS.ProcessEnv };

export interface TakenWorktree {
  path: string;
  /** Files in which the card's work conflicts with the base. They hold git's markers. */
  conflicts: string[];
}

/** Gives the user a worktree with the card's work on the base as it now stands, and keeps writers off the card. */
export async function takeCard(place: Place, id: string): Promise<TakenWorktree> {
  const { card, repository, start } = await inspect(place, id);
  const { work, attempt } = card.progress;
  if (card.taken?.path && existsSync(card.taken.path))
    return claim(place, id, { ...card.taken, path: card.taken.path }, []);

  const branch = takenBranch(place.slug, id, attempt);
  const project = `${basename(place.root)}-${sha256(place.root).slice(0, 8)}`;
  const path = join(homePath(place.env, "taken"), project, branch.replaceAll("/", "-"));
  // An earlier take-over may have left work of the user's there. One that was cut short has left none.
  const found = await readRef(repository, BRANCHES + branch);
  const isUnused = found && !existsSync(path) && (await isAncestor(repository, found, start));
  const left = isUnused ? undefined : found;
  const applied = work && !left ? await applyWork(repository, work, start, card.title) : undefined;
  if (!left) await setRef(repository, BRANCHES + branch, applied?.ok ? applied.work.commit : start);
  // Git still lists a worktree whose folder was deleted by hand.
  const isListed = (await listWorktrees(repository)).some((one) => one.branch === branch && !existsSync(one.path));
  if (!existsSync(path))
    await git(place.root, ["worktree", "add", ...(isListed ? ["--force"] : []), "--", path, branch]);
  if (work && applied?.ok === false) await tryGit(path, ["cherry-pick", "--no-commit", work.commit]);
  const base = left ? (card.taken?.base ?? (await mergeBase(repository, left, start))) : start;
  return claim(place, id, { path: realpathSync(path), base }, applied?.ok === false ? applied.conflicts : []);
}

/** Records `commit`, or else what the user's worktree is at, as the card's next attempt, to be judged. */
export async function handBack(place: Place, id: string, commit?: string): Promise<void> {
  const { card, repository, start, branch } = await inspect(place, id);
  const theirs = commit ?? (await readWorktreeCommit(place, card));
  const tree = await resolveTree(repository, theirs);
  const fork = await mergeBase(repository, theirs, start);
  if (!fork) throw new RefusalError(`${theirs.slice(0, 8)} shares no history with ${branch}. Name another commit.`);
  // Their change begins where the worktree did, unless they have since taken in a newer base.
  const began = card.taken?.base;
  const isFromThere =
    began && (await isAncestor(repository, began, theirs)) && (await isAncestor(repository, fork, began));
  const base = isFromThere ? began : fork;
  const squashed = await commitTree(repository, { tree, parents: [base], message: card.title });
  const applied = await applyWork(repository, { base, commit: squashed, tree }, start, card.title);
  if (!applied.ok) {
    const paths = listSome(applied.conflicts, LISTED_NAMES);
    throw new RefusalError(
      `Your work conflicts with newer work in ${paths}. Take that in first: git merge ${start.slice(0, 12)}`,
    );
  }
  const { work } = applied;
  const number = card.progress.attempt + 1;
  await setRef(repository, attemptRef(place, id, number), work.commit);
  await deliver(place, { action: "hand-back", id, number, work }, place.env);
  const { attempts } = findCard(await readRun(place), id);
  if (!attempts.some((one) => one.number === number && one.capacity === "you")) throw isBusy(place, id, "at work");
}

/** The checkout whose run lent `root` to the user, or else `root` itself. */
export async function findLender(root: string): Promise<string> {
  const lends = (place: RunPlace): boolean =>
    [...(readJournal(place)?.cards.values() ?? [])].some(({ taken }) => taken?.path === realpathSync(root));
  const others = (await listWorktrees(await openRepository(root))).filter(({ path }) => existsSync(join(path, ".git")));
  return others.find(({ path }) => findRuns(path).some(lends))?.path ?? root;
}

/** `start` is the base's tip with the accepted work that the card builds on. */
async function inspect(
  place: Place,
  id: string,
): Promise<{ card: CardRecord; repository: Repository; branch: string; start: string }> {
  const { status } = findCard(await readRun(place), id);
  const stored = readJournal(place);
  assertNotAbandoned(place, stored);
  const state = stored && (await withChangedCards(place, stored));
  const card = state?.cards.get(id);
  if (!state || !card || !nextStatus(status === "held" ? "pending" : status, "taken")) throw isBusy(place, id, status);

  const { order, base: branch } = state.run;
  const after = new Map(Object.entries(state.run.after));
  const lookUp = (other: string): CardRecord => state.cards.get(other) ?? card;
  const nodes = order.map((other) => ({
    id: other,
    dependsOn: lookUp(other).dependsOn,
    after: after.get(other) ?? [],
  }));
  const below = listPrerequisites({ cards: { nodes }, store: { card: lookUp } }, id);
  const see = `See: ${laneCommand("status", place.slug)}`;
  if (!below) throw new RefusalError(`${id} depends on a card that is not done. See to that one first. ${see}`);
  const repository = await openRepository(place.root);
  let start = await branchTip(repository, branch);
  for (const { id: other, work, isRequired } of below) {
    const applied = await applyWork(repository, work, start, lookUp(other).title);
    if (applied.ok) start = applied.work.commit;
    else if (isRequired)
      throw new RefusalError(
        `${id} depends on ${other}, which conflicts with ${branch}. Have it mended first: ${laneCommand("merge", place.slug)}`,
      );
  }
  return { card, repository, branch, start };
}

async function claim(
  place: Place,
  id: string,
  worktree: { path: string; base?: string },
  conflicts: string[],
): Promise<TakenWorktree> {
  await deliver(place, { action: "take", id, ...worktree }, place.env);
  if (!findCard(await readRun(place), id).taken) throw isBusy(place, id, "at work");
  return { path: worktree.path, conflicts };
}

async function readWorktreeCommit({ slug }: RunPlace, { id, taken }: CardRecord): Promise<string> {
  if (!taken?.path || !existsSync(taken.path))
    throw new RefusalError(
      `You have no worktree for ${id}. Name a commit, or get one: ${laneCommand("take", slug, id)}`,
    );
  const status = await git(taken.path, ["status", "--porcelain=v1", "-z", "--no-renames", "--untracked-files=normal"]);
  const unsaved = splitNul(status).map((line) => line.replace(/^ ?\S+ +/, ""));
  if (unsaved.length > 0) {
    const paths = listSome(unsaved, LISTED_NAMES);
    throw new RefusalError(
      `${taken.path} has changes that are not committed: ${paths}. Commit them, or name a commit.`,
    );
  }
  return resolveCommit(await openRepository(taken.path), "HEAD");
}

function isBusy({ slug }: RunPlace, id: string, status: string): RefusalError {
  const remedy = laneCommand(status === "merged" ? "undo" : "cancel", slug, id);
  return new RefusalError(`Card ${id} is ${status}, so it cannot be taken over. First: ${remedy}`);
}
