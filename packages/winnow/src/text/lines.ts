/** Read numbers its lines as `12<tab>`, or in older versions `    12→`. */
const LINE_NUMBER = /^ {0,8}\d{1,9}[→\t]/;

export function withoutLineNumber(line: string): string {
  return line.replace(LINE_NUMBER, "");
}

export function hasLineNumber(line: string): boolean {
  return LINE_NUMBER.test(line);
}

/** `index`, or the one before it where a cut would split a surrogate pair: the API refuses half an emoji. */
export function safeEdge(text: string, index: number): number {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff ? index - 1 : index;
}

export function clip(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : text.slice(0, safeEdge(text, maxChars));
}
