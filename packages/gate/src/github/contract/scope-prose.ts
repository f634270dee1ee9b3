import { matchesAny, patternProblem } from "../../scope/patterns.js";
import type { Scope } from "../../task/task.js";
import { asPath, tokensOf } from "./path-words.js";

/** "In:" counts only where it opens a sentence, so that "Change nothing in: src/db" is not one. */
const LABEL =
  /(?<=^|[.;,(*_-] {0,3})(?:in|in[ -]scope|include[sd]?)[*_]{0,2}:|\b(?:out|out[ -]of[ -]scope|not in scope|exclude[sd]?)[*_]{0,2}:/gim;
/** After a label that puts paths out, only a label with one of these brings them in again. */
const PERMISSION = /^(?:in|include[sd]?|change|edit|modify|touch|add|allowed)$/;
/** These put what follows them out of scope. */
const NEGATION =
  /^(?:not?|never|nothing|none|neither|nor|\w{2,6}n['’]t|cannot|except|excluding|exclude[sd]?|without|outside|avoid|unlike|besides|instead|rather|apart|ignore|skip|leave|leaving|preserve)$/;
/** These put the whole clause out of scope. */
const LEFT_ALONE =
  /\b(?:out[ -]of[ -]scope|not in scope|unchanged|untouched|off[ -]limits|read[ -]only|frozen|alone|as[ -]is|as (?:it is|they are)|for reference|^out path|path (?:out|no)$|(?:is|are) (?:out|excluded)|(?:is|are|must|should|may|will|does|do|shall)(?: not| never|n['’]t) (?:be )?(?:chang|touch|edit|modif|includ|part)\w* ?$)/;
/** "Nothing outside src/" says that src/ is in. */
const ONLY_THESE =
  /\b(?:nothing|no \w+|not \w+ anything|n['’]t \w+ anything) (?:outside(?: of)?|but|except|other than|beyond)\b/;
/** Paths that follow these are examples to look at. */
const REFERENCE = /^(?:see|like|read|cf|mirrors?|mirroring|similar)$/;

/** The paths that prose names as in scope, and as out of it. When in doubt, a path is not in. */
export function scopeFromProse(prose: string): { scope: Scope; problems: string[] } {
  const named = { in: new Set<string>(), out: new Set<string>() };
  let side: keyof typeof named = "in";
  const lines = prose.replace(/\[([^[\]\n]{1,1024})\]\(https?:[^()\s]{1,2048}\)/g, "$1").replace(LABEL, "\n$&\n");
  for (const line of joinWrappedLines(lines)) {
    const clauses = splitClauses(line);
    const isLabel = /^#|:[*_]{0,2}$|^\*\*[\w -]+\*\*$/.test(line.trim());
    const words = line.toLowerCase().split(/[^\w'’]+/);
    const forbids = words.some((word) => word === "out" || NEGATION.test(word)) || LEFT_ALONE.test(words.join(" "));
    // A label speaks of the lines after it.
    const isListedOut = side === "out";
    if (isLabel && (forbids || words.some((word) => PERMISSION.test(word)))) side = forbids ? "out" : "in";
    for (const clause of clauses) {
      for (const { path, isOut } of pathsOf(clause))
        named[isOut || (isListedOut && side === "out") ? "out" : "in"].add(path);
    }
  }
  const problems = [...named.in, ...named.out].flatMap((path) => {
    const problem = patternProblem(path);
    return problem ? [`Scope: ${path.slice(0, 80)} ${problem}. Name paths from the repository's root.`] : [];
  });
  if (problems.length > 0) return { scope: { owns: [], never: [] }, problems };
  const owns = [...named.in].filter((path) => !named.out.has(path));
  // "In: src/a.ts. Out: the rest of src/" must not forbid src/a.ts.
  const never = [...named.out].filter((path) => !owns.some((own) => matchesAny([path], own.replace(/\/$/, ""))));
  return { scope: { owns, never }, problems };
}

/** "Do not touch" at the end of one line still governs the path at the start of the next. */
function joinWrappedLines(text: string): string[] {
  const lines: string[] = [];
  for (const line of text.split("\n")) {
    const lastWord = lines.at(-1)?.split(" ").at(-1) ?? "";
    const continues = /^[a-z]+$|,$/.test(lastWord) && !lines.at(-1)?.startsWith("#") && /^\s*[^\s*+#-]/.test(line);
    if (continues && !line.endsWith(":")) lines[lines.length - 1] += ` ${line.trim()}`;
    else lines.push(line.trim());
  }
  return lines;
}

/** Splits at the ends of sentences. An aside in parentheses is a clause of its own, unless it speaks of what precedes it. */
function splitClauses(line: string): string[][] {
  const clauses: string[][] = [[]];
  let sentence = clauses[0] ?? [];
  let aside: string[] | undefined;
  for (const token of tokensOf(line)) {
    if (!aside && token.startsWith("(") && !/^\([\w.-]+\)\//.test(token)) aside = [];
    (aside ?? sentence).push(token);
    if (aside && /\)[.,;]?$/.test(token)) {
      if (aside.some(asPath)) clauses.push(aside);
      else if (LEFT_ALONE.test(wording(aside))) clauses.push(["not", ...sentence.splice(-1)]);
      aside = undefined;
    }
    if (!aside && /[.;!?。]$/.test(token) && !/^\(?(?:e\.g|i\.e)\.$/.test(token)) clauses.push((sentence = []));
  }
  return aside ? [...clauses, aside] : clauses;
}

function pathsOf(clause: readonly string[]): Array<{ path: string; isOut: boolean }> {
  const words = wording(clause);
  const isLimit = ONLY_THESE.test(words);
  const isLeftAlone = LEFT_ALONE.test(words);
  const found: Array<{ path: string; isOut: boolean }> = [];
  let mood: "in" | "out" | "reference" = "in";
  // In "Edit a.ts, but leave b.ts alone", only the part after the turn is out.
  const turn = isLeftAlone
    ? clause.findLastIndex((token) => /^(?:but|while|leav(?:e|ing)|keep(?:ing)?)$/i.test(token))
    : -1;
  clause.forEach((token, index) => {
    const path = asPath(token);
    const word = wording([token]);
    if (path && mood !== "reference") found.push({ path, isOut: mood === "out" || (isLeftAlone && index > turn) });
    else if (NEGATION.test(word) && !isLimit) mood = "out";
    else if (REFERENCE.test(word) && mood === "in") mood = "reference";
  });
  return found;
}

/** The clause in lower case, each path standing as one word. */
function wording(tokens: readonly string[]): string {
  const words = tokens.map((token) => (asPath(token) ? "path" : token.toLowerCase().replace(/[^\w'’-]/g, "")));
  return words.filter(Boolean).join(" ");
}
