import { headOf } from "@lane-stack/jev";

/** Read numbers its lines as `12<tab>`, or in older versions `    12→`. */
const LINE_NUMBER = / {0,8}\d{1,9}[→\t]/y;

export function withoutLineNumber(line: string): string {
  LINE_NUMBER.lastIndex = 0;
  return LINE_NUMBER.test(line) ? line.slice(LINE_NUMBER.lastIndex) : line;
}

/** `index`, or the one before it where a cut would split a surrogate pair: the API refuses half an emoji. */
export function safeEdge(text: string, index: number): number {
  return headOf(text, index).length;
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
