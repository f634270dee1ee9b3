import type { Piece } from "../pieces.js";
import { featuresOf } from "./features.js";
import { raterFor, type Weights } from "./network.js";
import { standingWorth } from "./standing-worth.js";
import type { Scanned } from "./vocabulary.js";

/** A passage, and what keeping it would be worth. */
export interface Candidate extends Scanned {
  /** The chance that any one of its lines is needed. */
  lineWorth: number;
  /** What it is worth even if all of its lines and names are shown elsewhere. */
  ownWorth: number;
  /** Scales its whole worth. */
  factor: number;
}

/** What a later call has shown again, or replaced, goes before anything else. */
const SUPERSEDED_FACTOR = 0.3;

/** Rates every passage, in the order of the conversation. */
export function candidatesOf(pieces: readonly Piece[], weights: Weights): Candidate[] {
  const features = featuresOf(pieces);
  let piece: Piece | undefined;
  let shared: number[] = [];
  let rateLine: ReturnType<typeof raterFor> | undefined;
  let rateName: typeof rateLine;

  return features.scanned.map((scanned, index) => {
    if (scanned.piece !== piece) {
      piece = scanned.piece;
      shared = features.ofPiece(piece);
      rateLine = rateName = undefined;
    }
    const { passage, lines, names, focusWords, words } = scanned;
    let lineWorth = 0;
    if (!passage.isKept) {
      lineWorth = (rateLine ??= raterFor(weights.line, shared))(features.ofPassage(index));
      for (const name of names) {
        if (name.last !== scanned || name.isSaid) continue;
        name.worth = (rateName ??= raterFor(weights.name, shared))(features.ofName(name));
      }
    }
    const ownWorth = passage.isKept ? 0 : standingWorth(piece, passage);
    const factor = piece.call?.isSuperseded ? SUPERSEDED_FACTOR : 1;
    return { piece, passage, lines, names, focusWords, words, lineWorth, ownWorth, factor };
  });
}
