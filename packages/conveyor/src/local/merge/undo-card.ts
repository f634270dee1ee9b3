import { checkScope, readPolicy, type Task } from "@lane-stack/gate";
import {
  changedFiles,
  commitTree,
  findCommits,
  InputError,
  listSome,
  missingCommits,
  RefusalError,
  type Repository,
  resolveTree,
  setRef,
} from "@lane-stack/host";
import { listMessages, makeCommit, openMessageHook } from "@lane-stack/host/committing";
import { attemptRef } from "../../core/state/find-run.js";
import { describeUndo, listNamedCards } from "../../core/state/landings.js";
import { readPause } from "../../core/state/pause.js";
import { type CardStatus, canBeBuiltOn } from "../../core/state/run-state.js";
import { isAtWork } from "../../core/view/activity.js";
import { laneCommand } from "../../core/view/advice.js";
import { applyWork } from "../../core/work/apply-work.js";
import type { Progress, Work } from "../../core/work/progress.js";
import { land } from "../landing/land.js";
import { uncommittedPolicy } from "../landing/uncommitted-policy.js";
import type { Base } from "../store/base-branch.js";
import { reopenRedCards } from "../store/reconcile.js";
import type { RunContext } from "../store/run-context.js";
import { withdrawReceipt } from "../store/send-back.js";
import { testWithOtherRuns } from "./other-runs.js";

const LISTED_NAMES = 8;

/** A merged card's change runs from `base` to `commit`. `landed` is its commit on the branch. */
interface MergedChange {
  base: string;
  commit: string;
  landed: { commit: string; parent: string };
  subject: string;
}

/** Reverts a merged card by a commit on which the checks have passed, or records why not. It returns early if the branch moves. */
export async function undoCard(run: RunContext, id: string): Promise<void> {
  try {
    await revert(run, run.cards.task(id), await run.branch.read());
  } catch (error) {
    const isRefusal = error instanceof RefusalError || error instanceof InputError;
    if (!isRefusal && !run.signal.aborted) throw error;
    const reason = `not undone: ${isRefusal ? error.message : "the run was stopped."}`;
    if (run.store.card(id).isUndoing) run.store.apply(id, { type: "undo-refused", reason });
  }
}

/** Refuses while other cards stand on this one. Those that have not begun are merely held afterwards. */
export function assertNoDependents(
  slug: string,
  id: string,
  cards: ReadonlyArray<{ id: string; status: CardStatus; dependsOn: readonly string[] }>,
): void {
  const hasBegun = (status: CardStatus): boolean => status === "merged" || canBeBuiltOn({ status }) || isAtWork(status);
  const dependents = cards.filter(({ status, dependsOn }) => dependsOn.includes(id) && hasBegun(status));
  const last = dependents.at(-1);
  if (!last) return;
  const names = listSome(
    dependents.map((card) => card.id),
    LISTED_NAMES,
  );
  const first = laneCommand(last.status === "merged" ? "undo" : "cancel", slug, last.id);
  throw new RefusalError(`${id} is needed by ${names}. Take that work out first: ${first}`);
}

async function revert(run: RunContext, task: Task, base: Base): Promise<void> {
  const { store, repository, place, signal } = run;
  const { id } = task;
  const branch = run.branch.name;
  const assertIsFree = (): void =>
    assertNoDependents(
      place.slug,
      id,
      run.cards.nodes.map((node) => store.card(node.id)),
    );
  assertIsFree();
  const { landedAs = "", progress, earlierLandings = [] } = store.card(id);
  const last = await findChange(run, task, { commit: landedAs, progress });
  const earlier = await Promise.all(earlierLandings.toReversed().map((landing) => findChange(run, task, landing)));
  const commit = await commitRevert(run, task, [last, ...earlier], base.tip);

  // No judge looks at it: the card's own tests go with it, and so does any check that it gave the project.
  const policy = await readPolicy(place.root, commit);
  const others = run.cards.nodes.filter((node) => node.id !== id && store.card(node.id).status === "merged");
  const checks = [...policy.checks, ...others.flatMap((node) => run.cards.task(node.id).checks)];
  store.emit({ type: "notice", text: `Testing ${branch} without ${id}` });
  const since = (earlier.at(-1) ?? last).landed.parent;
  const failure = await testWithOtherRuns(run, base, { commit, policy, checks }, { since });
  signal.throwIfAborted();
  if (failure) {
    store.emit({ type: "notice", text: failure.details });
    const logs = laneCommand("logs", place.slug);
    const remedy = failure.remedy ? `${failure.remedy}. ` : "";
    throw new RefusalError(
      `${failure.name} fails on ${branch} without ${id}, so nothing was changed. ${remedy}See: ${logs}`,
    );
  }

  const [changes, uncommitted] = await Promise.all([
    changedFiles(repository, base.tip, commit),
    uncommittedPolicy(repository, branch),
  ]);
  if (uncommitted) throw new RefusalError(uncommitted);
  const work = earlier.length > 0 ? await reverse(repository, { base: base.tip, commit }, task.title) : undefined;
  await keepWork(run, id, work ?? progress.work);
  await run.branch.hold(async () => {
    if (readPause(place.root) || !store.card(id).isUndoing) return;
    assertIsFree();
    signal.throwIfAborted();
    const landed = await land(repository, {
      branch,
      from: base.tip,
      to: commit,
      changes,
      reason: `lane undo ${place.slug} ${id}`,
    });
    if (landed.outcome === "obstructed") throw new RefusalError(landed.reason.replace("merge again", "undo again"));
    if (landed.outcome === "moved") return store.emit({ type: "notice", text: `${branch} has moved. Testing again.` });
    withdrawReceipt(place, id);
    store.apply(id, { type: "undone", commit, work });
    if (store.state.run.seenTip === base.tip) store.updateRun({ seenTip: commit });
    reopenRedCards(store, branch, commit);
  });
}

