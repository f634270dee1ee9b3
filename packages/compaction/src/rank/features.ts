import type { Piece } from "../pieces.js";
import { focusOf, meanWeight } from "./focus.js";
import { pieceFeatures } from "./piece-features.js";
import { fresh, log } from "./scales.js";
import { SHAPE } from "./scan.js";
import { relevanceOf, type Ties, tiesOf } from "./ties.js";
import { type Scanned, type Term, type Vocabulary, vocabularyOf } from "./vocabulary.js";

/** What the fitted networks see. No feature names a language, a project or a word. */
export interface Features extends Vocabulary {
  /** Takes the piece's first passage. */
  ofPiece(first: Scanned): number[];
  /** These follow the features of the piece that holds the passage, or that last held the name. */
  ofPassage(passage: Scanned): number[];
  ofName(name: Term): number[];
}

const PATH_LINE = /[\w.-]{0,100}(?:\/[\w.-]{1,100}){1,20}(?:\n|$)/y;
const SHAPES = Object.values(SHAPE);
const NO_TIES: Ties = { overlap: 0, bestWord: 0, written: 0, spoken: 0, echoed: 0, quoted: 0 };

export function featuresOf(pieces: readonly Piece[]): Features {
  const focus = focusOf(pieces);
  const vocabulary = vocabularyOf(pieces, focus);
  const relevance = relevanceOf(focus, vocabulary);
  const ties = vocabulary.scanned.map((scanned) => tiesOf(scanned, relevance));
  const ofPiece = pieceFeatures(pieces, relevance);

  return {
    ...vocabulary,
    ofPiece({ index, piece }) {
      const own = ties.slice(index, index + piece.passages.length);
      const mean = (tie: keyof Ties): number => own.reduce((sum, each) => sum + each[tie], 0) / own.length;
      return ofPiece(piece).concat(mean("overlap"), mean("written"));
    },
    ofPassage(scanned) {
      const { index, piece, passage } = scanned;
      const before = passage === piece.passages[0] ? NO_TIES : ties[index - 1]!;
      const after = passage === piece.passages.at(-1) ? NO_TIES : ties[index + 1]!;
      return passageFeatures(scanned, before, ties[index]!, after);
    },
    ofName({ shape, length, passages, pieces: holders, mentions, mentionAge, isReplaced, words, last }) {
      const features = [
        log(length),
        log(words.length),
        log(passages),
        log(holders),
        log(mentions),
        fresh(mentionAge),
        +isReplaced,
        meanWeight(words, relevance),
        words.reduce((least, slot) => Math.min(least, focus[slot]!), Math.sign(words.length)),
        ties[last.index]!.overlap,
        ties[last.index]!.written,
        log(last.names.length),
        last.passage.from / last.piece.text.length,
      ];
      for (const flag of SHAPES) features.push(Math.sign(shape & flag));
      return features;
    },
  };
}

function passageFeatures(
  { piece, passage, lines, names, words }: Scanned,
  before: Ties,
  own: Ties,
  after: Ties,
): number[] {
  const each = 1 / (lines.length || 1);
  let replaced = 0;
  let shownLater = 0;
  let shared = 0;
  let rewritten = 0;
  let repeated = 0;
  for (const line of lines) {
    if (line.isReplaced) replaced += each;
    if (line.last.piece !== piece) shownLater += each;
    if (line.pieces > 1) shared += each;
    if (line.mentions > 1) rewritten += each;
    if (line.passages > line.pieces) repeated += each;
  }
  PATH_LINE.lastIndex = passage.from;
  return [
    +(before === NO_TIES),
    +(after === NO_TIES),
    passage.from / piece.text.length,
    log(lines.length),
    log(words),
    log(Math.floor((passage.to - passage.from) / (8 * lines.length + 8))),
    names.length / (names.length + lines.length + 1),
    +names.some(({ shape, last }) => shape & SHAPE.declared && last.passage === passage),
    +PATH_LINE.test(piece.text),
    replaced,
    shownLater,
    shared,
    rewritten,
    repeated,
    own.bestWord,
    own.overlap,
    own.written,
    own.spoken,
    own.echoed,
    own.quoted,
    (before.overlap + after.overlap) / 2,
    (before.written + after.written) / 2,
    (before.spoken + after.spoken) / 2,
    (before.echoed + after.echoed) / 2,
    (before.quoted + after.quoted) / 2,
  ];
}
