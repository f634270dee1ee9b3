import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Examined } from "../../../packages/winnow/src/risk/features.js";
import { examine, type TrimInput } from "../../../packages/winnow/src/trim/plan.js";
import type { Example } from "./boost.js";

export interface Conversation {
  id: string;
  source: { repo: string };
}

export interface Figures {
  hidden: number;
  regret: number;
  brokenEdits: number;
}

/** The parts of the replay scorer that a fit uses, so that labels and figures are the scorer's own. */
export interface Scorer {
  loadCorpus(folder: string): Conversation[];
  trimCases(conversation: Conversation): Iterable<ReplayCase>;
  scoreTrim(conversations: Conversation[], trim: (given: TrimInput) => string): Promise<Figures>;
  normalise(this: void, line: string): string;
}

interface ReplayCase {
  given: TrimInput;
  needed: Array<{ evidence: string[] }>;
  edits: string[][];
}

export interface Case {
  source: string;
  given: TrimInput;
  examined: Examined;
  examples: Example[];
}

/** A broken edit is allowed a sixth as often as other regret. */
const EDIT_WEIGHT = 3;
/** Blocks of one result are alike, so a long one must not count as hundreds of separate lessons. */
const TYPICAL_PARTS = 40;

export async function loadScorer(replay: string): Promise<Scorer> {
  const files = ["corpus.mjs", "trim.mjs", "evidence.mjs"];
  const modules = await Promise.all(files.map((file) => import(pathToFileURL(join(replay, file)).href)));
  return Object.assign({}, ...modules) as Scorer;
}

/** Every result that may be trimmed. A block is labelled needed if it is the first to hold a line that was used. */
export function casesOf(scorer: Scorer, conversation: Conversation): Case[] {
  return [...scorer.trimCases(conversation)].flatMap(({ given, needed, edits }) => {
    const examined = examine(given, {});
    if (!examined) return [];
    const { parts, rows } = examined.survey;
    const unmet = new Set(needed.flatMap(({ evidence }) => evidence));
    const edited = new Set(edits.flat());
    const weight = Math.min(1.5, Math.sqrt(TYPICAL_PARTS / parts.length));
    const examples = parts.map(({ start, end }, index): Example => {
      const used = rows
        .slice(start, end)
        .map(({ text }) => scorer.normalise(text))
        .filter((line) => unmet.delete(line));
      const isEdited = used.some((line) => edited.has(line));
      return {
        features: examined.features[index]!.vector,
        label: Number(used.length > 0),
        weight: weight * (isEdited ? EDIT_WEIGHT : 1),
      };
    });
    return [{ source: conversation.source.repo, given, examined, examples }];
  });
}