/** A squash holds more than this card, and then only the work that was judged tells which part is the card's. */
async function findChange(
  { repository, store, place }: RunContext,
  { id, scope }: Task,
  { commit: landedAs, progress }: { commit: string; progress: Progress },
): Promise<MergedChange> {
  const isGone = (await missingCommits(repository, [landedAs])).size > 0;
  const [found] = isGone ? [] : await findCommits(repository, "", `${landedAs}^`, landedAs);
  const named = listNamedCards(found?.message ?? "");
  if (!found?.parent || !named.includes(`${place.slug}/${id}`))
    throw new RefusalError(`${id} has no commit of its own on the branch. Take its change out with git.`);
  const { commit, parent, message } = found;
  const landed = { commit, parent };
  const isAlone = named.length === 1 && checkScope(scope, await changedFiles(repository, parent, commit)).length === 0;
  if (isAlone) return { base: parent, commit, landed, subject: message.split("\n", 1)[0] ?? "" };
  const { work } = progress;
  if (work && (await missingCommits(repository, [work.base, work.commit])).size === 0)
    return { ...work, landed, subject: store.card(id).title };
  throw new RefusalError(`${commit.slice(0, 8)} holds more than the work of ${id}. Take its change out with git.`);
}

/** The change that leads from `commit` back to `base`. */
async function reverse(repository: Repository, { base, commit }: Omit<Work, "tree">, message: string): Promise<Work> {
  const tree = await resolveTree(repository, base);
  return { base: commit, tree, commit: await commitTree(repository, { tree, parents: [commit], message }) };
}

/** One revert on `tip` of all `changes`, newest first, as the user's own git would commit it: through their hook, and signed. */
async function commitRevert(
  run: RunContext,
  task: Task,
  changes: readonly MergedChange[],
  tip: string,
): Promise<string> {
  const { repository, place, env, signal } = run;
  const { rules, name: branch } = run.branch;
  const commits = [...new Set(changes.map(({ landed }) => landed.commit))];
  let reverted = tip;
  for (const change of changes) {
    const applied = await applyWork(repository, await reverse(repository, change, "Revert"), reverted, "Revert");
    if (!applied.ok) {
      const paths = listSome(applied.conflicts, LISTED_NAMES);
      throw new RefusalError(
        `later work on ${branch} has changed the same lines of ${paths}. Undo that first, or resolve it yourself: git revert ${commits.map((commit) => commit.slice(0, 8)).join(" ")}`,
      );
    }
    reverted = applied.work.commit;
  }

  const { body, trailer } = describeUndo(place.slug, task, commits);
  const subjects = listRevertSubjects(rules, changes[0]?.subject ?? task.title, task);
  const messages = subjects.flatMap((subject) =>
    listMessages(rules, { message: `${subject}\n\n${body}`, objective: "", paths: [], trailer }),
  );
  const hook = await openMessageHook(repository, rules, run);
  const answer = await hook?.choose(messages, trailer).finally(() => hook.close());
  if (answer?.ok === false) throw new RefusalError(answer.reason);
  const tree = await resolveTree(repository, reverted);
  const content = { tree, parents: [tip], message: answer?.message ?? messages[0] ?? "" };
  return makeCommit(repository, content, { signs: rules.signs, env, signal });
}

/** The subject in the repository's convention, and then others that a hook may prefer, git's own among them. */
function listRevertSubjects(rules: RunContext["branch"]["rules"], subject: string, { title, scope }: Task): string[] {
  const { form, types } = rules.convention;
  const asGit = `Revert "${subject}"`;
  const hasType = form === "conventional" && (types?.includes("revert") ?? true);
  const titles = [hasType ? `revert: ${title}` : form === "plain" ? asGit : `Revert "${title}"`, `Revert ${title}`];
  const messages = titles.flatMap((line) => listMessages(rules, { title: line, objective: "", paths: scope.owns }));
  return [...new Set([...messages.map((message) => message.split("\n", 1)[0] ?? ""), asGit])];
}

/** `lane clean` lets go of a merged card's attempts, and a retry will want the last one. */
async function keepWork({ repository, store, place }: RunContext, id: string, work: Work | undefined): Promise<void> {
  const { attempt } = store.card(id).progress;
  if (work && (await missingCommits(repository, [work.commit])).size === 0)
    await setRef(repository, attemptRef(place, id, attempt), work.commit);
}
