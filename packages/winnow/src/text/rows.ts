import { safeEdge } from "./lines.js";

/** A line, or a fragment of a very long one, so that a one-line file can be cut too. */
export interface Row {
  text: string;
  /** Where it starts in the output. */
  offset: number;
  /** Counted from 1. */
  line: number;
  /** The length of the whole line. */
  lineChars: number;
  /** Only of a row that stands for a stretch of lines which nobody examined. */
  lastLine?: number;
}

/** No line that a person wrote is longer. */
const LONG_LINE_CHARS = 4000;
const FRAGMENT_CHARS = 200;
const FRAGMENT_ENDS = ["\\n", "},", ";", ",", " "];

export function splitRows(output: string): Row[] {
  const rows: Row[] = [];
  let offset = 0;
  let line = 0;
  for (const whole of output.split("\n")) {
    line++;
    for (const text of whole.length > LONG_LINE_CHARS ? splitLongLine(whole) : [whole]) {
      rows.push({ text, offset, line, lineChars: whole.length });
      offset += text.length;
    }
    offset++;
  }
  return rows;
}

export function isFragment(row: Row): boolean {
  return row.lineChars > LONG_LINE_CHARS;
}

export function hasLongLine(output: string): boolean {
  return output.split("\n").some((line) => line.length > LONG_LINE_CHARS);
}

function splitLongLine(line: string): string[] {
  const fragments: string[] = [];
  for (let start = 0; start < line.length; ) {
    let text = line.slice(start, safeEdge(line, start + FRAGMENT_CHARS));
    const mark = FRAGMENT_ENDS.find((end) => text.includes(end, FRAGMENT_CHARS / 2));
    if (mark) text = text.slice(0, text.lastIndexOf(mark) + mark.length);
    fragments.push(text);
    start += text.length;
  }
  return fragments;
}
