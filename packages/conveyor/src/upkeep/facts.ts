import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, writeAtomic } from "@lane-stack/lane-dispatch/system";
import { parseUserText, valueOrThrow } from "@lane-stack/lane-dispatch/user-files";
import { parseDocument, stringify } from "yaml";
import * as z from "zod";

/** Something true of the project that its code does not say. Each is one Markdown file, which the mod offers as context. */
export interface Fact {
  name: string;
  text: string;
  source?: string;
  date?: string;
  retired: boolean;
}

const FORMAT_VERSION = 1;
const MAX_NAME_CHARS = 48;
const FRONT_MATTER = /^---[ \t]*\n([\s\S]*?)^---[ \t]*(?:\n|$)/my;

const frontMatterSchema = z.looseObject({
  version: z.number().max(FORMAT_VERSION, "This fact was written by a newer Lane Stack; upgrade to read it").optional(),
  source: z.string().optional(),
  date: z.string().optional(),
  status: z.string().optional(),
});

export function readFacts(root: string): Fact[] {
  const names = existsSync(factsFolder(root))
    ? readdirSync(factsFolder(root)).filter((name) => name.endsWith(".md"))
    : [];
  return names.sort().map((file) => {
    const path = join(factsFolder(root), file);
    const { header, body } = readParts(path);
    // The leading line end stands for the opening `---`, so that a problem is reported on its own line.
    const parsed = parseUserText(`\n${header}`, path, frontMatterSchema, { textKeys: ["source", "date", "status"] });
    const { source, date, status } = valueOrThrow(parsed);
    return {
      name: file.slice(0, -".md".length),
      text: body.trim(),
      source,
      date,
      retired: status?.toLowerCase() === "retired",
    };
  });
}

/** Records a fact, unless one with the same words already holds. */
export function addFact(root: string, text: string, source: string): { name: string; added: boolean } {
  const words = wordsOf(text);
  if (!words) throw new InputError("A fact needs some words. Say in a sentence what is true.");
  const facts = readFacts(root);
  const same = facts.find((fact) => !fact.retired && wordsOf(fact.text) === words);
  if (same) return { name: same.name, added: false };

  const stem = Array.from(words).slice(0, MAX_NAME_CHARS).join("").replace(/-$/, "");
  let name = stem;
  for (let number = 2; facts.some((fact) => fact.name === name); number++) name = `${stem}-${number}`;
  const header = stringify({ version: FORMAT_VERSION, source, date: today() });
  writeAtomic(join(factsFolder(root), `${name}.md`), `---\n${header}---\n\n${text.trim()}\n`);
  return { name, added: true };
}

/** Marks a fact as no longer true. Its text and the rest of its front matter stay. */
export function retireFact(root: string, name: string, reason: string): void {
  if (!readFacts(root).some((fact) => fact.name === name))
    throw new InputError(`There is no fact "${name}". See their names with: lane facts list`);
  const path = join(factsFolder(root), `${name}.md`);
  const { header, body } = readParts(path);
  const document = parseDocument(header);
  document.set("status", "retired");
  document.set("retired", { date: today(), reason });
  writeAtomic(path, `---\n${document.toString()}---\n${body}`);
}

export function today(): string {
  // Sweden writes dates as ISO does, and unlike `toISOString` this is in local time.
  return new Date().toLocaleDateString("sv");
}

function factsFolder(root: string): string {
  return join(root, ".agents/memory");
}

function readParts(path: string): { header: string; body: string } {
  const text = new TextDecoder().decode(readFileSync(path)).replace(/\r\n?/g, "\n");
  FRONT_MATTER.lastIndex = 0;
  const [whole = "", header = ""] = FRONT_MATTER.exec(text) ?? [];
  return { header, body: text.slice(whole.length) };
}

function wordsOf(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");
}
