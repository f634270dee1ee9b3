const GAP = " … ";

/** The start of `text`: at most `maxChars` UTF-16 units, and never half of a surrogate pair. */
export function headOf(text: string, maxChars: number): string {
  const end = Math.max(0, Math.floor(maxChars));
  return text.slice(0, splitsPair(text, end) ? end - 1 : end);
}

/** The end of `text`: at most `maxChars` UTF-16 units, and never half of a surrogate pair. */
export function tailOf(text: string, maxChars: number): string {
  const start = Math.max(0, text.length - Math.floor(maxChars));
  return text.slice(splitsPair(text, start) ? start + 1 : start);
}

/** Both ends of `text` around an ellipsis, in at most `maxChars` UTF-16 units. */
export function clip(text: string, maxChars: number): string {
  if (text.length <= maxChars) return text;
  const room = maxChars - GAP.length;
  if (room < 2) return headOf(text, maxChars);
  return headOf(text, Math.ceil(room / 2)) + GAP + tailOf(text, Math.floor(room / 2));
}

function splitsPair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}
