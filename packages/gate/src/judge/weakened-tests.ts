// A suite that has lost a test or an assertion still passes, and a new test hides the loss from the runner's count. So
// this is read from the files, and runs nothing.
import { type Change, countNoun, listSome } from "@lane-stack/host";
import { listChangedTests, mayRewrite, readChangedTests } from "./changed-tests.js";
import { countAssertions } from "./count-assertions.js";
import { findDroppedTests } from "./dropped-tests.js";
import type { JudgeRequest } from "./judgement.js";

export interface WeakenedTests {
  /** The files that have lost something. */
  paths: string[];
  /** One line that says what, and where. */
  summary: string;
}

const LISTED_LOSSES = 3;

/** What a file loses is not held against a task that may rewrite it. */
export async function findWeakenedTests(
  request: JudgeRequest,
  changes: readonly Change[],
  protectedPaths: readonly string[],
): Promise<WeakenedTests | undefined> {
  const isApproved = (path: string): boolean => mayRewrite(request.task, path);
  const changed = listChangedTests(request, changes, protectedPaths);
  if (changed.every(({ path, status }) => status === "added" || isApproved(path))) return undefined;
  const { before, after } = await readChangedTests(request, changes, protectedPaths);

  // The sum guards what no declared test holds, such as a helper or a script. An assertion may move between files.
  const count = (path: string, text = ""): number => countAssertions(path, text);
  const losses = changed
    .map(({ path }) => ({ path, lost: count(path, before.get(path)) - count(path, after.get(path)) }))
    .filter(({ path, lost }) => lost < 0 || !isApproved(path));
  const total = losses.reduce((sum, { lost }) => sum + lost, 0);
  if (total > 0) {
    const paths = losses.filter(({ lost }) => lost > 0).map(({ path }) => path);
    const summary = `${countNoun(total, "assertion")} fewer than on the base, in ${listSome(paths, LISTED_LOSSES)}`;
    return { paths, summary };
  }

  const dropped = findDroppedTests(before, after).filter(({ path }) => !isApproved(path));
  if (dropped.length === 0) return undefined;
  const lines = dropped.map(({ name, path, fate }) => `"${name}" in ${path} ${fate}`);
  return { paths: [...new Set(dropped.map(({ path }) => path))], summary: listSome(lines, LISTED_LOSSES) };
}
