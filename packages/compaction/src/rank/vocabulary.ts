import type { Passage } from "../conversation/passages.js";
import type { Piece } from "../conversation/pieces.js";
import { IS_DECLARED, type Listener, scan } from "./scan.js";

/** A line or a code name, wherever it occurs. Showing it once is enough. */
export interface Term {
  hash: number;
  /** How many passages and how many pieces hold it. */
  passages: number;
  pieces: number;
  /** How many pieces that the assistant or the human wrote hold it, and the age of the last. */
  mentions: number;
  mentionAge: number;
  /** It stood in an edit's old text after it last stood anywhere else, so the file no longer has it. */
  isReplaced: boolean;
  /** It stands in a prompt or a reply, which always stay. */
  isSaid: boolean;
  /** The last passage that holds it. */
  last: ScannedPassage;
  /** Counts from 0 over all terms. */
  id: number;
  /** For a name: its length, the bits of its shape and the hashes of its words. */
  length: number;
  shape: number;
  words: readonly number[];
}

export interface ScannedPassage {
  piece: Piece;
  passage: Passage;
  lines: Term[];
  names: Term[];
  /** The words that it shares with the newest prompts, replies and calls. */
  focusWords: number[];
  words: number;
  declaresName: boolean;
}

export interface Vocabulary {
  scanned: ScannedPassage[];
  termCount: number;
  /** How many passages hold each word, by its hash. */
  wordCounts: Uint32Array;
}

const WORD_SLOTS = 1 << 16;
const NEVER = 1 << 29;
const NO_WORDS: readonly number[] = [];

/** Reads the whole conversation once. `focusWords` are the hashes of the words to look out for. */
export function readVocabulary(pieces: readonly Piece[], focusWords: Iterable<number>): Vocabulary {
  const focus = new Uint8Array(WORD_SLOTS);
  for (const slot of focusWords) focus[slot] = 1;
  const lines = new Map<number, Term>();
  const names = new Map<number, Term>();
  const wordCounts = new Uint32Array(WORD_SLOTS);
  const lastHolder = new Uint32Array(WORD_SLOTS);
  const scanned: ScannedPassage[] = [];
  let current: ScannedPassage;
  let termCount = 0;

  // Lines and names have one layout, with small integers only: a long conversation has a hundred thousand of them.
  const newTerm = (hash: number, length: number, words: readonly number[]): Term => ({
    hash,
    passages: 0,
    pieces: 0,
    mentions: 0,
    mentionAge: NEVER,
    isReplaced: false,
    isSaid: false,
    last: current,
    id: termCount++,
    length,
    shape: 0,
    words,
  });
  const listener: Listener = {
    line(hash) {
      let line = lines.get(hash);
      if (!line) lines.set(hash, (line = newTerm(hash, 0, NO_WORDS)));
      if (note(line, current)) current.lines.push(line);
    },
    name(hash, length, shape, words, wordCount) {
      let name = names.get(hash);
      if (!name) names.set(hash, (name = newTerm(hash, length, words.slice(0, wordCount))));
      name.shape |= shape;
      if (shape & IS_DECLARED) current.declaresName = true;
      if (note(name, current)) current.names.push(name);
    },
    word(slot) {
      if (lastHolder[slot] === scanned.length) return;
      lastHolder[slot] = scanned.length;
      wordCounts[slot]!++;
      current.words++;
      if (focus[slot]) current.focusWords.push(slot);
    },
  };
  for (const piece of pieces) {
    for (const passage of piece.passages) {
      scanned.push((current = { piece, passage, lines: [], names: [], focusWords: [], words: 0, declaresName: false }));
      if (!passage.isGap && !passage.isUnexamined) scan(piece.text, passage.from, passage.to, listener);
    }
  }
  return { scanned, termCount, wordCounts };
}

/** Counts an occurrence. False when this passage has been counted already. */
function note(term: Term, holder: ScannedPassage): boolean {
  const isFirst = term.passages === 0;
  if (!isFirst && term.last === holder) return false;
  const { piece } = holder;
  if (isFirst || term.last.piece !== piece) {
    term.pieces++;
    if (piece.role !== "result" && piece.role !== "notice") {
      term.mentions++;
      term.mentionAge = piece.age;
    }
  }
  term.isReplaced = piece.field === "old_string" && !piece.call?.isError;
  term.isSaid ||= piece.role === "prompt" || piece.role === "reply";
  term.passages++;
  term.last = holder;
  return true;
}
