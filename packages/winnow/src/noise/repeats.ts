import type { Message } from "@lane-stack/jev";
import { toolResults } from "../text/calls.js";
import { withoutColour } from "../text/signals.js";

/** One line can recur by chance, and mean something new. This many in the same order cannot. */
const RUN_ROWS = 4;
const EARLIER_CHARS = 200_000;

/** For each row, whether it is part of a passage that stands word for word above it, or in a recent command's output. */
export function findRepeats(lines: readonly string[], messages: readonly Message[]): boolean[] {
  const seen = new Set<string>();
  const passageAt = (text: readonly string[], row: number): string => text.slice(row, row + RUN_ROWS).join("\n");
  const own = new Set(lines);
  let room = EARLIER_CHARS;
  for (const { tool, output } of toolResults(messages).reverse()) {
    if (tool !== "Bash" || (room -= output.length) < 0) continue;
    const earlier = withoutColour(output).split("\n");
    earlier.forEach((line, row) => own.has(line) && seen.add(passageAt(earlier, row)));
  }

  const repeats = lines.map(() => false);
  for (let row = 0; row + RUN_ROWS <= lines.length; row++) {
    if (seen.has(passageAt(lines, row))) repeats.fill(true, row, row + RUN_ROWS);
    // Only once it is wholly above, so that a passage is never a repeat of itself.
    if (row >= RUN_ROWS - 1) seen.add(passageAt(lines, row - RUN_ROWS + 1));
  }
  return repeats;
}
