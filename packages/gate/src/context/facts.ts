import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fitText, listFolder, listSome, oneLine, paragraphs, readFrontMatter } from "@lane-stack/host";
import { isFactFile, MEMORY_FOLDER } from "@lane-stack/host/layout";
import { listSection } from "../task/brief.js";
import type { Task } from "../task/task.js";

const MAX_FACTS = 12;
const MAX_FACT_CHARS = 600;
const MAX_FILE_BYTES = 64 * 1024;
const MAX_NAMED = 15;
const COMMON_WORDS = new Set(
  `the and for with that this from are was not but its has have when then than into all any each only must should can
  will never always use used add new make out one our you your also does they them there which what where how
  src lib test file code project`.split(/\s+/),
);

/** The section of a brief with the project's facts that bear on a task: those that share its rarer words. */
export function describeFacts(root: string, task: Task): string {
  const facts = readFacts(root);
  if (facts.length === 0) return "";
  const notes = task.notes.flatMap(({ items }) => items);
  const wanted = listWords([task.title, task.objective, ...task.criteria, ...task.scope.owns, ...notes].join(" "));
  const holders = new Map<string, number>();
  for (const { words } of facts) for (const word of words) holders.set(word, (holders.get(word) ?? 0) + 1);
  const weigh = (word: string): number => (wanted.has(word) ? 1 / (holders.get(word) ?? 1) : 0);
  const ranked = facts
    .map((fact) => ({ ...fact, score: [...fact.words].reduce((sum, word) => sum + weigh(word), 0) }))
    .sort((a, b) => b.score - a.score);
  // A word that a great many facts share says nothing of any one.
  const shown = ranked.filter(({ score }) => score >= 1 / MAX_FACTS).slice(0, MAX_FACTS);
  const others = ranked.slice(shown.length).map(({ file }) => file);
  return paragraphs([
    listSection(
      "Facts about this project",
      shown.map(({ file, text }) => fitText(text, MAX_FACT_CHARS, `The rest is in ${MEMORY_FOLDER}/${file}.`)),
    ),
    others.length > 0 && `Facts that are not shown here are in ${MEMORY_FOLDER}: ${listSome(others, MAX_NAMED)}.`,
  ]);
}

/** They are read from the user's checkout, where no Lane can change them, and need not be committed. */
function readFacts(root: string): Array<{ file: string; text: string; words: Set<string> }> {
  const folder = join(root, MEMORY_FOLDER);
  const files = listFolder(folder).filter(isFactFile);
  return files.sort().flatMap((file) => {
    const stats = lstatSync(join(folder, file), { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_FILE_BYTES) return [];
    const { body, fields, isRetired } = readFrontMatter(readFileSync(join(folder, file), "utf8"));
    const text = oneLine(body);
    const words = listWords(`${file.slice(0, -".md".length)} ${fields.description ?? ""} ${text}`);
    return isRetired || !text ? [] : { file, text, words };
  });
}

/** Splits names such as `cartTotal`, and drops common endings. Scripts without spaces are read in pairs of signs. */
function listWords(text: string): Set<string> {
  const spaced = text.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " ").toLowerCase();
  const words = (spaced.match(/[\p{L}\p{M}]{3,}/gu) ?? []).filter((word) => !COMMON_WORDS.has(word));
  const stems = words.map((word) => word.replace(/(?<=.{3})(?:ing|ed|es|e|s)$/, "").slice(0, 6));
  const pairs = [...spaced.matchAll(/(?=([\p{sc=Han}\p{sc=Katakana}\p{sc=Thai}]{2}))/gu)].map(([, pair = ""]) => pair);
  return new Set([...stems.filter((stem) => !COMMON_WORDS.has(stem)), ...pairs]);
}
