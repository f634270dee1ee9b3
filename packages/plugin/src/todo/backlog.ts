// The backlog is Markdown that people edit too, so a change adds or marks lines and leaves all others as they are.
// Nothing here imports Node, so the mod shares it.
import { archiveId } from "@lane-stack/winnow";

export const BACKLOG_VERSION = 1;

/** Each kind of item, with the heading that it stands under. */
export const HEADINGS = { later: "Later", finding: "Findings", decision: "Decisions" } as const;
export type Kind = keyof typeof HEADINGS;

export interface NewItem {
  kind: Kind;
  text: string;
  /** The indented lines below it: its reason, where it came from, how it was closed. */
  details: string[];
}

export interface Item extends NewItem {
  id: string;
  isOpen: boolean;
  /** Its first line and the line after its last, from 0. */
  start: number;
  end: number;
}

export interface Backlog {
  version: number;
  items: Item[];
  /** For each kind that has a heading, the line after the last text of that section. */
  sectionEnds: Partial<Record<Kind, number>>;
}

export const EMPTY_BACKLOG = `# Backlog\n\n<!-- lane todo, version ${BACKLOG_VERSION}. Edit freely: one list item each, and [x] closes it. -->\n`;

const VERSION_MARK = /<!--\s*lane todo, version (\d+)/;
const HEADING = /^ {0,3}(#{1,6})\s+(.*)/;
const LIST_ITEM = /^(\s*(?:[-*+•]|\d+[.)]))(?:\s*\[([ xX]?)\](?!\()\s*|\s+)(\S.*)/;
const RULE = /^\s*(?:[-*_]\s*){3,}$/;
const FENCE = /^\s*(?:```|~~~)/;

export function parseBacklog(text: string): Backlog {
  const items: Item[] = [];
  const sectionEnds: Backlog["sectionEnds"] = {};
  let section: { kind: Kind; depth: number } | undefined;
  let current: { item: Item; indent: number } | undefined;
  let isFenced = false;
  let isComment = false;

  splitLines(text).forEach((line, index) => {
    if (!line.trim()) return;
    const indent = line.search(/\S/);
    if (FENCE.test(line)) isFenced = !isFenced;
    else if (!isFenced && /^\s*<!--/.test(line)) isComment = true;
    const isProse = !isFenced && !isComment && !RULE.test(line);
    if (line.includes("-->")) isComment = false;
    const [, hashes, title = ""] = (isProse && HEADING.exec(line)) || [];
    const [, marker, box, words = ""] = (isProse && LIST_ITEM.exec(line)) || [];

    if (hashes) {
      const kind = readKind(title);
      if (kind) section = { kind, depth: hashes.length };
      else if (section && hashes.length <= section.depth) section = undefined;
      current = undefined;
    } else if (current && indent > current.indent) {
      current.item.details.push(toItemText(line));
      current.item.end = index + 1;
    } else if (marker) {
      const place = { start: index, end: index + 1 };
      const about = { kind: section?.kind ?? "later", text: toItemText(words), details: [] };
      current = { item: { id: itemId(words), ...about, isOpen: !box?.trim(), ...place }, indent };
      items.push(current.item);
    } else current = undefined;
    if (section) sectionEnds[section.kind] = index + 1;
  });
  return { version: Number(VERSION_MARK.exec(text)?.[1] ?? BACKLOG_VERSION), items, sectionEnds };
}

/** An id comes from the item's words, so one written by hand has it at once, and two branches never give out the same. */
export function itemId(text: string): string {
  return archiveId(toItemText(text)).slice(2, 7);
}

/** The file with these items at the ends of their sections. A section that is missing is added. */
export function addItems(text: string, items: readonly NewItem[]): string {
  return (Object.keys(HEADINGS) as Kind[]).reduce((file, kind) => {
    const added = items
      .filter((item) => item.kind === kind)
      .flatMap((item) => [
        `- [ ] ${toItemText(item.text)}`,
        ...item.details.map((detail) => `  ${toItemText(detail)}`),
      ]);
    if (added.length === 0) return file;
    const lines = splitLines(file);
    const end = parseBacklog(file).sectionEnds[kind];
    const at = end ?? lines.findLastIndex((line) => line.trim()) + 1;
    const followsItem = /^\s/.test(lines[at - 1] ?? "") || LIST_ITEM.test(lines[at - 1] ?? "");
    const lead = end === undefined ? ["", `## ${HEADINGS[kind]}`, ""] : followsItem ? [] : [""];
    return joinLines([...lines.slice(0, at), ...lead, ...added, ...lines.slice(at)], file);
  }, text);
}

/** The file with these items ticked, each with `note` below it. */
export function closeItems(text: string, items: readonly Item[], note: string): string {
  const lines = splitLines(text);
  for (const { start, end } of items.toSorted((a, b) => b.start - a.start)) {
    const [, marker = "", , words = ""] = LIST_ITEM.exec(lines[start] ?? "") ?? [];
    lines[start] = `${marker} [x] ${words}`;
    lines.splice(end, 0, `${" ".repeat(marker.length + 1)}${toItemText(note)}`);
  }
  return joinLines(lines, text);
}

export function toItemText(text: string): string {
  return text.replace(/\s+/g, " ").trim().normalize();
}

function readKind(title: string): Kind | undefined {
  return /\b(later|finding|decision)s?\b/.exec(title.toLowerCase())?.[1] as Kind | undefined;
}

function splitLines(text: string): string[] {
  return text.split(/\r\n?|\n/);
}

/** With the line ends that `original` has. */
function joinLines(lines: string[], original: string): string {
  return [...lines, ...(lines.at(-1) ? [""] : [])].join(/\r\n?|\n/.exec(original)?.[0] ?? "\n");
}
