import { statSync } from "node:fs";
import { join } from "node:path";
import type { Judgement } from "@lane-stack/gate";
import { openRepository, sha256 } from "@lane-stack/host";
import { attemptFolder, type RunPlace } from "../../core/state/find-run.js";
import type { AttemptRecord } from "../../core/state/run-state.js";
import { findDiffRange, readEnd, readJudgement } from "../../core/view/read-attempt.js";
import type { CardView } from "../../core/view/run-view.js";
import { type DiffFile, type DiffRange, readDiffFiles } from "./diff.js";

/** The page has the end of a long text, and links to all of it. */
const SHOWN_BYTES = 64 * 1024;

export type TextName = "log" | "brief" | "sent-back";

export interface AttemptEvidence extends AttemptRecord {
  texts: Partial<Record<TextName, { text: string; isCut: boolean }>>;
  judgement?: Judgement;
  /** Without `files` if the page has them already, under this `key`. */
  diff?: { key: string; range?: DiffRange; files?: DiffFile[] };
  /** What could not be read. The rest is shown all the same. */
  problems: string[];
}

/** `kept` are the keys of what the page has already. */
export async function readEvidence(
  place: RunPlace,
  card: CardView,
  record: AttemptRecord,
  kept: readonly string[],
): Promise<AttemptEvidence> {
  const evidence: AttemptEvidence = { ...record, texts: {}, problems: [] };
  const note = ({ message }: Error): undefined => void evidence.problems.push(message);
  const readText = async ([name, path]: [string, string | undefined]): Promise<void> => {
    const text = path && (await readEnd(path, SHOWN_BYTES));
    if (!path || !text) return;
    const isCut = statSync(path).size > SHOWN_BYTES;
    evidence.texts[name as TextName] = { text: isCut ? text.slice(text.indexOf("\n") + 1) : text, isCut };
  };
  await Promise.all(Object.entries(listTextFiles(place, card, record)).map((entry) => readText(entry).catch(note)));
  evidence.judgement = await readJudgement(attemptFolder(place, card.id, record.number)).catch(note);
  if (!record.work) return evidence;

  // The judgement decides the order of the files, but an approval need not reorder what has been read.
  const shape = JSON.stringify([record.work, Boolean(evidence.judgement)]);
  const key = sha256(shape).slice(0, 16);
  if (kept.includes(key)) return { ...evidence, diff: { key } };
  const range = await findRange(place, card, record).catch(note);
  const files = range && (await readDiffFiles(place.root, range, evidence.judgement).catch(note));
  if (!range) evidence.problems.push(`There is no diff, since git no longer has the commit ${record.work.commit}.`);
  return { ...evidence, diff: files && { key, range, files } };
}

export function listTextFiles(
  place: RunPlace,
  { id }: CardView,
  record: AttemptRecord,
): Record<TextName, string | undefined> {
  const folder = attemptFolder(place, id, record.number);
  return { log: record.log, brief: join(folder, "brief.md"), "sent-back": join(folder, "sent-back.md") };
}

async function findRange({ root }: RunPlace, card: CardView, record: AttemptRecord): Promise<DiffRange | undefined> {
  const landedAs = record === card.attempts.at(-1) ? card.landedAs : undefined;
  return findDiffRange(await openRepository(root), record, landedAs);
}
