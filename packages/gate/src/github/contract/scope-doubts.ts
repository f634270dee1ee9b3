// No list holds every way to say "not this path". A Scope opens with what is in, though, and turns to exceptions later.
// So a path is in doubt where words that are not understood lead from an earlier path to it, or say something of it.
import { asPath, tokenize, wording } from "./path-words.js";
import * as words from "./scope-words.js";

/** It is `described` if the words that are not understood are a remark on the path, or say what lies in it. */
export type Doubt = "described" | "unclear";

interface Setting {
  /** No path comes before it in the Scope. */
  isFirst: boolean;
  /** The line above its list may say anything of that list. */
  hasUnknownHeading: boolean;
}

/** Stands for an aside whose words are not understood. It speaks of what is before it. */
export const REMARK = "(remark)";
const PLACES = /\b(?:in|into|to|under|inside)$/;

/** A single word, such as "Backend:", only names what follows. */
export function isUnknownHeading(line: string): boolean {
  const tokens = tokenize(line);
  const isPlain = tokens.every(isHarmless) || (tokens.length === 1 && line.endsWith(":"));
  return !/^(?:[-*+]|\d+\.) /.test(line) && !tokens.some(asPath) && (!isPlain || words.WARNING.test(wording(tokens)));
}

/** Looks at the words between the path at `index` and its neighbours. */
export function findDoubt(clause: readonly string[], index: number, setting: Setting): Doubt | undefined {
  const said = wording(clause);
  const start = clause.findLastIndex((token, at) => at < index && asPath(token)) + 1;
  const rest = clause.slice(index + 1);
  // Words that lead up to another path, or that open an exception, speak of that path.
  const end = rest.findIndex((token) => asPath(token) || opensException(token));
  const isLast = !rest.some(asPath);
  const before = clause.slice(start, index).filter((token) => token !== REMARK);
  const after = isLast ? rest : clause[index]?.endsWith(",") ? [] : rest.slice(0, end);
  const asksForChange = words.ASKS_FOR_CHANGE.test(said);
  const isPlace = PLACES.test(wording(before));
  const hasRemark = clause[index]?.endsWith(":") === true || words.OPENS_REMARK.test(after[0] ?? "");
  if (!asksForChange && words.WARNING.test(wording([...before, ...after]))) return "unclear";
  if (setting.hasUnknownHeading && !asksForChange && /^(?:- |\d+ )?path\b/.test(said)) return "unclear";
  if (setting.isFirst) return undefined;

  const isLedUpTo = before.every(isHarmless) || (start === 0 && words.ONLY_THESE.test(said));
  const namesPart = isPlace && (words.NAMES_PART.test(wording(before)) || (asksForChange && start === 0));
  if (!isLedUpTo && !namesPart) return "unclear";
  if (after.every(isHarmless)) return isLedUpTo ? undefined : "described";
  return hasRemark ? "described" : "unclear";
}

export function isHarmless(token: string): boolean {
  return words.HARMLESS.test(wording([token]));
}

function opensException(token: string): boolean {
  const word = wording([token]);
  return word === "but" || [words.NEGATION, words.FOREIGN_NEGATION, words.REFERENCE].some((list) => list.test(word));
}
