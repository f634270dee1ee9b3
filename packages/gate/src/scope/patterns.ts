import { posix } from "node:path";
import { ANY_RUN, type Glob, globsMeet, parseGlob } from "./glob.js";

const MAX_PATTERN_LENGTH = 1024;
const MAX_ALTERNATIVES = 256;
const BRACES = /\{([^{},]*,[^{}]*)\}/;

/** Why a pattern cannot be used, to follow its name in a sentence. */
export function patternProblem(pattern: string): string | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH) return `is longer than ${MAX_PATTERN_LENGTH} characters`;
  if (pattern.trim().startsWith("!")) return "is a negation, which patterns do not have";
  if (/^[“”„‘’«`'"]/.test(pattern.trim())) return "has quotation marks that would be read as part of the path";
  const alternatives = expandBraces(pattern);
  if (alternatives.length > MAX_ALTERNATIVES) return `has more than ${MAX_ALTERNATIVES} alternatives`;
  const paths = alternatives.map(tidyPattern);
  if (paths.some(leavesRepository)) return "leaves the repository";
  return undefined;
}

export function leavesRepository(path: string): boolean {
  return /^(?:\/|~(?:\/|$)|[a-z]:\/|\.\.(?:\/|$))/i.test(path);
}

/** One spelling for `./src/`, `src\`, and `src//`, and for letters that Unicode can compose. */
export function tidyPattern(pattern: string): string {
  const slashed = pattern
    .trim()
    .normalize("NFC")
    .replace(/\\([[\]()])/g, "$1")
    .replaceAll("\\", "/");
  return posix.normalize(slashed).replace(/(?<=.)\/$/, "");
}

/** Whether the path matches one of the patterns, or lies in a folder that one of them names. */
export function matchesAny(patterns: readonly string[], path: string): boolean {
  return matches(allowingGlobs(patterns), path);
}

/**
 * The widest reading, for patterns that forbid: letter case is ignored, a leading `*` crosses folders, and a
 * wildcard without a slash applies in every folder.
 */
export function forbids(patterns: readonly string[], path: string): boolean {
  return matches(forbiddingGlobs(patterns), path.toLowerCase());
}

/** Lets a segment's leading `*` cross folders: `src/*.ts` then covers `src/a/b.ts`. */
export function crossFolders(pattern: string): string {
  return pattern.replace(/(?<=^|\/)(?<!\*\*\/)\*(?!\*)/g, "**/*");
}

export function hasWildcard(pattern: string): boolean {
  return /[*?]/.test(pattern);
}

/** Each pattern's alternatives, tidied. The pattern as written is one of them, so a literal path means itself. */
export function spellings(patterns: readonly string[]): string[] {
  const all = patterns
    .flatMap((pattern) => [pattern, ...expandBraces(pattern)])
    .filter((pattern) => pattern.trim() !== "")
    .map(tidyPattern);
  return [...new Set(all.map((pattern) => (pattern === "." ? "**" : pattern)))];
}

/** Square brackets mean themselves. Beside a `*`, as in `*.[jt]s`, they are also a class. */
export function readings(pattern: string, classes = (segment: string): boolean => segment.includes("*")): Glob[] {
  const literal = parseGlob(pattern, () => false);
  return pattern.includes("[") ? [literal, parseGlob(pattern, classes)] : [literal];
}

export function withContents(glob: Glob): Glob {
  return [...glob, ANY_RUN];
}

/** Remembers what `compute` gave for each list, since one scope is asked about many paths. */
export function cached<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

const allowingGlobs = cached((patterns: readonly string[]) =>
  spellings(patterns).flatMap((pattern) => readings(pattern).map(withContents)),
);

const forbiddingGlobs = cached((patterns: readonly string[]) =>
  spellings(patterns)
    .map((pattern) => (hasWildcard(pattern) && !pattern.includes("/") ? `**/${pattern}` : pattern))
    .flatMap((pattern) => readings(crossFolders(pattern).toLowerCase(), () => true).map(withContents)),
);

function matches(globs: readonly Glob[], path: string): boolean {
  const segments = path.normalize("NFC").split("/");
  return globs.some((glob) => globsMeet(glob, segments));
}

/** Stops as soon as there are too many, which `patternProblem` then reports. */
function expandBraces(pattern: string): string[] {
  const done: string[] = [];
  const waiting = [pattern];
  while (waiting.length > 0 && done.length <= MAX_ALTERNATIVES) {
    const next = waiting.pop() ?? "";
    const match = BRACES.exec(next);
    if (!match) done.push(next);
    else for (const choice of (match[1] ?? "").split(",")) waiting.push(next.replace(BRACES, () => choice.trim()));
  }
  return done;
}
