import { headOf } from "@lane-stack/jev";
import { isArchiveId } from "./id.js";

/** A part of an archived text. Both ends count from 1 and are included; chars are UTF-16 units. */
export interface Span {
  unit: "lines" | "chars";
  from: number;
  to: number;
}

/** An archived text, or a part of it. */
export interface Reference {
  id: string;
  span?: Span;
}

export interface Stub extends Reference {
  /** What is hidden, in a few words. */
  what?: string;
  /** Only the reference, for where there are many gaps and little room. */
  brief?: boolean;
}

export interface FoundStub extends Reference {
  index: number;
  length: number;
}

const MAX_WHAT_CHARS = 160;
const STUB = /\[[^[\]\n]{0,220}[|…] recall ([0-9a-z]{8}(?::c?\d{1,9}-\d{1,9})?)\]/g;
const REFERENCE = /^([0-9a-z]{8})(?::(c?)(\d{1,9})(?:-(\d{1,9}))?)?$/;

export function formatStub({ what = "", brief = false, ...reference }: Stub): string {
  const recall = `recall ${formatReference(reference)}`;
  if (brief) return `[… ${recall}]`;
  const { span } = reference;
  const amount = span ? `${span.to - span.from + 1} ${span.unit} ` : "";
  const words = plainLine(what, MAX_WHAT_CHARS);
  return `[${amount}hidden${words && `: ${words}`} | ${recall}]`;
}

export function findStubs(text: string): FoundStub[] {
  if (!text.includes(" recall ")) return [];
  return [...text.matchAll(STUB)].flatMap((match) => {
    const reference = parseReference(match[1] ?? "");
    return reference ? [{ ...reference, index: match.index, length: match[0].length }] : [];
  });
}

/** Each line that is nothing but a stub, even with an id that no archive gave out: a model may make one up. */
export function stubLines(text: string): string[] {
  if (!text.includes(" recall ")) return [];
  return text
    .split("\n")
    .map((line) => line.trim())
    .filter((line) => line.startsWith("[") && line.match(STUB)?.[0] === line);
}

export function formatReference({ id, span }: Reference): string {
  return span ? `${id}:${span.unit === "chars" ? "c" : ""}${span.from}-${span.to}` : id;
}

export function parseReference(text: string): Reference | undefined {
  const [, id = "", chars, from, to = from] = REFERENCE.exec(text) ?? [];
  if (!isArchiveId(id)) return undefined;
  return from ? { id, span: { unit: chars ? "chars" : "lines", from: Number(from), to: Number(to) } } : { id };
}

export function textOfSpan(text: string, span: Span | undefined): string {
  if (!span) return text;
  if (span.unit === "chars") return text.slice(span.from - 1, span.to);
  return text
    .split("\n", span.to)
    .slice(span.from - 1)
    .join("\n");
}

/** One short line with no brackets, control characters or half surrogates. */
export function plainLine(text: string, maxChars: number): string {
  return headOf(text, maxChars)
    .replace(/[[\]|\p{Cc}\p{Cs}\s]+/gu, " ")
    .trim();
}
