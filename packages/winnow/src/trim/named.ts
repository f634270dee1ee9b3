import { escapeRegExp } from "../text/lines.js";
import { isStopWord } from "../text/words.js";
import type { Task } from "./task.js";

type Titles = ReadonlyArray<string | undefined>;

/** A term in more rows than this does not point anywhere. */
const MAX_ROWS_OF_TERM = 3;
const MAX_DECLARATION_ROWS = 80;
/** A text with more terms than this is a plan or a paste, and the model weighs them instead. */
const MAX_TERMS = 20;
const TERM = /[\p{L}\d_][\p{L}\d_./-]{2,80}[\p{L}\d]/gu;

/**
 * The rows that hold a rare term of a short request, or a name from the assistant's intent. Where the term is in the
 * title of a declaration or section, all of that.
 */
export function namedRanges(bare: readonly string[], titles: Titles, task: Task): Array<[number, number]> {
  const [request, intent] = [termsOf(task.request), termsOf(task.intent)];
  const asked = [request, request.filter(isCodeName), intent.filter(isCodeName)]
    .flatMap((terms) => (terms.length > MAX_TERMS ? [] : terms))
    .map((term) => term.toLowerCase())
    .sort((a, b) => b.length - a.length);
  if (asked.length === 0) return [];

  const pattern = new RegExp(`(?:${[...new Set(asked)].map(escapeRegExp).join("|")})(?!\\d)`, "g");
  const rowsByTerm = new Map<string, number[]>(asked.map((term) => [term, []]));
  bare.forEach((line, row) => {
    for (const term of new Set(line.toLowerCase().match(pattern))) rowsByTerm.get(term)?.push(row);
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

function termsOf(text: string): string[] {
  return [...new Set(text.match(TERM))].filter((term) => !isStopWord(term.toLowerCase()));
}

function declarationEnd(bare: readonly string[], titles: Titles, start: number): number {
  const indent = bare[start]!.search(/\S/);
  const last = Math.min(bare.length, start + MAX_DECLARATION_ROWS);
  for (let row = start + 1; row < last; row++) {
    if (titles[row] !== undefined && bare[row]!.search(/\S/) <= indent) return row;
  }
  return last;
}
