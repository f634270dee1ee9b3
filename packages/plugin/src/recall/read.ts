import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { countNoun, localDay, oneLine } from "@lane-stack/host";
import { type Report, table } from "@lane-stack/host/cli";
import type { findStubs } from "@lane-stack/winnow";
import { type Conversation, openConversation } from "./conversations.js";

type Reference = Pick<ReturnType<typeof findStubs>[number], "id" | "span">;

const MAX_HITS = 100;

export function listArchive(root: string, conversations: readonly Conversation[]): Report {
  const rows = conversations.map(({ id, usedMs, bytes }) => [
    id,
    localDay(new Date(usedMs)),
    `${Math.ceil(bytes / 1000)} kB`,
  ]);
  const text =
    rows.length > 0 ? table([["Conversation", "Last archived", "Size"], ...rows]) : `Nothing is archived in ${root}.`;
  return { ok: true, data: { conversations }, text };
}

/** The whole text of a stub, however long. */
export async function printText(conversations: readonly Conversation[], { id, span }: Reference): Promise<Report> {
  for (const conversation of conversations) {
    const archive = openConversation(conversation);
    const text = await archive.get(id, span);
    if (text === undefined) continue;
    if (text === "" && span)
      return {
        ok: false,
        data: { id },
        text: `${id} holds nothing at ${span.from}. Print it all with: lane recall ${id}`,
      };
    return { ok: true, data: { conversation: conversation.id, id, span, text }, text };
  }
  return { ok: false, data: { id }, text: `${id} is not in the archive. It has expired, or was purged.` };
}

export async function searchArchive(conversations: readonly Conversation[], query: string): Promise<Report> {
  const found = [];
  let total = 0;
  for (const conversation of conversations) {
    const result = await openConversation(conversation).search(query, MAX_HITS);
    total += result.total;
    found.push(...result.hits.map((hit) => ({ conversation: conversation.id, ...hit })));
  }
  // An archive without the phrase offers lines with some of its words, which must not bury those that have it.
  const plain = (text: string): string => oneLine(text.toLowerCase());
  const exact = found.filter(({ text }) => plain(text).includes(plain(query)));
  if (exact.length > 0) total -= found.length - exact.length;
  const hits = (exact.length > 0 ? exact : found).slice(0, MAX_HITS);
  if (hits.length === 0) return { ok: false, data: { hits, total }, text: "Nothing in the archive matches." };

  const lines = hits.flatMap(({ conversation, id, label, line, text }, index) => [
    ...(hits[index - 1]?.id === id ? [] : [`${label} (conversation ${conversation})`]),
    `  ${id}:${line}  ${text}`,
  ]);
  if (total > hits.length) lines.push(`There are more. Narrow the search with more words, or with --conversation.`);
  return { ok: true, data: { hits, total }, text: lines.join("\n") };
}

/** Archived text may hold secrets, so only the user can read the files. */
export async function exportArchive(conversations: readonly Conversation[], folder: string): Promise<Report> {
  const files: string[] = [];
  for (const conversation of conversations) {
    const archive = openConversation(conversation);
    mkdirSync(join(folder, conversation.id), { recursive: true, mode: 0o700 });
    for (const id of (await archive.ids()).filter((name) => /^\w+$/.test(name))) {
      files.push(join(folder, conversation.id, `${id}.txt`));
      writeFileSync(files.at(-1)!, (await archive.get(id)) ?? "", { mode: 0o600 });
    }
  }
  return {
    ok: true,
    data: { files },
    text: `Wrote ${countNoun(files.length, "file")} to ${folder}.`,
  };
}
