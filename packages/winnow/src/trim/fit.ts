import type { Noise } from "../noise/find.js";
import { findRanges, type Output, type Reason } from "../noise/output.js";
import * as SIGNAL from "../noise/signal-levels.js";
import { applyCuts, type Cut, makeCuts } from "./cuts.js";
import type { Tier } from "./rank.js";

/** A stub's length is known only once its range is. These are tried in turn, and no stub is longer than the last. */
const STUB_CHARS = [60, 85, 130, 230];

/** Cuts an output down to `maxChars`. What is left out, and is not noise, is marked as having no room. */
export function fitOutput(output: Output, noise: Noise, tiers: readonly Tier[], maxChars: number, id: string): Cut[] {
  const whyHidden = (row: number): Reason =>
    noise.signals?.[row] === SIGNAL.failure ? "no room for failure" : "no room";
  let cuts: Cut[] = [];
  for (const stubChars of STUB_CHARS) {
    const isShown = chooseRows(output, tiers, maxChars, stubChars);
    const reasons = noise.reasons.map((reason, row) => (isShown[row] ? undefined : (reason ?? whyHidden(row))));
    cuts = makeCuts(output, reasons, id, 0);
    if (applyCuts(output.output, cuts).length <= maxChars) break;
  }
  return cuts;
}

function chooseRows({ rows, output }: Output, tiers: readonly Tier[], maxChars: number, stubChars: number): Uint8Array {
  const isShown = new Uint8Array(rows.length);
  const isHidden = (row: number): boolean => isShown[row] === 0;
  let used = stubChars;
  for (const { ranges, share } of tiers) {
    const limit = Math.min(maxChars, used + maxChars * share);
    for (const range of ranges) {
      const { start, end } = typeof range === "number" ? { start: range, end: range + 1 } : range;
      let cost = 0;
      for (const gap of findRanges(end - start, (index) => isHidden(start + index))) {
        const [from, to] = [start + gap.start, start + gap.end];
        cost += (rows[to]?.offset ?? output.length) - rows[from]!.offset;
        // Showing the middle of a gap makes two gaps, and showing all of it closes it.
        cost += stubChars * (Number(isHidden(from - 1)) + Number(isHidden(to)) - 1);
      }
      // The tier ends here, so that what is shown is not a scatter of its shortest rows.
      if (used + cost > limit && cost > 0) break;
      used += cost;
      isShown.fill(1, start, end);
    }
  }
  return isShown;
}
