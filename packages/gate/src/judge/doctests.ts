// A Python doctest lies in the product's source or in prose, so its file cannot be put back as a test's can. Instead
// each of the base's examples must stay as it was, in any of the changed files.
import { posix } from "node:path";
import { type Change, listSome, readFilesAt, shorten } from "@lane-stack/host";
import { mayRewrite } from "./changed-tests.js";
import type { JudgeRequest } from "./judgement.js";
import { readTexts } from "./read-work.js";
import { findLines } from "./test-support.js";
import type { WeakenedTests } from "./weakened-tests.js";

const MAY_HOLD_DOCTESTS = /\.(?:py|txt|rst|md|doctest)$/;
const PROSE = /\.(?:txt|rst|md)$/;
/** A prompt, and the lines up to a blank one, the next prompt or the docstring's end. */
const EXAMPLE = />>> .*(?:\n(?![ \t]*(?:>>>|"""|'''|```|\r?$)).*)*/gm;
const DOCSTRING_END = /(?:"""|''')\s*$/;
/** Sphinx runs the examples of every page. */
const RUNS_ALL_PAGES = /sphinx\.ext\.doctest|-[bM] doctest|doctest[-_]rst/;
const LISTED_EXAMPLES = 3;
const SHOWN_CHARS = 60;

/** The base's doctests that the work has edited or removed, if the project runs them. */
export async function findChangedDoctests(
  request: JudgeRequest,
  changes: readonly Change[],
): Promise<WeakenedTests | undefined> {
  const { workspace, task, base, commit } = request;
  const changed = changes.filter(({ path }) => MAY_HOLD_DOCTESTS.test(path));
  const held = changed.flatMap(({ path, status }) => (status === "added" || mayRewrite(task, path) ? [] : path));
  if (held.length === 0) return undefined;
  const before = [...(await readTexts(workspace, base, held))].flatMap(([path, text]) =>
    listExamples(text).map((example) => ({ path, example })),
  );
  if (before.length === 0) return undefined;

  const paths = changed.map(({ path }) => path);
  const after = await readTexts(workspace, commit, paths);
  const kept = new Set([...after.values()].flatMap(listExamples).map(ignoreLayout));
  const missing = before.filter(({ example }) => !kept.has(ignoreLayout(example)));
  const runners = missing.length > 0 ? await readRunners(request) : [];
  const lost = missing.filter(({ path }) => runners.some((runner) => mayRun(runner, path)));
  if (lost.length === 0) return undefined;
  const lines = lost.map(
    ({ path, example }) =>
      `the doctest "${shorten(example.split("\n", 1).join().trim(), SHOWN_CHARS)}" in ${path} is changed or gone`,
  );
  return { paths: [...new Set(lost.map(({ path }) => path))], summary: listSome(lines, LISTED_EXAMPLES) };
}

function listExamples(text: string): string[] {
  return (text.match(EXAMPLE) ?? []).map((example) => example.replace(DOCSTRING_END, ""));
}

/** A formatter may change the spaces, line breaks and quotes of an example's code, but never its expected output. */
function ignoreLayout(example: string): string {
  const lines = example.split("\n").map((line) => line.trim());
  const end = lines.findIndex((line) => !/^(?:>>>|\.\.\.)(?: |$)/.test(line));
  const output = end < 0 ? [] : lines.splice(end);
  const code = lines.map((line) => line.slice(">>>".length)).join("");
  return [code.replace(/\s|,(?=\s*[)\]}])/g, "").replaceAll("'", '"'), ...output].join("\n");
}

/** The commands, and the base's settings, scripts and tests, that speak of doctest. */
async function readRunners({ workspace, policy, task, neighbourChecks = [], base }: JudgeRequest): Promise<string[]> {
  const { root } = workspace.repository;
  const found = await findLines(root, base, ["doctest", "xdoctest"]);
  const paths = [...found.keys()].filter((path) => !PROSE.test(path) || path.endsWith("CMakeLists.txt"));
  const files = [...(await readFilesAt(root, base, paths)).values()].map(String);
  const commands = [...task.checks, ...policy.checks, ...neighbourChecks].map(({ command }) => command);
  return [...commands, ...files].filter((text) => text.includes("doctest"));
}

/** Modules are found in too many ways to follow. A text file must be named, at least by a pattern. */
function mayRun(runner: string, path: string): boolean {
  const { base, ext } = posix.parse(path);
  return ext === ".py" || runner.includes(base) || runner.includes(`*${ext}`) || RUNS_ALL_PAGES.test(runner);
}
