import TinyQueue from "tinyqueue";
import { excerptChars, stubChars } from "./excerpt.js";
import type { Piece } from "./pieces.js";
import type { Candidate } from "./rank/candidates.js";

interface Offer {
  index: number;
  /** Worth for each character, when the offer was made. */
  density: number;
}

/**
 * Marks passages as kept, the most worth for each character first, until the budget is spent. A line or name earns
 * its worth once, so repeats go first. A passage pays for the stub that it adds and is paid for the one that it
 * removes, so excerpts grow into runs instead of scattering.
 */
export function select(pieces: readonly Piece[], candidates: readonly Candidate[], budgetChars: number): void {
  const stubs = new Map(
    pieces.map((piece) => [piece, piece.passages.every(({ isKept }) => isKept) ? 0 : stubChars(piece)]),
  );
  let leftChars = budgetChars;
  for (const [piece, stub] of stubs) leftChars -= excerptChars(piece, stub);
  for (const candidate of candidates) if (candidate.passage.isKept) earn(candidate, 1);

  const isOpen = (index: number, piece: Piece): boolean =>
    candidates[index]?.piece === piece && !candidates[index].passage.isKept;
  const costOf = (index: number): number => {
    const { piece, passage } = candidates[index]!;
    const addedStubs = +isOpen(index - 1, piece) + +isOpen(index + 1, piece) - 1;
    return passage.to - passage.from + 1 + addedStubs * stubs.get(piece)!;
  };
  const offerOf = (index: number): Offer => {
    const cost = costOf(index);
    return { index, density: cost > 0 ? gainOf(candidates[index]!) / cost : Number.MAX_VALUE };
  };
  const offers = new TinyQueue(
    candidates.flatMap(({ passage }, index) => (passage.isKept ? [] : [offerOf(index)])),
    (a, b) => b.density - a.density || b.index - a.index,
  );

  for (let offer = offers.pop(); offer; offer = offers.pop()) {
    const { index } = offer;
    const candidate = candidates[index]!;
    const cost = costOf(index);
    if (candidate.passage.isKept || offer.density === 0 || cost > Math.max(leftChars, 0)) continue;
    const current = offerOf(index);
    if (current.density < offer.density) {
      offers.push(current);
      continue;
    }
    candidate.passage.isKept = true;
    leftChars -= cost;
    earn(candidate, candidate.lineWorth);
    for (const near of [index - 1, index + 1]) if (isOpen(near, candidate.piece)) offers.push(offerOf(near));
  }
}

function gainOf({ lines, names, lineWorth, ownWorth, factor }: Candidate): number {
  let gain = ownWorth;
  for (const { earned } of lines) gain += Math.max(0, lineWorth - earned);
  for (const { earned, worth } of names) if (earned === 0) gain += worth;
  return gain * factor;
}

function earn({ lines, names }: Candidate, lineWorth: number): void {
  for (const line of lines) line.earned = Math.max(line.earned, lineWorth);
  for (const name of names) name.earned = 1;
}
