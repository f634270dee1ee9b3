// One defence against every way of switching tests off that no list of files could name: an early exit, `it.only`, a
// skip, a deselection.
import { type CheckResult, checkCommit, isSameCheck } from "../checks/run-checks.js";
import { describeCheck } from "../task/brief.js";
import type { Check } from "../task/task.js";
import type { JudgeRequest } from "./judgement.js";

/** A check that ran fewer tests than on the base. */
export interface LostTests {
  result: CheckResult;
  /** One line that gives both figures. */
  summary: string;
}

const MOST_NOTED_BASES = 32;
const NOTE_TRUSTED_MS = 10 * 60_000;

/** Even a remembered result takes a checkout and a `setup` to find, and many cards start from one base. */
const notedBases = new Map<string, { results: readonly CheckResult[]; at: number }>();

/** Compares `results`, which `checks` gave on the work, with what they give on the base, where they are remembered. */
export async function findLostTests(
  request: Pick<JudgeRequest, "workspace" | "policy" | "base" | "signal">,
  checks: readonly Check[],
  results: readonly CheckResult[],
): Promise<LostTests | undefined> {
  if (!results.some((result) => result.tests !== undefined)) return undefined;
  const { workspace, policy, base } = request;
  const key = JSON.stringify([workspace.laneHome, workspace.repository.commonDir, base, policy.hash, checks]);
  const noted = notedBases.get(key);
  // A note can clear the work, but never accuse it: the machine may have changed since.
  if (noted && Date.now() - noted.at < NOTE_TRUSTED_MS && !compareCounts(noted.results, results)) return undefined;
  const onBase = await checkCommit(request, base, checks, { once: true });
  if (notedBases.size >= MOST_NOTED_BASES) notedBases.clear();
  if (onBase.every(({ ok }) => ok)) notedBases.set(key, { results: onBase, at: Date.now() });
  return compareCounts(onBase, results);
}

function compareCounts(onBase: readonly CheckResult[], results: readonly CheckResult[]): LostTests | undefined {
  for (const before of onBase) {
    const result = results.find((other) => isSameCheck(other, before));
    if (!result || !before.tests || (result.tests ?? 0) >= before.tests) continue;
    const ran = result.tests ? `runs ${result.tests}` : "reports no tests";
    const where = before.tests === 1 ? "1 test" : `${before.tests} tests`;
    return { result, summary: `${describeCheck(result)} runs ${where} on the base, and now ${ran}` };
  }
  return undefined;
}
