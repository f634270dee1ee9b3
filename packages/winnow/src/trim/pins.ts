import type { Kind, ToolResult } from "../text/kind.js";
import { isFailureLine, isPassLine, isSummaryLine } from "../text/signals.js";
import type { Task } from "./task.js";

/** Why a row stays whatever the model says. Only `maxChars` overrides a pin, and the lowest first. */
export const PIN = { none: 0, context: 1, named: 2, failure: 3, summary: 4, frame: 5 } as const;

/** Where Claude Code left out the middle of a failed command's output. */
export const HOST_GAP = /^\.\.\. \[(\d+) characters truncated\] \.\.\.$/m;
/** A failure's message, values and first frames follow it. */
const ROWS_AFTER_FAILURE = 3;
const ROWS_AFTER_FAILURE_OF_FAILED = 8;
const LAST_ROWS_OF_LOG = 3;
/** A name in more rows than this does not point anywhere. */
const MAX_NAMED_ROWS = 3;
const MAX_NAMED_SECTION_ROWS = 80;
/** A request with more names than this is a plan or a paste, and the model weighs them instead. */
const MAX_ASKED_NAMES = 12;
const CODE_NAME = /\b(?=\w{0,80}(?:[a-z][A-Z]|[A-Za-z][_\d]))[A-Za-z_]\w{4,80}/g;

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
  for (const [from, to] of namedRanges(input, task)) pin(from, to, PIN.named);

  pin(0, 1, PIN.frame);
  const gap = result.isError ? bare.findIndex((line) => HOST_GAP.test(line)) : -1;
  if (gap >= 0) pin(gap, gap + 1, PIN.frame);
  if (kind === "log") pin(bare.length - LAST_ROWS_OF_LOG, bare.length, PIN.frame);
  // What Claude Code adds to a result is not ours to hide.
  const reminder = bare.findLastIndex((line) => line.startsWith("<system-reminder>"));
  if (reminder >= 0) pin(reminder, bare.findLastIndex((line) => line.includes("</system-reminder>")) + 1, PIN.frame);
  return pins;
}

/** The rows that hold a name from the request or the intent; for a declaration, all of it. */
function namedRanges({ bare, titles }: PinInput, task: Task): Array<[number, number]> {
  const asked = [task.request, task.intent].flatMap((text) => {
    const names = [...new Set(text.match(CODE_NAME))];
    return names.length > MAX_ASKED_NAMES ? [] : names;
  });
  if (asked.length === 0) return [];
  const pattern = new RegExp(`\\b(?:${asked.join("|")})\\b`, "g");
  const rowsByName = new Map<string, number[]>(asked.map((name) => [name, []]));
  bare.forEach((line, row) => {
    for (const name of line.match(pattern) ?? []) rowsByName.get(name)?.push(row);
  });

  return [...rowsByName].flatMap(([name, rows]) => {
    const declared = rows.filter((row) => titles[row] === name).slice(0, MAX_NAMED_ROWS);
    const mentioned = rows.length > MAX_NAMED_ROWS ? [] : rows;
    return [
      ...declared.map((row): [number, number] => [row, declarationEnd(bare, titles, row)]),
      ...mentioned.map((row): [number, number] => [row - 1, row + 3]),
    ];
  });
}

function declarationEnd(bare: readonly string[], titles: PinInput["titles"], start: number): number {
  const indent = bare[start]!.search(/\S/);
  const last = Math.min(bare.length, start + MAX_NAMED_SECTION_ROWS);
  for (let row = start + 1; row < last; row++) {
    if (titles[row] !== undefined && bare[row]!.search(/\S/) <= indent) return row;
  }
  return last;
}
