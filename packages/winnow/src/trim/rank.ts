import type { Noise } from "../noise/find.js";
import { findSimilarRows } from "../noise/fold.js";
import type { Output, Range } from "../noise/output.js";
import * as SIGNAL from "../noise/signal-levels.js";
import { MAX_EXAMINED_ROWS } from "../noise/skim.js";
import { splitBlocks } from "../text/blocks.js";
import { pathKind } from "../text/kind.js";
import { titleOf } from "../text/outline.js";
import { isWarningLine } from "../text/signals.js";

/** Rows of one importance, in the order in which they are let in. A number stands for a range of one row. */
export interface Tier {
  ranges: ReadonlyArray<Range | number>;
  /** The most of the room that they may take. */
  share: number;
}

const END_ROWS = 5;
const COMMIT_HEADER_ROWS = 5;
const SOME = 0.3;
const MOST = 0.6;
const ALL = 1;
/** Rows that stand out tell of the rest only if they are few. */
const MIN_FOLDED_SHARE = 0.9;
const SIDE_FILE = /(?:^|[/_.-])(?:tests?|specs?|docs?|examples?|fixtures?|samples?|vendor|dist)[/_.-]/i;

/** What to show of an output that is too large, most important first. Noise is in no tier. */
export function rankRows({ kind, lines }: Output, noise: Noise, named: readonly Range[]): Tier[] {
  const tiers: Tier[] = [];
  const add = (share: number, ranges: Tier["ranges"]): void => void tiers.push({ ranges, share });
  const content = [...lines.keys()].filter((row) => !noise.reasons[row]);
  add(SOME, [0, lines.length - 1]);

  const { signals } = noise;
  if (signals) {
    const withSignal = (signal: number): number[] => content.filter((row) => signals[row] === signal);
    const [failures, context] = [withSignal(SIGNAL.failure), withSignal(SIGNAL.context)];
    const forms = new Set<string>();
    const distinct = failures.filter((row) => forms.size < forms.add(failureForm(lines[row]!)).size);
    add(SOME, content.slice(-END_ROWS).reverse());
    add(SOME, fromBothEnds(withSignal(SIGNAL.summary)));
    add(ALL, fromBothEnds(distinct));
    add(SOME, named);
    add(SOME, context);
    add(ALL, fromBothEnds(failures));
    add(ALL, context);
    if (kind === "log") add(ALL, withSignal(SIGNAL.diff));
    add(
      SOME,
      content.filter((row) => kind === "log" && isWarningLine(lines[row]!)),
    );
  } else add(SOME, named);

  if (kind === "log" || kind === "data") {
    const similar = new Set(content.length > MAX_EXAMINED_ROWS ? [] : findSimilarRows(lines, content));
    if (similar.size > content.length * MIN_FOLDED_SHARE)
      add(
        MOST,
        content.filter((row) => !similar.has(row)),
      );
    add(ALL, fromBothEnds(content));
  } else if (kind === "diff") {
    const commits = content.filter((row) => /^commit [0-9a-f]{7}/.test(lines[row]!));
    add(
      MOST,
      commits.map((start) => ({ start, end: start + COMMIT_HEADER_ROWS })),
    );
    const files = splitFiles(lines);
    add(
      SOME,
      files.map(({ start }) => start),
    );
    for (const { start, end } of files) {
      const blocks = splitBlocks(lines.slice(start, end), kind, { minLines: 6 });
      add(
        ALL,
        blocks.map((block) => ({ start: start + block.start, end: start + block.end })),
      );
    }
  } else add(ALL, content);
  return tiers;
}

/** A failure without its ids and numbers, unless its number is what tells one failed test from another. */
function failureForm(line: string): string {
  return /^\s*(?:\d+\) |not ok )/.test(line) ? line : line.replace(/\w*\d\w*/g, "");
}

/** The files of a diff: source first, then tests, examples and documents, and generated files last. */
function splitFiles(lines: readonly string[]): Range[] {
  const starts = [...lines.keys()].filter((row) => row === 0 || lines[row]!.startsWith("diff --git "));
  return starts
    .map((start, index) => {
      const path = titleOf(lines[start]!, "diff") ?? "";
      const kind = pathKind(path);
      const order = kind === "generated" ? 2 : Number(kind !== undefined || SIDE_FILE.test(path));
      return { start, end: starts[index + 1] ?? lines.length, order };
    })
    .sort((a, b) => a.order - b.order);
}

/** The first failure is the cause, and the last the outcome. */
function fromBothEnds(rows: readonly number[]): number[] {
  return rows.map((_, index) => rows.at(index % 2 ? -(index + 1) / 2 : index / 2)!);
}
