// No list holds every way to say "not this path". So a path is in scope only where the words beside it are understood.
import { asPath, tokenize, wording } from "./path-words.js";
import * as words from "./scope-words.js";

/** What stands above a line: nothing, a label such as "In:", or words that may say anything of the list below. */
export type Heading = "none" | "label" | "unknown";

/**
 * Where the words beside a path are not understood. It is `described` if they are a remark on a path that is said to
 * be in, a `place` if something is said to lie in it, and otherwise `unclear`.
 */
export type Doubt = "described" | "place" | "unclear";

/** Stands for an aside whose words are not understood. It speaks of what is before it. */
export const REMARK = "(remark)";
const PLACES = /\b(?:in|into|to|under|inside)$/;

export function isUnknownHeading(line: string): boolean {
  const tokens = tokenize(line);
  return !/^(?:[-*+]|\d+\.) /.test(line) && !tokens.some(asPath) && !tokens.every(isHarmless);
}

/** Looks at the words between the path at `index` and its neighbours. */
export function findDoubt(clause: readonly string[], index: number, heading: Heading): Doubt | undefined {
  const said = wording(clause);
  const start = clause.findLastIndex((token, at) => at < index && asPath(token)) + 1;
  const rest = clause.slice(index + 1);
  // Words that lead up to another path, or that open an exception, speak of that path.
  const end = rest.findIndex((token) => asPath(token) || opensException(token));
  const isLast = !rest.some(asPath);
  const before = clause.slice(start, index).filter((token) => token !== REMARK);
  const after = isLast ? rest : clause[index]?.endsWith(",") ? [] : rest.slice(0, end);
  const asksForChange = words.ASKS_FOR_CHANGE.test(said);
  if (heading === "unknown" && !asksForChange && /^(?:- |\d+ )?path\b/.test(said)) return "unclear";

  const isLedUpTo = before.every(isHarmless) || (start === 0 && words.ONLY_THESE.test(said));
  if (!isLedUpTo && !PLACES.test(wording(before))) return "unclear";
  if (!isLedUpTo && !(asksForChange && start === 0)) return after.every(isHarmless) ? "place" : "unclear";
  if (after.every(isHarmless)) return isLedUpTo ? undefined : "described";
  const hasRemark = clause[index]?.endsWith(":") || words.OPENS_REMARK.test(after[0] ?? "");
  return hasRemark && (heading === "label" || asksForChange) ? "described" : "unclear";
}

export function isHarmless(token: string): boolean {
  return words.HARMLESS.test(wording([token]));
}

function opensException(token: string): boolean {
  const word = wording([token]);
  return word === "but" || [words.NEGATION, words.FOREIGN_NEGATION, words.REFERENCE].some((list) => list.test(word));
}
