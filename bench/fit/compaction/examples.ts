import { callsOf } from "../../../packages/compaction/src/calls.js";
import { COMPACT_DEFAULTS } from "../../../packages/compaction/src/compact.js";
import { sizeOf } from "../../../packages/compaction/src/messages.js";
import { piecesOf } from "../../../packages/compaction/src/pieces.js";
import { featuresOf } from "../../../packages/compaction/src/rank/features.js";
import { scan } from "../../../packages/compaction/src/rank/scan.js";
import type { Term } from "../../../packages/compaction/src/rank/vocabulary.js";
import { type Conversation, neededKeys, type Replay } from "./replay.js";
import type { Example } from "./train.js";

export interface Examples {
  line: Example[];
  name: Example[];
}

const CUTS = [0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.93];
const MIN_CHARS = 50_000;
/** Nearly everything is never needed, so one such item in this many stands for the rest. */
const UNNEEDED_STRIDE = 16;
/** A compaction's facts together weigh about this much, however many there are, as they do for the scorer. */
const TYPICAL_FACTS = 20;

/** Cuts a conversation in several places, and labels each passage and name by whether the next steps used it. */
export function examplesOf(replay: Replay, { messages }: Conversation): Examples {
  const examples: Examples = { line: [], name: [] };
  let unneeded = 0;
  for (const cut of CUTS) {
    const at = messages.findIndex(
      ({ role }, index) =>
        index >= messages.length * cut && role === "assistant" && messages[index - 1]?.role === "user",
    );
    const before = messages.slice(0, Math.max(at, 0));
    if (sizeOf(before) < MIN_CHARS) continue;
    const needed = neededKeys(replay, messages.slice(at), hashesOf);
    const pieces = piecesOf(before, callsOf(before), { ...COMPACT_DEFAULTS, keepResults: new Set() });
    const features = featuresOf(pieces);
    const isFact = (term: Term): boolean => !term.isSaid && needed.has(term.hash);
    const facts = new Set(features.scanned.flatMap(({ lines, names }) => [...lines, ...names].filter(isFact)));
    if (facts.size === 0) continue;

    const add = (to: Example[], terms: Term[], row: () => number[]): void => {
      const hits = terms.filter(isFact).length;
      if (terms.length === 0 || (hits === 0 && ++unneeded % UNNEEDED_STRIDE > 0)) return;
      const yes = (hits * TYPICAL_FACTS) / (facts.size + 4);
      to.push({ features: Float32Array.from(row()), yes, no: (terms.length - hits) * (hits ? 1 : UNNEEDED_STRIDE) });
    };
    let shared: number[] = [];
    features.scanned.forEach((scanned) => {
      if (scanned.passage === scanned.piece.passages[0]) shared = features.ofPiece(scanned);
      if (scanned.passage.isKept) return;
      const lines = scanned.lines.filter(({ isSaid }) => !isSaid);
      add(examples.line, lines, () => [...shared, ...features.ofPassage(scanned)]);
      for (const name of scanned.names.filter(({ last, isSaid }) => last === scanned && !isSaid)) {
        add(examples.name, [name], () => [...shared, ...features.ofName(name)]);
      }
    });
  }
  return examples;
}

function hashesOf(text: string): number[] {
  const hashes: number[] = [];
  const add = (hash: number): number => hashes.push(hash);
  scan(text, 0, text.length, { line: add, name: add, word() {} });
  return hashes;
}
