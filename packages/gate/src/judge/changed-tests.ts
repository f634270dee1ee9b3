// The test code that work has changed, as the base and the work have it.
import type { Change } from "@lane-stack/host";
import { pathsInClass } from "../policy/path-classes.js";
import { matchesAny } from "../scope/patterns.js";
import type { Task } from "../task/task.js";
import { listInlineTests } from "./inline-tests.js";
import type { JudgeRequest } from "./judgement.js";
import { readTexts } from "./read-work.js";
import { isNamedForTests } from "./test-support.js";

/** The text of each file, by its path. Of a Rust source file, only its test modules. */
export type TestFiles = ReadonlyMap<string, string>;

/** `protectedPaths` are changed files that decide whether work passes, whatever their names. */
export function listChangedTests(
  { policy }: JudgeRequest,
  changes: readonly Change[],
  protectedPaths: readonly string[] = [],
): Change[] {
  const holdsTests = (path: string): boolean => protectedPaths.includes(path) || path.endsWith(".rs");
  const tests = listTestFiles(policy, changes);
  return changes.filter(({ path }) => tests.has(path) || holdsTests(path));
}

export async function readChangedTests(
  request: JudgeRequest,
  changes: readonly Change[],
  protectedPaths?: readonly string[],
): Promise<{ before: TestFiles; after: TestFiles }> {
  const paths = listChangedTests(request, changes, protectedPaths).map(({ path }) => path);
  const tests = listTestFiles(request.policy, changes);
  const read = async (commit: string): Promise<TestFiles> => {
    const texts = await readTexts(request.workspace, commit, paths);
    for (const [path, text] of texts) {
      if (path.endsWith(".rs") && !tests.has(path)) texts.set(path, listInlineTests(text).join("\n"));
    }
    return texts;
  };
  const [before, after] = await Promise.all([read(request.base), read(request.commit)]);
  return { before, after };
}

/** Whether the task approves, in advance, any change to the tests in this file. */
export function mayRewrite({ rewritesTests }: Task, path: string): boolean {
  return typeof rewritesTests === "boolean" ? rewritesTests : matchesAny(rewritesTests, path);
}

function listTestFiles(policy: JudgeRequest["policy"], changes: readonly Change[]): Set<string> {
  const paths = changes.map(({ path }) => path);
  return new Set([...pathsInClass(policy, "tests", paths), ...paths.filter(isNamedForTests)]);
}
