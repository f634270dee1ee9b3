import { type Block, holdsInstructions, type Message } from "@lane-stack/compaction";
import type { SessionMessage } from "claude-code";

/**
 * What the model reads but a row does not show, and what a rebuilt row would therefore lose: images, reminders, a
 * skill's text, a prompt typed during the turn. It is found by comparing the rows with the request that they make.
 */
export interface Attachments {
  /** Which response made each call, by the call's id. */
  responseOf: Map<string, number>;
  /** The calls whose result rows must go back untouched. */
  keepResults: Set<string>;
  /** The text attached to each of the other results that has some. */
  reminders: Map<string, string>;
  /** The size of it all, images included. */
  chars: number;
}

/** About what an image costs: 1,500 tokens. */
const IMAGE_CHARS = 6000;

export function attachmentsOf(rows: readonly SessionMessage[], request: readonly Message[]): Attachments {
  const shown = new Map(
    rows.flatMap(({ toolResults = [] }) => toolResults.map((result) => [result.tool_use_id, result.text])),
  );
  const typed = new Set(rows.map(({ text }) => text.trim()));
  // A result that the request does not list could carry anything.
  const found: Attachments = {
    responseOf: new Map(),
    keepResults: new Set(shown.keys()),
    reminders: new Map(),
    chars: 0,
  };

  request.forEach(({ content }, index) => {
    const blocks = partsOf(content);
    for (const { type, id = "" } of blocks) if (type === "tool_use") found.responseOf.set(id, index);
    found.chars += blocks.filter(isMedia).length * IMAGE_CHARS;
    const results = blocks.filter(({ type }) => type === "tool_result");
    for (const result of results) {
      const { tool_use_id: id = "" } = result;
      const following = result === results.at(-1) ? blocks.filter((block) => !results.includes(block)) : [];
      const beside = following.filter(({ text }) => text === undefined || !typed.has(text.trim()));
      const parts = partsOf(result.content);
      const added = [addedTo(shown.get(id) ?? "", textOf(parts)), textOf(beside)].join("\n").trim();
      const media = parts.filter(isMedia).length;
      found.chars += added.length + media * IMAGE_CHARS;
      const isOnlyText = [...parts, ...beside].every(({ type }) => type === "text");
      const isOnlyReminders =
        added === "" || (added.startsWith("<system-reminder>") && added.endsWith("</system-reminder>"));
      if (!isOnlyText || !isOnlyReminders || holdsInstructions(added)) continue;
      found.keepResults.delete(id);
      if (added) found.reminders.set(id, added);
    }
  });
  return found;
}

/** The host trims a result, and joins its blocks in its own way, before it adds reminders at the end. */
function addedTo(shown: string, sent: string): string {
  const own = shown.split("<system-reminder>").length - 1;
  const added = sent.split(/(?=<system-reminder>)/).filter((part) => part.startsWith("<system-reminder>"));
  return added.slice(own).join("");
}

function partsOf(content: unknown): readonly Block[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content : [];
}

function textOf(parts: readonly Block[]): string {
  return parts.map(({ text = "" }) => text).join("\n");
}

function isMedia({ type }: Block): boolean {
  return type === "image" || type === "document";
}
