import { isSource, type Survey } from "./survey.js";
import { runningTotals } from "./totals.js";

/** Parts `from` up to `to`, hidden behind one stub. */
export interface Run {
  from: number;
  to: number;
}

/** A stub's own length, and more for breaking the reader's flow. */
const STUB_COST_CHARS = 140;
/** More again for a cut that starts or ends in mid-paragraph. */
const RAGGED_EDGE_CHARS = 100;
const MIN_RUN_ROWS = 4;
const MIN_RUN_CHARS = 250;
/** Up to this many rows, a cut is a fold: what is around it still reads. A longer one takes their context away. */
const FOLD_ROWS = 12;
const CONTEXT_PARTS = 2;
const CONTEXT_SHARE = 0.35;
/** However sure the model is, source may turn out to be the pattern for what is written next. */
const SOURCE_RISK_PER_ROW = 0.0015;
/** What stays between two cuts in source is never a scrap. */
const SOURCE_KEPT_ROWS = 8;

/**
 * The runs that save the most, when a needed block that is hidden costs as much as `price` characters.
 * One pass of dynamic programming, linear in the parts.
 */
export function chooseRuns({ kind, parts, rows, bare }: Survey, risks: readonly number[], price: number): Run[] {
  const count = parts.length;
  const source = isSource(kind);
  const rowAt = Float64Array.from({ length: count + 1 }, (_, index) => parts[index]?.start ?? rows.length);
  const chars = runningTotals(parts.map((part) => part.chars));
  const risk = runningTotals(risks);
  const unpinned = runningTotals(risks.map((value, index) => (parts[index]!.pin > 0 ? 0 : Math.min(1, value))));
  const ragged = rowAt.map((row) => (source && row < rows.length && bare[row - 1]?.trim() ? RAGGED_EDGE_CHARS : 0));
  const longRisk = (at: number): number => risk[at]! + (source ? rowAt[at]! * SOURCE_RISK_PER_ROW : 0);
  const contextRisk = (from: number, to: number): number =>
    CONTEXT_SHARE * (unpinned[Math.min(count, to)]! - unpinned[Math.max(0, from)]!);

  // The latest end that an earlier run may have, for a run that starts at each part.
  const latestEnd = new Int32Array(count);
  for (let from = 1, end = 0; from < count; from++) {
    while (end + 1 < from && rowAt[from]! - rowAt[end + 1]! >= (source ? SOURCE_KEPT_ROWS : 1)) end++;
    latestEnd[from] = end;
  }

  // `gain[n]` is the best for the first n parts, and `start[n]` where its run that ends at n starts, if it has one.
  const gain = new Float64Array(count + 1);
  const start = new Int32Array(count + 1).fill(-1);
  const opening = (from: number): number => gain[latestEnd[from]!]! - chars[from]! - ragged[from]! - STUB_COST_CHARS;
  const offer = (from: number, to: number, value: number): void => {
    if (value > gain[to]! && chars[to]! - chars[from]! >= MIN_RUN_CHARS) [gain[to], start[to]] = [value, from];
  };
  const long = { any: { from: 0, value: -Infinity }, inside: { from: 0, value: -Infinity } };
  for (let to = 1, firstFold = 0; to <= count; to++) {
    gain[to] = gain[to - 1]!;
    // Source never resumes in the middle of a declaration or section whose title was hidden.
    const opened = source ? (parts[to]?.section ?? to) : to;
    const earliest = opened === to ? 0 : opened + 1;
    if (long.inside.from < earliest) long.inside.value = -Infinity;
    for (; rowAt[to]! - rowAt[firstFold]! > FOLD_ROWS; firstFold++) {
      const from = firstFold;
      const value = opening(from) + price * (longRisk(from) - contextRisk(from - CONTEXT_PARTS, from));
      if (value > long.any.value) long.any = { from, value };
      if (value > long.inside.value && from >= earliest) long.inside = { from, value };
    }
    const closing = chars[to]! - ragged[to]!;
    const best = earliest === 0 ? long.any : long.inside;
    offer(best.from, to, best.value + closing - price * (longRisk(to) + contextRisk(to, to + CONTEXT_PARTS)));
    for (let from = Math.max(firstFold, earliest); rowAt[to]! - rowAt[from]! >= MIN_RUN_ROWS; from++) {
      offer(from, to, opening(from) + closing - price * (risk[to]! - risk[from]!));
    }
  }

  const runs: Run[] = [];
  for (let to = count; to > 0; ) {
    const from = start[to]!;
    if (from >= 0) runs.push({ from, to });
    to = from < 0 ? to - 1 : latestEnd[from]!;
  }
  return runs.reverse();
}
