/** "a, b and 3 more": at most `limit` names on one line. */
export function listSome(names: readonly string[], limit: number): string {
  const shown = limitLines(names, limit);
  return [shown.slice(0, limit).join(", "), ...shown.slice(limit)].join(" ");
}

/** At most `limit` lines, and then one that counts the rest: "and 3 more". */
export function limitLines(lines: readonly string[], limit: number): string[] {
  return lines.length > limit ? [...lines.slice(0, limit), `and ${lines.length - limit} more`] : [...lines];
}

/** Cuts git's patch before each file's header and each commit's. Joined again, the pieces are the exact text. */
export function splitDiff(patch: string): string[] {
  return patch.split(/(?<=\n)(?=diff --git |commit [0-9a-f]{40})/);
}

/** At most `maxChars` characters, ending in "…" if any were cut. */
export function shorten(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${text.slice(0, maxChars - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** "1 card", "2 cards". */
export function countNoun(count: number, noun: string): string {
  // The first use of a locale loads its data, which a short command would notice.
  const digits = count < 1000 ? count : count.toLocaleString("en");
  return `${digits} ${noun}${count === 1 ? "" : "s"}`;
}

/** The parts that have any text, with an empty line between them. */
export function paragraphs(parts: ReadonlyArray<string | false | undefined>): string {
  return parts.filter(Boolean).join("\n\n");
}

/** The text on one line, with single spaces between its words. */
export function oneLine(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Anyone's text, safe between HTML tags or in a quoted attribute. */
export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Anyone's text as one line of Markdown that formats nothing, mentions nobody and closes no issue. */
export function escapeMarkdown(text: string): string {
  return oneLine(text)
    .replace(/[\\`*_[\]<>|~&]/g, "\\$&")
    .replace(/[#@:]|GH-/gi, "$&\u2060");
}

/** How a cut in a brief begins. */
export const CUT_MARK = "[Cut here, for length.";

/** At most `maxChars` characters of a text for a brief, and then a line that says where the rest is. */
export function fitText(text: string, maxChars: number, whereRestIs: string): string {
  return text.length <= maxChars ? text : `${shorten(text, Math.max(1, maxChars))}\n${CUT_MARK} ${whereRestIs}]`;
}
