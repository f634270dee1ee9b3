import { join } from "node:path";
import { readPolicy } from "@lane-stack/gate";
import {
  defaultBranch,
  git,
  InputError,
  openRepository,
  RefusalError,
  tryLock,
} from "@lane-stack/lane-dispatch/system";
import { describeEvent } from "../run/events.js";
import { runCards } from "../run/run-cards.js";
import { listRuns, type RunView } from "../status/index.js";
import { today } from "../upkeep/facts.js";
import { assignCards, writeCards } from "./fix-cards.js";
import { type NightReport, saveReport } from "./report.js";
import { reviewCommits, type Shift } from "./review-commits.js";
import { nightFolder, prepareNightFolder, readNightState, type StoredFinding, writeNightState } from "./state.js";

export interface NightOptions {
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Merge the accepted fixes, whatever the project's config says. */
  merge?: boolean;
  /** Write the fix cards, but do not run them. */
  reviewOnly?: boolean;
  since?: string;
  signal?: AbortSignal;
  onProgress?(this: void, line: string): void;
}

/** Reviews the main branch's new commits, turns findings into cards, runs those, and leaves a report whatever happens. */
export async function runNight(options: NightOptions): Promise<NightReport> {
  const { cwd, env = process.env, signal, onProgress = (): void => {} } = options;
  const repository = await openRepository(cwd);
  const { root } = repository;
  const branch = await defaultBranch(repository);
  const head = await git(root, ["rev-parse", "--verify", `refs/heads/${branch}`]);
  const policy = await readPolicy(root, head);

  prepareNightFolder(root);
  const lock = tryLock(join(nightFolder(root), "lock"));
  if (!lock) throw new RefusalError(`A night shift is already running in ${root}. Wait for it to end.`);
  try {
    const state = readNightState(root);
    const date = today();
    const report: NightReport = {
      date,
      branch,
      commits: 0,
      reviewed: 0,
      models: [],
      costUsd: 0,
      findings: [],
      runs: [],
      notes: [],
      problems: [],
    };
    const runsAtDusk = await listRuns(root);
    const isOpen = (finding: StoredFinding): boolean => cardStatus(finding, runsAtDusk) !== "merged";
    const shift: Shift = { repository, head, policy, env, state, report, isOpen, signal, onProgress };
    await noting(report, [RefusalError], () => reviewCommits(shift, options.since));

    assignCards(root, date, state.findings);
    writeNightState(root, state);
    writeCards(root, state.findings);
    writeNightState(root, state);

    const open = state.findings.filter(isOpen);
    const ours = async (): Promise<RunView[]> =>
      (await listRuns(root)).filter(({ slug }) => open.some(({ card }) => card?.run === slug));
    if (!options.reviewOnly)
      await runFixes(shift, (await ours()).toReversed(), options.merge === true || policy.night.merge);

    const runs = await ours();
    report.runs = runs.map(({ slug, line, next }) => ({ slug, line, next }));
    report.findings = open
      .map((finding) => ({ ...finding, status: cardStatus(finding, runs) }))
      .filter(({ status }) => status !== "dismissed");
    saveReport(root, report);
    return report;
  } finally {
    lock.release();
  }
}

/** Runs that an earlier night left unfinished go first. One that waits for the user is left to them. */
async function runFixes(
  { repository, env, report, signal, onProgress }: Shift,
  runs: readonly RunView[],
  merge: boolean,
): Promise<void> {
  const unfinished = runs.filter(
    ({ status }) => ["new", "interrupted", "paused"].includes(status) || (merge && status === "accepted"),
  );
  for (const { slug } of unfinished) {
    await noting(report, [RefusalError, InputError], async () => {
      if (signal?.aborted)
        throw new RefusalError(`The night ended before ${slug} could start. The next one goes on with it.`);
      const ended = await runCards({
        cwd: repository.root,
        run: slug,
        env,
        merge,
        signal,
        onEvent: (event) => onProgress(describeEvent(event)),
      });
      if (ended.status !== "merged" && ended.status !== "accepted") report.problems.push(ended.line, ...ended.needs);
    });
  }
}

/** Nobody is watching, so an expected failure goes in the report and the night goes on with what it can still do. */
async function noting(
  report: NightReport,
  expected: ReadonlyArray<new () => Error>,
  work: () => Promise<void>,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    if (!expected.some((kind) => error instanceof kind)) throw error;
    report.problems.push((error as Error).message);
  }
}

/** A finding whose card the user deleted or cancelled is dismissed: it stays stored, and so is not raised again. */
function cardStatus({ card, awaitsCard }: StoredFinding, runs: readonly RunView[]): string {
  const run = runs.find(({ slug }) => slug === card?.run);
  if (!card || awaitsCard || run?.status === "new") return "not started";
  const status = run?.cards.find(({ id }) => id === card.id)?.status;
  return status === undefined || status === "cancelled" ? "dismissed" : status;
}
