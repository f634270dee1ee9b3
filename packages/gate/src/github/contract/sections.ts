import { blankOut, descendants, parseMarkdown } from "./markdown.js";

export interface Section {
  /** One of the known names, or the heading as typed. */
  name: string;
  text: string;
}

/** `###Goal`, `**Goal**` and `**Goal:** text` are not headings to Markdown, but their authors mean them so. */
const TYPED_HEADING = /^ {0,3}(?:#{1,6} ?|\*\*|__)([^*_:#\n]{1,40})(?:(?::(?:\*\*|__)?|(?:\*\*|__):?)(.*))?$/;
/** A name alone on its line. */
const PLAIN_HEADING = /^([a-z][a-z -]{1,30}):?()$/i;
const BOLD_DEPTH = 3;
/** What GitHub writes for a field of a form that was left empty. */
const NO_RESPONSE = "_No response_";

/** Splits text at its headings. Fenced and quoted text holds no heading, and a deeper unknown heading ends nothing. */
export function splitSections(text: string, names: readonly string[]): Section[] {
  const known = new Map(names.map((name) => [headingKey(name), name]));
  const tree = parseMarkdown(text);
  const prose = blankOut(text, tree, ["code", "blockquote"]).split("\n");
  const headings = new Map(
    descendants(tree).flatMap((node) => (node.type === "heading" ? [[node.position?.start.line, node] as const] : [])),
  );
  const isPlain = ![...headings.keys()].some((line = 0) => known.has(headingKey(prose[line - 1] ?? "")));
  const sections = [{ name: "", depth: 6, lines: [] as string[] }];
  let underline: number | undefined;

  text.split("\n").forEach((line, index) => {
    if (index + 1 === underline) return;
    const current = sections.at(-1);
    const visible = prose[index]?.trimEnd() ?? "";
    const heading = visible ? headings.get(index + 1) : undefined;
    const typed = TYPED_HEADING.exec(visible) ?? (isPlain ? PLAIN_HEADING.exec(visible) : null);
    const whole = heading && known.get(headingKey(visible));
    const name = whole ?? known.get(headingKey(typed?.[1] ?? ""));
    if (name) {
      const rest = whole ? "" : (typed?.[2] ?? "");
      sections.push({ name, depth: heading?.depth ?? BOLD_DEPTH, lines: [rest.trim()] });
      underline = heading?.position?.end.line;
    } else if (heading && visible.startsWith("#") && current && heading.depth <= current.depth) {
      sections.push({ name: visible.replace(/^#+/, "").trim(), depth: heading.depth, lines: [] });
    } else current?.lines.push(line);
  });
  return sections.map(({ name, lines }) => ({ name, text: content(lines) }));
}

export function repeatedNames(sections: readonly Section[], names: readonly string[]): string[] {
  return names.filter((name) => sections.filter((section) => section.name === name).length > 1);
}

export function sectionText(sections: readonly Section[], name: string): string {
  return sections.find((section) => section.name === name)?.text ?? "";
}

function headingKey(heading: string): string {
  return heading.toLowerCase().replace(/[^\p{L}]/gu, "");
}

/** Drops the blank lines and rules around a section, and keeps the first line's indent, which nests its list. */
function content(lines: readonly string[]): string {
  const isContent = (line: string): boolean => !/^(?:-{3,}|\*{3,}|_{3,})?$/.test(line.trim());
  const kept = lines.slice(Math.max(0, lines.findIndex(isContent)), lines.findLastIndex(isContent) + 1);
  const text = kept.map((line) => line.trimEnd()).join("\n");
  return text.trim() === NO_RESPONSE ? "" : text;
}
