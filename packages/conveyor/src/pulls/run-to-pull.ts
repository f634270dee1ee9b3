import { openAccount } from "@lane-stack/gate/github";
import { branchTip, countNoun, defaultBranch, InputError, RefusalError } from "@lane-stack/host";
import { runBranch } from "@lane-stack/host/layout";
import { locateCards } from "../core/state/find-run.js";
import { readJournal } from "../core/state/journal.js";
import { awaitsMerge, newRun } from "../core/state/run-state.js";
import { RunStore } from "../core/store/run-store.js";
import { announcePresence } from "../core/view/presence.js";
import type { RunView } from "../core/view/run-view.js";
import { type PreparedRun, prepareRun, type RunOptions } from "../local/controller/prepare-run.js";
import { driveRun, holdRun } from "../local/controller/run-cards.js";
import type { Purpose } from "../local/controller/run-turn.js";
import { readBranchCards } from "./branch-cards.js";
import { followBase } from "./follow-base.js";
import { followGitHub } from "./follow-github.js";
import { hearChecks, hearPeople } from "./listen.js";
import { propose } from "./propose.js";
import { ensureBranch, listCommits, readRealBase } from "./run-branch.js";
import { notify, type PullSession, readPull, updatePull } from "./session.js";

type Setting = Omit<PullSession, "store"> & Pick<PreparedRun, "config">;

/** People may push, or merge, while the cards are at work. Then those go through the queue once more. */
const MOST_TURNS = 3;

/** Lands a run's cards on a branch of its own, and keeps one pull request for that branch current. */
export function runToPull(options: RunOptions, purpose: Purpose): Promise<RunView> {
  return holdRun(preparePull, options, (setting, locked) => takeTurns(setting, locked, purpose));
}

/** Signs in and reads the real base. It throws whatever would stop the run, before anything is spent. */
export async function preparePull(options: RunOptions): Promise<Setting> {
  const { env = process.env } = options;
  const place = locateCards(options);
  const account = await openAccount({ cwd: place.root, env });
  const { repository } = account;
  const run = readJournal(place)?.run;
  const into = run?.pull?.into ?? options.base ?? (run?.base || (await defaultBranch(repository)));
  if (options.base && options.base !== into)
    throw new InputError(`The pull request of ${place.slug} goes into ${into}. Leave out --base.`);
  const base = await readRealBase(account, into);
  if (run?.pull) await ensureBranch(repository, run.base, run, base);
  const { config, folder } = await prepareRun({ ...options, base: run?.pull ? undefined : into });
  return { place, repository, env, account, base, config, tasks: folder.tasks };
}

async function takeTurns(setting: Setting, options: RunOptions, purpose: Purpose): Promise<void> {
  const step = <Result>(work: (session: PullSession) => Promise<Result>): Promise<Result> =>
    withSession(setting, options, work);
  const landing = { ...options, merge: true, push: false, base: undefined };
  const isUnknown = await step(begin);
  // In another clone the branch has cards that this record has yet to learn of. A turn on no card teaches it.
  if (isUnknown) await driveRun({ ...landing, only: [] }, "run");
  const needs = await step((session) => gatherWork(session, purpose === "run" && !options.only));
  for (let turn = 1; !options.signal?.aborted; turn++) {
    await driveRun(landing, turn === 1 ? purpose : "merge");
    const run = readJournal(setting.place)?.run;
    if (options.signal?.aborted || (turn === 1 && purpose === "run" && !options.only && run?.ended)) return;
    if (await step((session) => finish(session, needs, turn < MOST_TURNS))) return;
  }
}

/** Resolves with whether there is a pull request whose cards this record does not know. */
async function begin(session: PullSession): Promise<boolean> {
  const { repository, store, place, base } = session;
  if (!store.state.run.pull) {
    const branch = runBranch(place.slug);
    const isNew = await ensureBranch(repository, branch, undefined, base);
    store.updateRun({ base: branch, pull: readPull(session), seenTip: undefined, historyFrom: undefined });
    const unpushed = isNew && base.ahead ? (await listCommits(repository, base.ahead, [base.remote])).length : 0;
    if (unpushed > 0)
      notify(
        session,
        `${base.name} has ${countNoun(unpushed, "unpushed commit")}, which the pull request will hold too.`,
      );
  }
  updatePull(session, { policyAt: base.policyAt });
  session.open = await followGitHub(session);
  return session.open !== undefined && store.state.cards.size === 0;
}

/** Resolves with what a person must see to. */
async function gatherWork(session: PullSession, mayStartCards: boolean): Promise<string[]> {
  const { open, repository, store } = session;
  if (!mayStartCards) return [];
  const cards = await readBranchCards(session);
  if (open) await hearPeople(session, open, cards);
  // A failure says nothing of a commit that is about to be replaced.
  const isCurrent = open?.head === (await branchTip(repository, store.state.run.base));
  const needs = open && isCurrent ? await hearChecks(session, open, cards) : [];
  await followBase(session, cards);
  return needs;
}

/** False if the controller must have another turn first. */
async function finish(session: PullSession, needs: readonly string[], mayGoOn: boolean): Promise<boolean> {
  const { store, repository } = session;
  const before = readPull(session).pushed;
  const open = await followGitHub(session);
  const hasMoved = store.state.run.seenTip !== (await branchTip(repository, store.state.run.base));
  if (mayGoOn && hasMoved && [...store.state.cards.values()].some(awaitsMerge)) return false;
  await propose(session, open);
  const openNeeds = readPull(session).pushed === before ? needs : [];
  store.updateRun({ reason: [store.state.run.reason, ...openNeeds].filter(Boolean).join("\n") || undefined });
  return true;
}

/** The controller keeps the run's state in memory, so each step around it reads that afresh. */
async function withSession<Result>(
  setting: Setting,
  options: RunOptions,
  work: (session: PullSession) => Promise<Result>,
): Promise<Result> {
  const store = new RunStore(setting.place, readJournal(setting.place) ?? newRun("", true), options.onEvent);
  const presence = await announcePresence();
  try {
    store.updateRun({ port: presence.port });
    return await work(Object.assign(setting, { store }));
  } catch (error) {
    if (error instanceof RefusalError) store.updateRun({ reason: error.message });
    throw error;
  } finally {
    store.close();
    presence.close();
  }
}
