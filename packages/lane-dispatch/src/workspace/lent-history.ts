// The user's object store also holds their stashes, private branches and files that were only ever staged. So a Lane's
// git borrows from two stores of ours: the shared one, and the workspace's own, with what its commit adds to that.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import {
  git,
  listKnownAdditions,
  peekBranch,
  RefusalError,
  type Repository,
  tryGit,
  writeIfChanged,
} from "@lane-stack/host";
import { BRANCHES, ORIGIN_BRANCHES } from "@lane-stack/host/layout";
import { addObjects, asLines, LIST_OBJECTS, replaceObjects, WALK } from "./object-store.js";
import { shareHistory, trunkRevision } from "./shared-history.js";
import type { LentHistory, Slot } from "./slot.js";
import { TAGS, type UserGit } from "./user-git.js";

const LIST_MISSING = ["rev-list", "--objects", "--no-object-names", "--missing=print", "--no-walk"];
/** A clone with no trees needs one round for them, and one for their files. */
const FETCH_ROUNDS = 3;

/** A card's commit is checked out several times in a row. Only a partial clone can give two answers for one range. */
const lastComparisons = new WeakMap<Repository, { range: string; listing: string }>();

/** Makes `commit`'s history and the tags readable in the slot, and says which refs its git has. */
export async function lendHistory(slot: Slot, user: UserGit, commit: string): Promise<LentHistory> {
  let shared = await shareHistory(slot, user);
  const { added, forks } = shared.commits.includes(commit)
    ? { added: [], forks: [commit] }
    : await compareWithTrunk(slot, user, commit);
  if (forks.some((fork) => !shared.commits.includes(fork))) shared = await shareHistory(slot, user, forks);

  const own = join(slot.folder, "objects");
  mkdirSync(join(own, "info"), { recursive: true });
  writeIfChanged(join(own, "info/alternates"), `${shared.store}\n`);
  await replaceObjects(slot.repository, own, added);
  if (user.promisor) {
    // The shared store lacks the files that were fetched after it was filled.
    const env = { GIT_DIR: slot.gitDir, GIT_OBJECT_DIRECTORY: own };
    const listing = await git(slot.folder, [...LIST_MISSING, commit, ...forks], { env });
    await addObjects(slot.repository, own, missingIn(listing));
  }
  return { stores: [own, shared.store], refs: chooseRefs(user, new Set([...added, ...forks]), forks[0]) };
}

/** Has a partial clone fetch the files of a commit, all in one request. */
export async function fetchMissingFiles({ repository }: Slot, { promisor }: UserGit, commit: string): Promise<void> {
  for (let round = 0; promisor && round < FETCH_ROUNDS; round++) {
    const missing = missingIn(await git(repository.root, [...LIST_MISSING, commit], WALK));
    if (missing.length === 0) return;
    const flags = ["--no-tags", "--no-write-fetch-head", "--recurse-submodules=no", "--filter=blob:none", "--stdin"];
    const args = ["-c", "fetch.negotiationAlgorithm=noop", "fetch", "--quiet", ...flags, "--", promisor];
    const { exitCode, stderr } = await tryGit(repository.root, args, { input: asLines(missing) });
    if (exitCode === 0) continue;
    throw new RefusalError(
      `${repository.root} is a partial clone, and could not fetch the files of ${commit.slice(0, 12)} from ${promisor}. Try again once \`git fetch ${promisor}\` works. Git says: ${stderr.trim()}`,
    );
  }
}

/** The objects that a commit adds to the default branch, and the commits of that branch which it goes on from. */
async function compareWithTrunk(
  slot: Slot,
  user: UserGit,
  commit: string,
): Promise<{ added: string[]; forks: string[] }> {
  const { root, commonDir } = slot.repository;
  const tip = user.trunk && peekBranch(commonDir, user.trunk);
  const known = tip && !user.promisor ? listKnownAdditions(slot.repository, tip, commit) : undefined;
  if (tip && known) return { added: known, forks: [tip] };
  const range = [commit, `^${tip ?? trunkRevision(slot, user)}`];
  const last = lastComparisons.get(slot.repository);
  const listing =
    last?.range === range.join()
      ? last.listing
      : await git(root, [...LIST_OBJECTS, "--boundary", ...range, "--"], WALK);
  if (tip && !user.promisor) lastComparisons.set(slot.repository, { range: range.join(), listing });
  if (listing === "") return { added: [], forks: [commit] };
  const lines = listing.split("\n");
  return {
    added: lines.filter((line) => !line.startsWith("-")),
    forks: lines.flatMap((line) => (line.startsWith("-") ? line.slice(1) : [])),
  };
}

/**
 * The tags, and the branches that the commit goes on from. The default branch stands where the commit left it, so that
 * `git diff main` shows the work under test, whatever has merged since.
 */
function chooseRefs({ refs, trunk }: UserGit, reached: Set<string>, fork: string | undefined): Map<string, string> {
  const chosen = new Map([...refs].filter(([ref, id]) => ref.startsWith(TAGS) || reached.has(id)));
  for (const ref of [BRANCHES + trunk, ORIGIN_BRANCHES + trunk, `${ORIGIN_BRANCHES}HEAD`]) {
    if (trunk && fork && refs.has(ref)) chosen.set(ref, fork);
  }
  return chosen;
}

function missingIn(listing: string): string[] {
  return listing.split("\n").flatMap((line) => (line.startsWith("?") ? line.slice(1) : []));
}
