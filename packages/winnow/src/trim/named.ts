import type { Kind } from "../text/kind.js";
import { escapeRegExp } from "../text/lines.js";
import { isStopWord, wordsOf } from "../text/words.js";
import type { Task } from "./task.js";

type Titles = ReadonlyArray<string | undefined>;

/** A term in more rows than this does not point anywhere. */
const MAX_ROWS_OF_TERM = 3;
const MAX_DECLARATION_ROWS = 80;
/** A text with more terms than this is a plan or a paste, and the model weighs them instead. */
const MAX_TERMS = 20;
const TERM = /[\p{L}\d_][\p{L}\d_./-]{1,80}[\p{L}\d]/gu;
/** In code and prose a shorter term is an everyday word. Among keys it is a name, such as a package's. */
const MIN_TERM_CHARS = 4;
const UNSPACED = /[\u3040-\u30ff\u3400-\u9fff]/;

/**
 * The rows that hold a rare term of a short request, or a name from the assistant's intent. Where the term is in the
 * title of a declaration or section, all of that.
 */
export function namedRanges(
  { kind, bare, titles }: { kind: Kind; bare: readonly string[]; titles: Titles },
  task: Task,
): Array<[number, number]> {
  const [request, intent] = [termsOf(task.request, kind), termsOf(task.intent, kind)];
  const asked = [request, request.filter(isCodeName), intent.filter(isCodeName)]
    .flatMap((terms) => (terms.length > MAX_TERMS ? [] : terms))
    .map((term) => term.toLowerCase())
    .sort((a, b) => b.length - a.length);
  if (asked.length === 0) return [];

  const pattern = new RegExp(`(?:${[...new Set(asked)].map(escapeRegExp).join("|")})(?!\\d)`, "g");
  const rowsByTerm = new Map<string, number[]>(asked.map((term) => [term, []]));
  bare.forEach((line, row) => {
    const found = line.toLowerCase().match(pattern);
    if (found) for (const term of new Set(found)) rowsByTerm.get(term)?.push(row);
  });

  const isFew = (rows: readonly number[]): boolean => rows.length > 0 && rows.length <= MAX_ROWS_OF_TERM;
  return [...rowsByTerm].flatMap(([term, rows]) => {
    const inTitle = rows.filter((row) => titles[row]?.toLowerCase().includes(term));
    const isTitle = inTitle.filter((row) => titles[row]?.toLowerCase().split("/").at(-1) === term);
    return [
      ...([inTitle, isTitle].find(isFew) ?? []).map((row): [number, number] => [
        row,
        declarationEnd(bare, titles, row),
      ]),
      ...(isFew(rows) ? rows : []).map((row): [number, number] => [row - 1, row + 3]),
    ];
  });
}

export function isCodeName(term: string): boolean {
  return /[a-z][A-Z]|[_\d]/.test(term);
}

function termsOf(text: string, kind: Kind): string[] {
  const isKeyed = kind === "generated" || kind === "data";
  const terms = (text.match(TERM) ?? []).flatMap((term) => {
    if (UNSPACED.test(term))
      return [...wordsOf(term).filter((word) => UNSPACED.test(word)), ...(term.match(/\w{4,}/g) ?? [])];
    if (isStopWord(term.toLowerCase()) || (term.length < MIN_TERM_CHARS && !isKeyed)) return [];
    // A Russian word changes its ending with its case.
    return term.replace(/(?<=[а-яё]{5})[аеиоуыьюяй]{1,2}[мхв]?$/i, "");
  });
  return [...new Set(terms)];
}

function declarationEnd(bare: readonly string[], titles: Titles, start: number): number {
  const indent = bare[start]!.search(/\S/);
  const last = Math.min(bare.length, start + MAX_DECLARATION_ROWS);
  for (let row = start + 1; row < last; row++) {
    if (titles[row] !== undefined && bare[row]!.search(/\S/) <= indent) return row;
  }
  return last;
}
