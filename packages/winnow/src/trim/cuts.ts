import { formatStub, type Span } from "../archive/stub.js";
import type { PartFeatures } from "../risk/features.js";
import type { Run } from "./choose.js";
import { describeRun } from "./describe.js";
import { HOST_GAP } from "./pins.js";
import type { Survey } from "./survey.js";

/** `stub` stands where `output.slice(start, end)` was. */
export interface Cut {
  start: number;
  end: number;
  span: Span;
  stub: string;
}

/** Of a failed command, Claude Code reads only this much, and then shows the two ends of that. */
const HOST_READ_BYTES = 30_000;
/** The gap is given in characters, so its bytes are a guess. */
const HOST_SLACK_BYTES = 1500;

export function cutsOf(survey: Survey, features: readonly PartFeatures[], runs: readonly Run[], id: string): Cut[] {
  const { rows, parts } = survey;
  return runs.map((run) => {
    const [firstRow, endRow] = [parts[run.from]!.start, parts[run.to - 1]!.end];
    const [first, last] = [rows[firstRow]!, rows[endRow - 1]!];
    const [start, end] = [first.offset, last.offset + last.text.length];
    const isWholeLines = rows[firstRow - 1]?.line !== first.line && rows[endRow]?.line !== last.line;
    const span: Span = isWholeLines
      ? { unit: "lines", from: first.line, to: last.line }
      : { unit: "chars", from: start + 1, to: end };
    const isHeld = features.slice(run.from, run.to).every(({ lines }) => lines.seen > 0.99);
    return { start, end, span, stub: formatStub({ id, span, what: describeRun(survey, run, isHeld) }) };
  });
}

export function applyCuts(output: string, cuts: readonly Cut[]): string {
  const pieces = cuts.map(({ start, stub }, index) => output.slice(cuts[index - 1]?.end ?? 0, start) + stub);
  return pieces.join("") + output.slice(cuts.at(-1)?.end ?? 0);
}

/** Claude Code marks the gap in a failed command's output, but not that its end is missing too. This stub says so. */
export function lostTailCut(output: string, id: string): Cut | undefined {
  const gap = HOST_GAP.exec(output);
  if (!gap) return undefined;
  const bytes = new TextEncoder().encode(output).length * (1 + Number(gap[1]) / output.length);
  if (bytes < HOST_READ_BYTES - HOST_SLACK_BYTES) return undefined;
  const line = output.slice(0, gap.index).split("\n").length;
  const span: Span = { unit: "lines", from: line, to: line };
  const what = `Claude Code dropped ${gap[1]} characters here, and past 30 KB the true end of this output. Neither can be recalled: send the output to a file`;
  return { start: gap.index, end: gap.index + gap[0].length, span, stub: formatStub({ id, span, what }) };
}
