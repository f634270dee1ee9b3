import type { Kind, ToolResult } from "../text/kind.js";
import { isFailureLine, isPassLine, isSummaryLine } from "../text/signals.js";
import { namedRanges } from "./named.js";
import type { Task } from "./task.js";

/** Why a row stays whatever the model says. Only `maxChars` overrides a pin, and the lowest first. */
export const PIN = { none: 0, context: 1, named: 2, failure: 3, summary: 4, frame: 5 } as const;

/** Where Claude Code left out the middle of a failed command's output. */
export const HOST_GAP = /^\.\.\. \[(\d+) characters truncated\] \.\.\.$/m;
/** A failure's message, values and first frames follow it. */
const ROWS_AFTER_FAILURE = 3;
const ROWS_AFTER_FAILURE_OF_FAILED = 8;
const LAST_ROWS_OF_LOG = 3;
/** Enough of the start to show what the rest is like. Of a search, the first hits are often all that is wanted. */
const FIRST_ROWS: Partial<Record<Kind, number>> = { search: 12, data: 8, generated: 8, log: 3 };

export interface PinInput {
  result: ToolResult;
  kind: Kind;
  bare: readonly string[];
  titles: ReadonlyArray<string | undefined>;
}

/** For each row, the strongest reason why it must stay. */
export function pinsOf(input: PinInput, task: Task): Uint8Array {
  const { result, kind, bare } = input;
  const pins = new Uint8Array(bare.length);
  const pin = (from: number, to: number, reason: number): void => {
    for (let row = Math.max(0, from); row < Math.min(to, pins.length); row++) pins[row] = Math.max(pins[row]!, reason);
  };

  const mayHoldLog = kind === "log" || (result.tool === "Bash" && (kind === "diff" || kind === "data"));
  if (mayHoldLog) {
    const reach = result.isError ? ROWS_AFTER_FAILURE_OF_FAILED : ROWS_AFTER_FAILURE;
    let contextEnd = 0;
    bare.forEach((line, row) => {
      if (kind === "diff" && /^[-+ @]/.test(line)) return;
      if (row < contextEnd && isPassLine(line)) contextEnd = 0;
      if (row < contextEnd) pins[row] = PIN.context;
      if (isSummaryLine(line)) pins[row] = PIN.summary;
      else if (isFailureLine(line)) [pins[row], contextEnd] = [PIN.failure, row + 1 + reach];
    });
  }
  for (const [from, to] of namedRanges(input.bare, input.titles, task)) pin(from, to, PIN.named);

  pin(0, FIRST_ROWS[kind] ?? 1, PIN.context);
  pin(0, 1, PIN.frame);
  const gap = result.isError ? bare.findIndex((line) => HOST_GAP.test(line)) : -1;
  if (gap >= 0) pin(gap, gap + 1, PIN.frame);
  if (kind === "log") pin(bare.length - LAST_ROWS_OF_LOG, bare.length, PIN.frame);
  // What Claude Code adds to a result is not ours to hide.
  const reminder = bare.findLastIndex((line) => line.startsWith("<system-reminder>"));
  if (reminder >= 0) pin(reminder, bare.findLastIndex((line) => line.includes("</system-reminder>")) + 1, PIN.frame);
  return pins;
}
