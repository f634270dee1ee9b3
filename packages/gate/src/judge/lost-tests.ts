// One defence against every way of switching tests off that no list of files could name: an early exit, `it.only`, a
// skip, a deselection.
import { type Change, countNoun, restorePaths } from "@lane-stack/host";
import { picksTestsByName } from "../checks/count-tests.js";
import { type CheckResult, checkCommit, isSameCheck } from "../checks/run-checks.js";
import { describeCheck } from "../task/brief.js";
import type { Check } from "../task/task.js";
import { mayRewrite, readChangedTests } from "./changed-tests.js";
import { countNewSkippedTests } from "./dropped-tests.js";
import type { JudgeRequest } from "./judgement.js";

/** A check that ran fewer tests than on the base, or skipped more. */
export interface LostTests {
  result: CheckResult;
  /** One line that gives both figures. */
  summary: string;
  /** The files that the task may rewrite account for it. */
  isApproved?: boolean;
}

interface CountedWork {
  checks: readonly Check[];
  /** What the checks gave on the work. */
  results: readonly CheckResult[];
  changes: readonly Change[];
}

const MOST_NOTED_BASES = 32;
const NOTE_TRUSTED_MS = 10 * 60_000;

/** Even a remembered result takes a checkout and a `setup` to find, and many cards start from one base. */
const notedBases = new Map<string, { results: readonly CheckResult[]; at: number }>();

/** Compares the work's results with what the checks give on the base, where they are remembered. */
export async function findLostTests(request: JudgeRequest, work: CountedWork): Promise<LostTests | undefined> {
  const { checks, results, changes } = work;
  if (!results.some((result) => result.tests !== undefined)) return undefined;
  const { workspace, policy, base, commit, task } = request;
  const key = JSON.stringify([workspace.laneHome, workspace.repository.commonDir, base, policy.hash, checks]);
  const noted = notedBases.get(key);
  // A note can clear the work, but never accuse it: the machine may have changed since.
  const isNoteTrusted = noted && Date.now() - noted.at < NOTE_TRUSTED_MS;
  if (isNoteTrusted && (await listLosses(request, work, noted.results)).length === 0) return undefined;
  const onBase = await checkCommit(request, base, checks, { once: true });
  if (notedBases.size >= MOST_NOTED_BASES) notedBases.clear();
  if (onBase.every(({ ok }) => ok)) notedBases.set(key, { results: onBase, at: Date.now() });
  const losses = await listLosses(request, work, onBase);
  const [first] = losses;
  const paths = changes.map(({ path }) => path).filter((path) => mayRewrite(task, path));
  if (!first || paths.length === 0) return first;
  if (paths.length === changes.length) return { ...first, isApproved: true };

  // No count says which file has lost a test. So the base is counted again, with only the approved files changed.
  const approvedOnly = await restorePaths(workspace.repository, { base: commit, commit: base, paths });
  const beyond = await listLosses(request, work, await checkCommit(request, approvedOnly, checks, { once: true }));
  const unexplained = beyond.find(({ result }) => losses.some((loss) => loss.result === result));
  if (!unexplained) return { ...first, isApproved: true };
  return { ...unexplained, summary: `apart from what the card may rewrite, ${unexplained.summary}` };
}

async function listLosses(
  request: JudgeRequest,
  { results, changes }: CountedWork,
  earlier: readonly CheckResult[],
): Promise<LostTests[]> {
  const losses: LostTests[] = [];
  for (const before of earlier) {
    const result = results.find((other) => isSameCheck(other, before));
    if (!result || !before.tests) continue;
    const [skipped, skips] = [before.skipped ?? 0, picksTestsByName(result.command) ? 0 : (result.skipped ?? 0)];
    const note = (was: string, now: string): void =>
      void losses.push({ result, summary: `${describeCheck(result)} ${was} on the base, and now ${now}` });
    if ((result.tests ?? 0) < before.tests) {
      note(`runs ${countNoun(before.tests, "test")}`, result.tests ? `runs ${result.tests}` : "reports no tests");
    } else if (skips > skipped) {
      const files = await readChangedTests(request, changes);
      const allowed = skipped + countNewSkippedTests(files.before, files.after);
      if (skips > allowed) note(`skips ${countNoun(skipped, "test")}`, `skips ${skips}`);
    }
  }
  return losses;
}
