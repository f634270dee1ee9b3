import type { Passage } from "../passages.js";
import type { Piece } from "../pieces.js";
import { featuresOf } from "./features.js";
import { rate, sharedSums, type Weights } from "./network.js";
import { standingWorth } from "./standing-worth.js";
import type { Term } from "./vocabulary.js";

/** A passage, and what keeping it would be worth. */
export interface Candidate {
  piece: Piece;
  passage: Passage;
  lines: readonly Term[];
  names: readonly Term[];
  /** The chance that any one of its lines is needed. */
  lineWorth: number;
  /** What it is worth even if all of its lines and names are shown elsewhere. */
  ownWorth: number;
  /** Scales its whole worth. */
  factor: number;
}

export interface Ranking {
  /** Every passage, in the order of the conversation. */
  candidates: Candidate[];
  /** By term id: the chance that a name is needed. Zero for a line. */
  nameWorths: Float32Array;
}

/** What a later call has shown again, or replaced, goes before anything else. */
const SUPERSEDED_FACTOR = 0.3;

export function rank(pieces: readonly Piece[], weights: Weights): Ranking {
  const features = featuresOf(pieces);
  const nameWorths = new Float32Array(features.termCount);
  const candidates: Candidate[] = [];
  for (const piece of pieces) {
    const own = features.scanned.slice(candidates.length, candidates.length + piece.passages.length);
    const shared = piece.passages.every(({ isKept }) => isKept) ? [] : features.ofPiece(own[0]!);
    const [lineSums, nameSums] = [sharedSums(weights.line, shared), sharedSums(weights.name, shared)];
    const worthOf = standingWorth(piece);
    const factor = piece.call?.isSuperseded ? SUPERSEDED_FACTOR : 1;

    for (const scanned of own) {
      const { passage, lines, names } = scanned;
      const isRated = !passage.isKept && lines.length > 0;
      const lineWorth = isRated ? rate(weights.line, lineSums, features.ofPassage(scanned)) : 0;
      candidates.push({ piece, passage, lines, names, lineWorth, ownWorth: worthOf(passage), factor });
      for (const name of passage.isKept ? [] : names) {
        if (name.last === scanned && !name.isSaid)
          nameWorths[name.id] = rate(weights.name, nameSums, features.ofName(name));
      }
    }
  }
  return { candidates, nameWorths };
}
