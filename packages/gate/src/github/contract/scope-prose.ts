import { scopesOverlap } from "../../scope/overlap.js";
import { matchesAny, patternProblem } from "../../scope/patterns.js";
import type { Scope } from "../../task/task.js";
import { asPath, tokenize, wording } from "./path-words.js";
import { type Doubt, findDoubt, isHarmless, isUnknownHeading, REMARK } from "./scope-doubts.js";
import * as words from "./scope-words.js";

const MAX_PATHS = 200;

type ScopeSide = "in" | "out";

/** The paths that prose names as in scope, and as out of it. When in doubt, a path is not in. */
export function scopeFromProse(prose: string): { scope: Scope; problems: string[] } {
  const named = { in: new Set<string>(), out: new Set<string>() };
  const doubts = new Map<string, Doubt>();
  let side: ScopeSide = "in";
  let hasUnknownHeading = false;
  for (const line of joinWrappedLines(words.plainProse(prose).replace(words.LABEL, "\n$&\n"))) {
    // A label speaks of the lines after it.
    const wasOut = side === "out";
    const label = sideAfter(line);
    side = label ?? side;
    const mayTurn = named.in.size > 0 || words.WARNING.test(line.toLowerCase());
    hasUnknownHeading = !label && (hasUnknownHeading || (mayTurn && isUnknownHeading(line)));
    for (const clause of splitClauses(line)) {
      for (const { path, isOut, index } of findPaths(clause)) {
        const doubt = findDoubt(clause, index, { isFirst: named.in.size === 0, hasUnknownHeading });
        named[isOut || (wasOut && side === "out") ? "out" : "in"].add(path);
        if (doubt && doubts.get(path) !== "unclear") doubts.set(path, doubt);
      }
    }
  }
  const nothing = { owns: [], never: [] };
  if (named.in.size + named.out.size > MAX_PATHS)
    return { scope: nothing, problems: [`Scope names more than ${MAX_PATHS} paths. Name their folders.`] };
  const faults = [...named.in, ...named.out].flatMap((path) => {
    const problem = patternProblem(path);
    return problem ? [`Scope: ${path.slice(0, 80)} ${problem}. Name paths from the repository's root.`] : [];
  });
  if (faults.length > 0) return { scope: nothing, problems: faults };

  const owns = [...named.in].filter((path) => !named.out.has(path));
  const never: string[] = [];
  const problems = owns
    .filter((path) => isInDoubt(path, doubts.get(path), owns))
    .map(
      (path) =>
        `Scope does not say plainly whether ${path} may change. List it after In: or Out:, with no other words.`,
    );
  for (const path of named.out) {
    // "In: src/a.ts. Out: the rest of src/" must not forbid src/a.ts.
    const [inside] = owns.filter((own) => liesIn(own, path));
    const wider = inside && owns.find((own) => !liesIn(own, path) && pathsMeet([own], [path]));
    if (!inside) never.push(path);
    else if (wider)
      problems.push(`Scope takes ${path} out of ${wider}, but puts ${inside} in. Name only the paths that may change.`);
  }
  return { scope: { owns, never }, problems };
}

/** Whether a heading, such as "Non-goals", says that the paths below it must not change. */
export function headsExclusions(heading: string): boolean {
  return words.OUT_HEADING.test(wording(tokenize(heading)));
}

export function pathsMeet(one: readonly string[], other: readonly string[]): boolean {
  return scopesOverlap({ owns: [...one], never: [] }, { owns: [...other], never: [] });
}

/** To name a part of what is in already says nothing, unless the words around it take it out. */
function isInDoubt(path: string, doubt: Doubt | undefined, owns: readonly string[]): boolean {
  return doubt === "unclear" || (doubt === "described" && owns.some((own) => own !== path && liesIn(path, own)));
}

function liesIn(path: string, pattern: string): boolean {
  return matchesAny([pattern], path.replace(/\/$/, ""));
}

/** Undefined unless the line is a label. */
function sideAfter(line: string): ScopeSide | undefined {
  const tokens = tokenize(line);
  const said = wording(tokens).replace(/^(?:-|\d+) /, "");
  if (words.OUT_HEADING.test(said) && !tokens.some(asPath)) return "out";
  if (words.IN_HEADING.test(said)) return "in";
  if (!/^#|:[*_]{0,2}$|^\*\*[^*]+\*\*$/.test(line)) return undefined;
  const forbids = (word: string): boolean =>
    /^(?:out|later|follow-ups?)$/.test(word) || words.NEGATION.test(word) || words.FOREIGN_NEGATION.test(word);
  if (said.split(" ").some(forbids) || words.LEFT_ALONE.test(said) || words.FINAL_NEGATION.test(said)) return "out";
  return words.PERMISSION.test(said) ? "in" : undefined;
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
  for (const token of tokenize(line)) {
    if (!aside && token.startsWith("(") && !/^\([\w.-]+\)\//.test(token)) aside = [];
    (aside ?? sentence).push(token);
    if (aside && /\)[.,;]?$/.test(token)) {
      if (aside.some(asPath)) clauses.push(aside);
      else if (words.LEFT_ALONE.test(wording(aside)) || endsInNegation(aside))
        clauses.push(["not", ...sentence.splice(-1)]);
      else if (words.WARNING.test(wording(aside))) sentence.push(...aside);
      else if (!aside.every(isHarmless)) sentence.push(REMARK);
      aside = undefined;
    }
    if (!aside && /[.;!?]$/.test(token) && !/^\(?(?:e\.g|i\.e)\.$/.test(token)) clauses.push((sentence = []));
  }
  return aside ? [...clauses, aside] : clauses;
}

function findPaths(clause: readonly string[]): Array<{ path: string; isOut: boolean; index: number }> {
  const said = wording(clause);
  const isLimit = words.ONLY_THESE.test(said);
  const isLeftAlone = words.LEFT_ALONE.test(said) || endsInNegation(clause);
  const found: Array<{ path: string; isOut: boolean; index: number }> = [];
  let mood: "in" | "out" | "reference" = "in";
  // In "Edit a.ts, but leave b.ts alone", only the part after the turn is out.
  const turn = isLeftAlone
    ? clause.findLastIndex((token) => /^(?:but|while|leav(?:e|ing)|keep(?:ing)?)$/i.test(token))
    : -1;
  clause.forEach((token, index) => {
    const path = asPath(token);
    const word = wording([token]);
    if (path && mood !== "reference")
      found.push({ path, index, isOut: mood === "out" || (isLeftAlone && index > turn) });
    else if ((words.NEGATION.test(word) && !isLimit) || words.FOREIGN_NEGATION.test(word)) mood = "out";
    else if (words.REFERENCE.test(word) && mood === "in") mood = "reference";
  });
  return found;
}

/** Whether a negation in another language has no path after it, and so speaks of those before. */
function endsInNegation(clause: readonly string[]): boolean {
  let isOpen = false;
  for (const token of clause) {
    const word = wording([token]);
    if (words.FINAL_NEGATION.test(word)) return true;
    isOpen = word !== "path" && (isOpen || words.FOREIGN_NEGATION.test(word));
    if (isOpen && token.endsWith(",")) return true;
  }
  return isOpen;
}
