// A test that has lost an assertion still passes, and is still counted. So this is read from the files, and runs nothing.
import { type Change, countNoun, listSome } from "@lane-stack/host";
import { pathsInClass } from "../policy/path-classes.js";
import { countAssertions } from "./count-assertions.js";
import { listInlineTests } from "./inline-tests.js";
import type { JudgeRequest } from "./judgement.js";
import { readTexts } from "./read-work.js";
import { isNamedForTests } from "./test-support.js";

interface LostAssertions {
  /** The files that have fewer than on the base. */
  paths: string[];
  /** One line that gives the figure and the files. */
  summary: string;
}

interface ChangedTests {
  changes: readonly Change[];
  /** Changed files that decide whether work passes, whatever their names. */
  protectedPaths: readonly string[];
  /** What such a file loses is not held against the work. */
  isApproved(this: void, path: string): boolean;
}

const LISTED_PATHS = 3;

/** Sums over all changed tests, new ones included, so that an assertion may move from one to another. */
export async function findLostAssertions(
  { workspace, policy, base, commit }: JudgeRequest,
  { changes, protectedPaths, isApproved }: ChangedTests,
): Promise<LostAssertions | undefined> {
  const changed = changes.map(({ path }) => path);
  const tests = new Set([...pathsInClass(policy, "tests", changed), ...changed.filter(isNamedForTests)]);
  const counted = changes.filter(
    ({ path }) => tests.has(path) || protectedPaths.includes(path) || path.endsWith(".rs"),
  );
  if (counted.every(({ path, status }) => status === "added" || isApproved(path))) return undefined;

  const all = counted.map(({ path }) => path);
  const [before, after] = await Promise.all([readTexts(workspace, base, all), readTexts(workspace, commit, all)]);
  const count = (path: string, text = ""): number =>
    countAssertions(path, path.endsWith(".rs") && !tests.has(path) ? listInlineTests(text).join("\n") : text);
  const losses = all
    .map((path) => ({ path, lost: count(path, before.get(path)) - count(path, after.get(path)) }))
    .filter(({ path, lost }) => lost < 0 || !isApproved(path));
  const total = losses.reduce((sum, { lost }) => sum + lost, 0);
  if (total <= 0) return undefined;
  const paths = losses.filter(({ lost }) => lost > 0).map(({ path }) => path);
  return {
    paths,
    summary: `${countNoun(total, "assertion")} fewer than on the base, in ${listSome(paths, LISTED_PATHS)}`,
  };
}
