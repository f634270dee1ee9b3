import { escapeRegExp, safeEdge, withoutLineNumber } from "../text/lines.js";
import type { StoredEntry } from "./packs.js";

export interface SearchHit {
  id: string;
  label: string;
  /** Counted from 1 within the archived text. */
  line: number;
  /** The line, or for a very long one the part around the match. */
  text: string;
  /** Where that part starts in the archived text, counted from 1. Only for a line that was shortened. */
  fromChar?: number;
}

export interface SearchResult {
  hits: SearchHit[];
  /** Distinct matching lines, which may be more than `hits` holds. */
  total: number;
}

interface Scored {
  hit: SearchHit;
  score: number;
}

const DEFAULT_LIMIT = 40;
const MAX_HIT_CHARS = 1000;
const MAX_WORDS = 12;

/** Lines that hold the query as typed, in any case and spacing; failing that, those with most of its words. */
export function searchEntries(entries: readonly StoredEntry[], query: string, limit = DEFAULT_LIMIT): SearchResult {
  const phrase = query.trim();
  const words = phrase.split(/\s+/).filter(Boolean).map(escapeRegExp);
  if (words.length === 0) return { hits: [], total: 0 };

  const whole = new RegExp(`(?<!\\w)${escapeRegExp(phrase)}(?!\\w)`);
  let found = matchingLines(entries, words.join("\\s{1,80}"), (text) => Number(whole.test(text)));
  if (found.length === 0) {
    const terms = [...new Set(phrase.toLowerCase().match(/[\p{L}\p{N}_]{2,}/gu))].slice(0, MAX_WORDS);
    const held = (text: string): number => terms.filter((term) => text.includes(term)).length;
    if (terms.length > 0) found = matchingLines(entries, terms.join("|"), (text) => held(text.toLowerCase()));
    found = found.filter(({ score }) => score * 2 >= terms.length);
  }
  found.sort((a, b) => b.score - a.score);
  return { hits: found.slice(0, limit).map(({ hit }) => hit), total: found.length };
}

/** Newest entries first. Each further hit in an entry ranks a little lower, so one long log cannot fill the answer. */
function matchingLines(entries: readonly StoredEntry[], source: string, scoreOf: (text: string) => number): Scored[] {
  const pattern = new RegExp(source, "gi");
  const distinct = new Map<string, Scored>();
  for (const entry of entries.toReversed()) {
    let earlier = 0;
    for (const hit of hitsIn(entry, pattern)) {
      const key = withoutLineNumber(hit.text).trim();
      if (!distinct.has(key)) distinct.set(key, { hit, score: scoreOf(hit.text) + 0.4 / ++earlier });
    }
  }
  return [...distinct.values()];
}

function* hitsIn({ id, label, text }: StoredEntry, pattern: RegExp): Generator<SearchHit> {
  let line = 0;
  let start = 0;
  let end = -1;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    for (; end < match.index; line++) {
      start = end + 1;
      end = text.indexOf("\n", start);
      if (end < 0) end = text.length;
    }
    const isLong = end - start > MAX_HIT_CHARS;
    const from = isLong ? safeEdge(text, Math.max(start, match.index - MAX_HIT_CHARS / 2)) : start;
    const to = Math.min(end, safeEdge(text, from + MAX_HIT_CHARS));
    yield { id, label, line, text: text.slice(from, to), ...(isLong && { fromChar: from + 1 }) };
    pattern.lastIndex = Math.max(to, pattern.lastIndex);
  }
}
