// Helpers and expected data that only tests use. They are found from who refers to them, wherever they lie.
import { posix } from "node:path";
import { type Change, readFilesAt, tryGit } from "@lane-stack/host";
import { pathsInClass } from "../policy/path-classes.js";
import type { Policy } from "../policy/policy.js";
import { isNamedAsChecker, isNamedAsProduct } from "../checks/trace-commands.js";

export interface TestSupport {
  /** Only tests use these, and their names say that they are for tests. */
  certain: string[];
  /** Only tests use these, but so they may a library's own module. */
  likely: string[];
}

interface Search {
  root: string;
  policy: Policy;
  base: string;
  changes: readonly Change[];
  /** Those that are protected already. */
  known: ReadonlySet<string>;
}

const FOR_TESTS =
  /(?:^|[/._-])(?:fixtures?|snapshots?|expected|goldens?|baselines?|approved|mocks?|testing|test_?(?:util|helper|data|support|lib|kit|case|setup)\w*|setupTests)(?:$|[/._-])/i;
const ASSERTS = /\b(?:assert\w*|expect|pytest|unittest|chai|junit|testing\.TB?)\b/i;
/** Languages in which a file is used by its own name. Elsewhere it is used by its folder's, or by its symbols. */
const SCRIPT = /\.(?:[cm]?[jt]sx?|py|rb|php|lua|p[lm]|(?:ba)?sh)$/;
const COMPILED = /\.(?:[ch](?:c|pp|xx)?|go|rs|java|kt|scala|cs|swift|exs?|hs|ml|zig|dart|vue|svelte|m)$/;
/** These name files in order to list, pack or build them, which is no use of them. */
const ONLY_LISTS =
  /(?:^|\/)(?:\.[^/]*|\.github\/.*|CMakeLists\.txt|[Mm]akefile[^/]*|MANIFEST\.in|tsconfig[^/]*|[^/]*\.lock)$/;
const MAX_CANDIDATES = 200;
const MAX_SEARCH_BYTES = 32 * 2 ** 20;

export async function findTestSupport({ root, policy, base, changes, known }: Search): Promise<TestSupport> {
  const support: TestSupport = { certain: [], likely: [] };
  // Putting back the only change would give the base.
  if (changes.length < 2) return support;
  const others = changes.filter(({ path, submodule }) => !known.has(path) && !submodule);
  const existing = others.filter(({ status }) => status !== "added").map(({ path }) => path);
  const named = existing
    .filter((path) => FOR_TESTS.test(path) || (!ONLY_LISTS.test(path) && !COMPILED.test(path) && path.includes(".")))
    .sort((a, b) => Number(FOR_TESTS.test(b)) - Number(FOR_TESTS.test(a)))
    .slice(0, MAX_CANDIDATES);
  const contents = await readFilesAt(
    root,
    base,
    named.filter((path) => SCRIPT.test(path)),
  );
  const asserts = (path: string): boolean => ASSERTS.test(contents.get(path)?.toString() ?? "");
  const prose = new Set(pathsInClass(policy, "skip", named));
  const candidates = named.filter(
    (path) => FOR_TESTS.test(path) || (SCRIPT.test(path) ? asserts(path) || !isNamedAsProduct(path) : !prose.has(path)),
  );
  if (candidates.length === 0) return support;

  const lines = await findLines(root, base, candidates.flatMap(listNames));
  const tests = new Set(pathsInClass(policy, "tests", [...lines.keys()]));
  const docs = new Set(pathsInClass(policy, "skip", [...lines.keys()]));
  const isTestSide = (path: string): boolean =>
    tests.has(path) || FOR_TESTS.test(path) || isNamedAsChecker(posix.basename(path));
  for (const path of candidates) {
    // The most exact name that anything uses decides: a test may read a whole folder.
    const users = listNames(path)
      .map((name) =>
        findUsers(lines, name).filter((user) => user !== path && !docs.has(user) && !ONLY_LISTS.test(user)),
      )
      .find((found) => found.length > 0);
    if (!users) continue;
    const isForTests = isNamedForTests(path);
    // A manifest or a tool's settings may name a folder of fixtures only to leave it out.
    const counted = isForTests ? users.filter((user) => isTestSide(user) || isProgram(user)) : users;
    if (counted.length === 0 || !counted.every(isTestSide)) continue;
    if (isForTests) support.certain.push(path);
    else if (!usesAny(contents.get(path), others, path)) support.likely.push(path);
  }
  return support;
}

export function isNamedForTests(path: string): boolean {
  return FOR_TESTS.test(path) && !isNamedAsProduct(path);
}

/** What other files may call this one, the most exact first. */
function listNames(path: string): string[] {
  const { base, name, dir } = posix.parse(path);
  const folders = dir
    .split("/")
    .filter((folder) => folder !== "" && !isNamedAsProduct(`${folder}/`))
    .reverse();
  if (/^(?:index|__init__|mod|init)$/.test(name) || path.endsWith(".go")) return [posix.basename(dir) || name];
  return SCRIPT.test(path) || COMPILED.test(path) ? [name] : [base, ...folders, name];
}

/** The lines of `base` that hold one of these words, by file. */
export async function findLines(root: string, base: string, words: readonly string[]): Promise<Map<string, string[]>> {
  const args = ["grep", "--no-color", "--no-line-number", "--no-column", "-I", "-z", "-w", "-F", "-f", "-", base, "--"];
  const input = `${[...new Set(words)].filter((word) => /^.+$/.test(word)).join("\n")}\n`;
  const { stdout } = await tryGit(root, args, { input, maxBytes: MAX_SEARCH_BYTES });
  const lines = new Map<string, string[]>();
  for (const [, path = "", line = ""] of stdout.matchAll(/^[^:\n]*:([^\0\n]*)\0(.{0,500})/gm)) {
    const found = lines.get(path) ?? [];
    lines.set(path, found);
    found.push(line);
  }
  return lines;
}

/** A name counts in a path or an import, and not as a word of a comment or of the code. */
function findUsers(lines: ReadonlyMap<string, readonly string[]>, name: string): string[] {
  const reference = toReference(name);
  return [...lines].flatMap(([path, found]) =>
    found.some((line) => line.includes(name) && reference.test(line)) ? path : [],
  );
}

function toReference(name: string): RegExp {
  const word = name.replace(/[^\w]/g, "\\$&");
  const asPath = name.includes(".")
    ? `(?<![\\w.-])${word}(?![\\w-])`
    : `[/"'\`<]${word}[/"'\`>.]|(?:^|\\s)${word}(?:/|\\.\\w+(?:\\s|$))`;
  return new RegExp(`${asPath}|^\\s*(?:import|from|use|using|mod)\\b.*\\b${word}\\b`, "m");
}

/** The base's version of a module may not fit the work's version of one that it uses. */
function usesAny(content: Buffer | undefined, changes: readonly Change[], self: string): boolean {
  const text = content?.toString() ?? "";
  const isUsed = ({ path }: Change): boolean => path !== self && toReference(listNames(path)[0] ?? path).test(text);
  return text !== "" && changes.some(isUsed);
}

function isProgram(path: string): boolean {
  return (SCRIPT.test(path) || COMPILED.test(path)) && !/\.config\.|(?:^|\/)(?:setup|noxfile)\.py$/.test(path);
}
