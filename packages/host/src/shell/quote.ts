/** The text as one word of a shell command, in quotes only if it needs them. */
export function shellWord(text: string): string {
  return /^[\p{L}\p{M}\p{N}_@%+:,./=-]+$/u.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

/** The words as one line of shell, which gives each of them back unchanged. */
export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}
