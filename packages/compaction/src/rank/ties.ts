import { fresh, log } from "./scales.js";
import type { Scanned, Vocabulary } from "./vocabulary.js";

/** How closely a passage is tied to the work of the moment. */
export interface Ties {
  /** By the words that it shares with the newest prompts, replies and calls: on average, and at best. */
  overlap: number;
  bestWord: number;
  /** By its rare names that were lately written anywhere, said in words, or shown again in a later text. */
  written: number;
  spoken: number;
  echoed: number;
  /** By its lines that were lately written. */
  quoted: number;
}

const MAX_TIE = 2;

/** Each word's weight in the focus, less for one that most passages hold. */
export function relevanceOf(focus: Float32Array, { scanned, wordCounts }: Vocabulary): Float32Array {
  const relevance = new Float32Array(focus.length);
  const everywhere = log(scanned.length + 1);
  for (let slot = 0; slot < focus.length; slot++) {
    if (focus[slot]) relevance[slot] = focus[slot]! * (1 - log(wordCounts[slot]!) / everywhere);
  }
  return relevance;
}

export function tiesOf({ piece, lines, names, focusWords, words }: Scanned, relevance: Float32Array): Ties {
  let overlap = 0;
  let bestWord = 0;
  let written = 0;
  let spoken = 0;
  let echoed = 0;
  let quoted = 0;
  for (const slot of focusWords) {
    overlap += relevance[slot]!;
    bestWord = Math.max(bestWord, relevance[slot]!);
  }
  for (const { mentionAge, passages, isSaid, last } of names) {
    const heat = fresh(mentionAge) / (1 + log(passages));
    written += heat;
    if (isSaid) spoken += heat;
    if (last.piece !== piece) echoed += fresh(last.piece.age) / passages;
  }
  for (const { mentionAge } of lines) quoted += fresh(mentionAge);
  return {
    overlap: (4 * overlap) / (words + 5),
    bestWord,
    written: Math.min(written, MAX_TIE),
    spoken: Math.min(spoken, MAX_TIE),
    echoed: Math.min(echoed, MAX_TIE),
    quoted: quoted / (lines.length + 1),
  };
}
