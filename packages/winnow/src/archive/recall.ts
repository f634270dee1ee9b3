import { headOf } from "@lane-stack/jev";
import type { Archive } from "./archive.js";
import { parseRecallInput } from "./recall-input.js";
import type { SearchHit } from "./search.js";
import { formatReference, formatStub, type Reference, textOfSpan } from "./stub.js";

export interface Recalled {
  text: string;
  isError: boolean;
  by: "stub" | "search" | "nothing";
}

/** Claude Code saves a longer tool result to a file and shows only its start. */
const PAGE_CHARS = 24_000;

/** The `recall` tool: checks a model's input, and answers with what the model should read. */
export async function recall(archive: Archive, input: unknown): Promise<Recalled> {
  const request = parseRecallInput(input);
  switch (request.by) {
    case "nothing":
      return { text: request.problem, isError: true, by: "nothing" };
    case "stub":
      return { ...(await byReference(archive, request.reference)), by: "stub" };
    case "search":
      return { text: await bySearch(archive, request.query), isError: false, by: "search" };
  }
}

async function byReference(archive: Archive, { id, span }: Reference): Promise<Omit<Recalled, "by">> {
  const whole = await archive.get(id);
  if (whole === undefined) {
    return { text: `${id} has expired from the archive. Read the file or run the command again.`, isError: true };
  }
  const { unit = "lines", from = 1, to = Infinity } = span ?? {};
  const size = unit === "chars" ? whole.length : whole.split("\n").length;
  if (from > size) return { text: `${id} has only ${size} ${unit}, so ${from} is past its end.`, isError: true };

  const text = textOfSpan(whole, span);
  if (text.length <= PAGE_CHARS) return { text, isError: false };
  const lineEnd = unit === "lines" ? text.lastIndexOf("\n", PAGE_CHARS) : -1;
  if (lineEnd > 0) {
    const page = text.slice(0, lineEnd);
    const rest = { unit, from: from + page.split("\n").length, to: Math.min(to, size) };
    return { text: `${page}\n${formatStub({ id, span: rest, what: "next page" })}`, isError: false };
  }
  const page = headOf(text, PAGE_CHARS);
  const before =
    unit === "chars" || from === 1 ? from - 1 : textOfSpan(whole, { unit, from: 1, to: from - 1 }).length + 1;
  const rest = { unit: "chars", from: before + page.length + 1, to: before + text.length } as const;
  return { text: page + formatStub({ id, span: rest, what: "next page" }), isError: false };
}

async function bySearch(archive: Archive, query: string): Promise<string> {
  const { hits, total } = await archive.search(query);
  if (total === 0)
    return "Nothing hidden or compacted matches. Try one name or fewer words. Old text may have expired.";
  let room = PAGE_CHARS;
  const shown = hits.filter(({ text, label }) => (room -= text.length + label.length + 40) > 0);
  const heading = shown.length < total ? `The best ${shown.length} of ${total} matching lines:\n` : "";
  return heading + shown.map(formatHit).join("\n");
}

/** The reference has a line of its own, so the hit stands exactly as it was. */
function formatHit({ id, label, line, text, fromChar }: SearchHit, index: number, all: SearchHit[]): string {
  const span = fromChar && ({ unit: "chars", from: fromChar, to: fromChar + text.length - 1 } as const);
  const place = span ? formatReference({ id, span }) : `${id}:${line}`;
  return `-- ${place}${all[index - 1]?.id === id ? "" : ` (${label})`}\n${text}`;
}
