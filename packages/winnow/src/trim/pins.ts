import type { Kind, ToolResult } from "../text/kind.js";
import { isFirstOfForm, ROLE } from "../text/routine.js";
import { isFailureLine, isPassLine, isSummaryLine, isWarningLine } from "../text/signals.js";
import { namedRanges } from "./named.js";
import type { Task } from "./task.js";

/** Why a row stays whatever the model says. Only `maxChars` overrides a pin, and the lowest first. */
export const PIN = { none: 0, context: 1, named: 2, repeatedFailure: 3, failure: 4, summary: 5, frame: 6 } as const;

/** Where Claude Code left out the middle of a failed command's output. */
export const HOST_GAP = /^\.\.\. \[(\d+) characters truncated\] \.\.\.$/m;
/** A failure's message, values and first frames follow it. */
const ROWS_AFTER_FAILURE = 3;
const ROWS_AFTER_FAILURE_OF_FAILED = 8;
const LAST_ROWS_OF_LOG = 3;
/** A commit's id, author, date and subject are the summary of its diff. */
const COMMIT = /^commit [0-9a-f]{7}/;
const COMMIT_ROWS = 5;
/** Enough to know that there are warnings, and of what sort. */
const MAX_WARNINGS = 5;
/** Enough of the start to show what the rest is like. Of a search, the first hits are often all that is wanted. */
const FIRST_ROWS: Partial<Record<Kind, number>> = { search: 12, data: 8, generated: 8, log: 3 };

export interface PinInput {
  result: ToolResult;
  kind: Kind;
  bare: readonly string[];
  titles: ReadonlyArray<string | undefined>;
  roles: Uint8Array;
}

/** For each row, the strongest reason why it must stay. */
export function pinsOf(input: PinInput, task: Task): Uint8Array {
  const { result, kind, bare } = input;
  const pins = new Uint8Array(bare.length);
  const pin = (from: number, to: number, reason: number): void => {
    for (let row = Math.max(0, from); row < Math.min(to, pins.length); row++) pins[row] = Math.max(pins[row]!, reason);
  };

  const mayHoldLog = kind === "log" || (result.tool === "Bash" && (kind === "diff" || kind === "data"));
  if (mayHoldLog) pinLog(input, pins);
  if (kind === "diff") bare.forEach((line, row) => COMMIT.test(line) && pin(row, row + COMMIT_ROWS, PIN.named));
  for (const [from, to] of namedRanges(input, task)) pin(from, to, PIN.named);

  pin(0, FIRST_ROWS[kind] ?? 1, PIN.context);
  pin(0, 1, PIN.frame);
  const gap = result.isError ? bare.findIndex((line) => HOST_GAP.test(line)) : -1;
  if (gap >= 0) pin(gap, gap + 1, PIN.frame);
  if (kind === "log") pin(bare.length - LAST_ROWS_OF_LOG, bare.length, PIN.frame);
  // An API's answer ends with its totals and its next page.
  if (kind === "data" && result.tool === "Bash") pin(bare.length - 1, bare.length, PIN.context);
  // What Claude Code adds to a result is not ours to hide.
  const reminder = bare.findLastIndex((line) => line.startsWith("<system-reminder>"));
  if (reminder >= 0) pin(reminder, bare.findLastIndex((line) => line.includes("</system-reminder>")) + 1, PIN.frame);
  return pins;
}

function pinLog({ result, kind, bare, roles }: PinInput, pins: Uint8Array): void {
  const reach = result.isError ? ROWS_AFTER_FAILURE_OF_FAILED : ROWS_AFTER_FAILURE;
  const [failures, warnings] = [new Set<string>(), new Set<string>()];
  let contextEnd = 0;
  bare.forEach((line, row) => {
    const role = roles[row];
    if (role === ROLE.passed || (kind === "diff" && /^[-+ @]/.test(line))) return;
    // A stack frame is indented, and belongs to its failure even if an earlier one had it too.
    if (row < contextEnd && (isPassLine(line) || (role === ROLE.routine && /^\S/.test(line)))) contextEnd = 0;
    if (row < contextEnd || role === ROLE.novel || role === ROLE.figures) pins[row] = PIN.context;
    if (isSummaryLine(line)) pins[row] = PIN.summary;
    else if (isFailureLine(line)) {
      pins[row] = isFirstOfForm(failures, line) ? PIN.failure : PIN.repeatedFailure;
      contextEnd = row + 1 + reach;
    } else if (kind === "log" && warnings.size < MAX_WARNINGS && isWarningLine(line) && isFirstOfForm(warnings, line)) {
      pins[row] = PIN.context;
      // The next line may say where.
      if (/^\s/.test(bare[row + 1] ?? "")) contextEnd = Math.max(contextEnd, row + 2);
    }
  });
}
