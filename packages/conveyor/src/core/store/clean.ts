import {
  defaultBranch,
  deleteRefs,
  findCommits,
  isContained,
  isOld,
  listRefs,
  onceADay,
  removeTree,
  type Repository,
  resolveTree,
} from "@lane-stack/host";
import { BRANCHES, FETCHED_PULL_REFS, ISSUE_REFS, ISSUES_RUN, RUN_REFS, runRefPrefix } from "@lane-stack/host/layout";
import { cleanJobs } from "@lane-stack/lane-dispatch";
import { attemptRef, attemptsFolder, controllerPath, findRuns, type RunPlace } from "../state/find-run.js";
import { sharedPath } from "../state/git-folders.js";
import { sortIssueRefs } from "./issue-refs.js";
import { listRuns } from "../view/read-run.js";

export type Cleaned = Awaited<ReturnType<typeof cleanJobs>>;

/** Once a day, does what `lane clean` does but for the worktrees, so that nobody has to. It never fails a run. */
export function cleanDaily(repository: Repository, env: NodeJS.ProcessEnv): Promise<void> {
  return onceADay(sharedPath(repository.root, "cleaned"), () => clean(repository, { env, workspaces: false }));
}

export async function clean(
  repository: Repository,
  options: Parameters<typeof cleanJobs>[1],
  only?: RunPlace,
): Promise<Cleaned> {
  const commits = await listRefs(repository, only ? runRefPrefix(only.slug) : RUN_REFS, ISSUE_REFS);
  const places = new Map((only ? [only] : findRuns(repository.root)).map((place) => [place.slug, place]));
  const [superseded, unfinished] = [new Set<string>(), new Set<string>()];
  for (const { slug, cards } of await listRuns(repository.root)) {
    const place = places.get(slug);
    const isOver = place && cards.every(({ status }) => status === "merged" || status === "cancelled");
    const logs = isOver ? [controllerPath(place, "events"), controllerPath(place, "log")] : [];
    for (const log of logs.filter(isOld)) removeTree(log);
    for (const { id, status, attempts } of cards) {
      if (status !== "merged") unfinished.add(runRefPrefix(slug, id));
      if (!place || status !== "merged") continue;
      for (const { number } of attempts) superseded.add(attemptRef(place, id, number));
      if (isOld(attemptsFolder(place, id))) removeTree(attemptsFolder(place, id));
    }
  }
  const refs = [...(await sortCardRefs(repository, commits, superseded, unfinished))];
  if (!only || only.slug === ISSUES_RUN) refs.push(...(await sortIssueRefs(repository, commits)));
  const removedRefs = refs.flatMap(([ref, isMerged]) => (isMerged ? ref : []));
  const keptRefs = refs.flatMap(([ref, isMerged]) => (isMerged ? [] : ref));
  const fetched = await listRefs(repository, ...FETCHED_PULL_REFS);
  await deleteRefs(repository, [...removedRefs, ...fetched.keys()]);
  const jobs = await cleanJobs(repository, options);
  return { ...jobs, removedRefs: [...removedRefs, ...jobs.removedRefs], keptRefs: [...keptRefs, ...jobs.keptRefs] };
}

/**
 * For each ref of a card's attempts, whether that attempt or a later one is merged. A run's name can be used again, and
 * in another checkout, so of an attempt that no record here knows, only git can tell.
 */
async function sortCardRefs(
  repository: Repository,
  commits: ReadonlyMap<string, string>,
  superseded: ReadonlySet<string>,
  unfinishedCards: ReadonlySet<string>,
): Promise<Map<string, boolean>> {
  const sorted = new Map<string, boolean>();
  const mergedMessages = new Set<string>();
  let tips: string[] | undefined;
  const newestFirst = [...commits]
    .filter(([ref]) => ref.startsWith(`${RUN_REFS}/`))
    .sort(([a], [b]) => b.localeCompare(a, "en", { numeric: true }));
  for (const [ref, commit] of newestFirst) {
    const card = ref.slice(0, ref.lastIndexOf("/") + 1);
    sorted.set(ref, superseded.has(ref));
    if (superseded.has(ref) || unfinishedCards.has(card)) continue;
    tips ??= [...(await listRefs(repository, BRANCHES + (await defaultBranch(repository)))).values()];
    const [attempt] = await findCommits(repository, "", `${commit}^`, commit);
    const message = card + attempt?.message;
    if (!mergedMessages.has(message) && !(await isContained(repository, commit, tips))) continue;
    sorted.set(ref, true);
    // An attempt that changed nothing is on every branch, and replaces no other.
    if (attempt?.parent && (await resolveTree(repository, attempt.parent)) !== (await resolveTree(repository, commit)))
      mergedMessages.add(message);
  }
  return new Map([...sorted].reverse());
}
