import {
  branchTip,
  defaultBranch,
  git,
  listRefs,
  openRepository,
  RefusalError,
  type Repository,
} from "@lane-stack/host";
import { locateCards, type RunPlace } from "../core/state/find-run.js";
import { readJournal } from "../core/state/journal.js";
import { readCardCommits } from "../core/state/landings.js";
import { noteProtection } from "../core/state/protected-branches.js";
import { laneCommand } from "../core/view/advice.js";
import type { RunView } from "../core/view/run-view.js";
import type { RunOptions } from "../local/controller/prepare-run.js";
import { checkProtection } from "./protection.js";
import { moveBranch } from "./run-branch.js";

/** How GitHub says that classic protection, or a ruleset, refused a push. */
const REFUSED_BY_RULES = /\bGH0(?:06|13)\b/;

/** Has `land` merge and push, unless the base is protected. If only the push shows that, the local base is put back. */
export async function guardPush(options: RunOptions, land: () => Promise<RunView>): Promise<RunView> {
  const place = locateCards(options);
  const repository = await openRepository(place.root);
  const branch = options.base ?? (readJournal(place)?.run.base || (await defaultBranch(repository)));
  const instead = `Open a pull request instead: ${laneCommand("run", place.slug, "--pr")}`;
  if (await checkProtection(place.root, branch, options.env ?? process.env))
    throw new RefusalError(
      `${branch} is protected on GitHub, which would refuse the push. Nothing was changed. ${instead}`,
    );
  try {
    return await land();
  } catch (error) {
    if (!(error instanceof RefusalError) || !REFUSED_BY_RULES.test(error.message)) throw error;
    // The same code refuses a secret in a commit, which a pull request would not help with.
    const isAboutBranch = !/push protection|secret/i.test(error.message);
    if (isAboutBranch) noteProtection(place.root, branch, true);
    if (!isAboutBranch || !(await takeBack(repository, place, branch))) throw error;
    const said = error.message.slice(error.message.indexOf("\n") + 1).trim();
    throw new RefusalError(
      `GitHub refused the push, so the cards were taken off ${branch} again. Their work is kept. ${instead}\n${said}`,
      { cause: error },
    );
  }
}

/** Takes the run's unpushed commits off the top of the branch. False if there are none there. */
async function takeBack(repository: Repository, { slug }: RunPlace, branch: string): Promise<boolean> {
  const tip = await branchTip(repository, branch);
  const remoteTips = [...(await listRefs(repository, `refs/remotes/*/${branch}`)).values()];
  if (remoteTips.length === 0) return false;
  const unpushed = (await git(repository.root, ["rev-list", "--first-parent", tip, "--not", ...remoteTips])).split(
    "\n",
  );
  const cards = await readCardCommits(repository, slug, remoteTips[0], tip);
  let to = tip;
  for (const commit of unpushed) {
    const parent = cards.find((card) => card.commit === commit)?.parent;
    if (!parent) break;
    to = parent;
  }
  if (to !== tip) await moveBranch(repository, branch, tip, to);
  return to !== tip;
}
