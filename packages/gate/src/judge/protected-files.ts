import { posix } from "node:path";
import { type Change, listFiles, readFilesAt } from "@lane-stack/host";
import type { Workspace } from "@lane-stack/lane-dispatch";
import { pathsInClass } from "../policy/path-classes.js";
import type { Policy } from "../policy/policy.js";
import { matchesAny } from "../scope/patterns.js";
import type { Check } from "../task/task.js";
import { isCode, listExitCalls } from "./exit-calls.js";
import { onlyAddsDeclarations } from "./go-declarations.js";
import { listPossibleCheckers } from "./hidden-checkers.js";
import { restoreInlineTests } from "./inline-tests.js";
import { MANIFEST_MERGERS } from "../checks/manifest-settings.js";
import { peekAtWork } from "./read-work.js";
import { findTestSupport } from "./test-support.js";
import { isNamedAfterProgram, settingsPatterns } from "../checks/tool-settings.js";
import { mayRunUntraced, traceCommands } from "../checks/trace-commands.js";

interface ChangeUnderTest {
  workspace: Workspace;
  policy: Policy;
  base: string;
  commit: string;
  changes: readonly Change[];
  commands: readonly Check[];
}

export interface ProtectedFiles {
  paths: string[];
  /** Files that only tests use, which may still be the product. */
  likely: string[];
  /** Scripts that a check may run to judge the work, or to test them. */
  possibleCheckers?: string[];
  /** For a manifest: the work's own dependencies, with the base's scripts and settings. For Rust, the base's tests. */
  contents: Map<string, string>;
}

/** Protected files decide whether work passes: tests, and the scripts and settings that run them. */
export async function findChangedProtectedFiles({
  workspace,
  policy,
  base,
  commit,
  changes,
  commands,
}: ChangeUnderTest): Promise<ProtectedFiles> {
  const { root } = workspace.repository;
  const existing = changes.filter(({ status }) => status !== "added").map(({ path }) => path);
  const added = changes.filter(({ status }) => status === "added").map(({ path }) => path);
  const newTests = await peekAtWork({ workspace, commit }, pathsInClass(policy, "tests", added).filter(isCode));
  const enders = [...newTests].flatMap(([path, text]) => (mayEndRun(path, text) ? path : []));
  const mayMatter =
    existing.length > 0 ||
    enders.length > 0 ||
    added.some(
      (path) => matchesAny(settingsPatterns(), path) || isNamedAfterProgram(path) || isLoadedWithTests(policy, path),
    );
  if (commands.length === 0 || !mayMatter) return { paths: [], likely: [], contents: new Map() };

  const trace = await traceCommands(commands, existing, (paths) => readFilesAt(root, base, paths));
  const { programs, scripts } = trace;
  const isSetting = (path: string): boolean => matchesAny(settings, path) || isNamedAfterProgram(path, programs);
  const settings = settingsPatterns(programs);
  const paths = new Set([
    ...pathsInClass(policy, "tests", existing),
    ...existing.filter((path) => scripts.has(path) || mayRunUntraced(path, trace) || isSetting(path)),
  ]);

  // A new settings file can switch tests off as well as an edited one, where there were tests below it.
  const mayEndOthers = (path: string): boolean => enders.includes(path) && !programs.has(posix.basename(path));
  const newSettings = added.filter((path) => isSetting(path) || isLoadedWithTests(policy, path) || mayEndOthers(path));
  if (newSettings.length > 0) {
    const tests = pathsInClass(policy, "tests", await listFiles(root, base));
    for (const path of newSettings) {
      const folder = path.replace(/(?:(?:node_modules|\.cargo|\.config|\.mvn)\/.*|[^/]*)$/s, "");
      if (tests.some((test) => test.startsWith(folder))) paths.add(path);
    }
  }

  // A checker that is put back shows something only if more has changed than it, the tests and prose.
  const changed = changes.map(({ path }) => path);
  const harmless = new Set([
    ...paths,
    ...pathsInClass(policy, "tests", changed),
    ...pathsInClass(policy, "skip", changed),
  ]);
  const unsettled = changed.length - harmless.size > 1 ? existing.filter((path) => !harmless.has(path)) : [];

  const manifests = [...paths].filter((path) => MANIFEST_MERGERS.has(posix.basename(path)) && isSetting(path));
  const rust = programs.has("cargo") ? existing.filter((path) => path.endsWith(".rs") && !paths.has(path)) : [];
  const [before, after, support] = await Promise.all([
    readFilesAt(root, base, [...manifests, ...rust]),
    readFilesAt(root, commit, [...manifests, ...rust]),
    findTestSupport({ root, policy, base, changes, known: new Set(paths) }),
  ]);
  const contents = new Map<string, string>();
  for (const [path, bytes] of after) {
    const merge = MANIFEST_MERGERS.get(posix.basename(path)) ?? restoreInlineTests;
    const merged = merge(before.get(path)?.toString() ?? "", bytes.toString());
    if (merged === undefined) paths.delete(path);
    else contents.set(path, merged);
  }
  const known = [...support.certain, ...support.likely];
  const possibleCheckers = listPossibleCheckers(unsettled, trace).filter((path) => !known.includes(path));
  const all = [...new Set([...paths, ...contents.keys(), ...support.certain])];
  // Beside any other file these are put back too, since their additions may need its new version.
  const isGoTest = (path: string): boolean => path.endsWith("_test.go") && !isLoadedWithTests(policy, path);
  if (support.likely.length === 0 && all.length > 0 && all.every(isGoTest)) {
    const [old, edited] = await Promise.all([readFilesAt(root, base, all), readFilesAt(root, commit, all)]);
    const onlyGains = (path: string): boolean =>
      onlyAddsDeclarations(old.get(path)?.toString() ?? "", edited.get(path)?.toString() ?? "");
    if (all.every(onlyGains)) return { paths: [], likely: [], contents, possibleCheckers };
  }
  return { paths: all, likely: support.likely, contents, possibleCheckers };
}

/** Plain `go test` gives no count, so nothing else would notice a TestMain that runs none of its package's tests. */
function mayEndRun(path: string, text: string): boolean {
  if (path.endsWith("_test.go") && text.includes("func TestMain(")) return true;
  // A test that is a program of its own passes its failures on as it ends.
  return listExitCalls(path, text).some(({ isAlwaysSuccess }) => isAlwaysSuccess) && !/\bint main *\(/.test(text);
}

/** A runner loads such a file before the tests beside it, so a new one can change what they see. */
function isLoadedWithTests(policy: Policy, path: string): boolean {
  return (
    /(?:^|\/)(?:__init__\.py|(?:main|setup)_test\.go)$/.test(path) && pathsInClass(policy, "tests", [path]).length > 0
  );
}
