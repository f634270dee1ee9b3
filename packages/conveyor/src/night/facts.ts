import { isUtf8 } from "node:buffer";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InputError, listFolder, localDay, readFrontMatter, writeAtomic } from "@lane-stack/host";
import { isFactFile, MEMORY_FOLDER } from "@lane-stack/host/layout";
import { parseUserText, valueOrThrow } from "@lane-stack/host/user-files";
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

const frontMatterSchema = z.looseObject({
  version: z.number().max(FORMAT_VERSION, "This fact was written by a newer Lane Stack; upgrade to read it").optional(),
  source: z.string().optional(),
  date: z.string().optional(),
  status: z.string().optional(),
});

/** The project's facts. A file that cannot be read is a problem of its own, and hides no other. */
export function readFacts(root: string): { facts: Fact[]; problems: string[] } {
  const files = listFolder(factsFolder(root)).sort();
  const problems: string[] = [];
  const facts = files.filter(isFactFile).flatMap((file) => {
    try {
      return readFact(root, file.slice(0, -".md".length)).fact;
    } catch (error) {
      problems.push((error as Error).message);
      return [];
    }
  });
  return { facts, problems };
}

/** Records a fact, unless one with the same words already holds. */
export function addFact(root: string, text: string, source: string): { name: string; added: boolean } {
  const words = slugify(text);
  if (!words) throw new InputError("A fact needs some words. Say in a sentence what is true.");
  const same = readFacts(root).facts.find((fact) => !fact.retired && slugify(fact.text) === words);
  if (same) return { name: same.name, added: false };

  const stem = Array.from(words).slice(0, MAX_NAME_CHARS).join("").replace(/-$/, "");
  let name = stem;
  for (let number = 2; existsSync(factPath(root, name)); number++) name = `${stem}-${number}`;
  const header = stringify({ version: FORMAT_VERSION, source, date: localDay(new Date()) });
  writeAtomic(factPath(root, name), `---\n${header}---\n\n${text.trim()}\n`);
  return { name, added: true };
}

/** Marks a fact as no longer true. Its text and the rest of its front matter stay. */
export function retireFact(root: string, name: string, reason: string): void {
  if (name.includes("/") || !existsSync(factPath(root, name)))
    throw new InputError(`There is no fact "${name}". See their names with: lane facts list`);
  const { header, body } = readFact(root, name);
  const document = parseDocument(header);
  document.set("status", "retired");
  document.set("retired", { date: localDay(new Date()), reason });
  writeAtomic(factPath(root, name), `---\n${document.toString()}---\n${body}`);
}

function factsFolder(root: string): string {
  return join(root, MEMORY_FOLDER);
}

function factPath(root: string, name: string): string {
  return join(factsFolder(root), `${name}.md`);
}

function readFact(root: string, name: string): { fact: Fact; header: string; body: string } {
  const path = factPath(root, name);
  const bytes = readFileSync(path);
  // Read any other way, its letters would be lost when it is retired.
  if (!isUtf8(bytes)) throw new InputError(`${path} is not in UTF-8. Save it again in that encoding.`);
  const { header, body, fields, isRetired } = readFrontMatter(new TextDecoder().decode(bytes));
  // Retiring a fact rewrites its header, which must be valid YAML for that.
  // The leading line end stands for the opening `---`, so that a problem is reported on its own line.
  valueOrThrow(parseUserText(`\n${header}`, path, frontMatterSchema, { textKeys: ["source", "date", "status"] }));
  const fact = { name, text: body.trim(), source: fields.source, date: fields.date, retired: isRetired };
  return { fact, header, body };
}

function slugify(text: string): string {
  return (text.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-");
}
