import type { Passage } from "../passages.js";
import type { Piece } from "../pieces.js";
import { type Listener, scan } from "./scan.js";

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
  last: Scanned;
  /** The most that a kept passage has already earned by showing it. */
  earned: number;
}

export interface Name extends Term {
  length: number;
  shape: number;
  /** The hashes of its words. */
  words: number[];
  /** The chance that it is needed, once it has been rated. */
  worth: number;
}

export interface Scanned {
  piece: Piece;
  passage: Passage;
  lines: Term[];
  names: Name[];
  /** The words that it shares with the newest prompts, replies and calls. */
  focusWords: number[];
  words: number;
}

export interface Vocabulary {
  scanned: Scanned[];
  names: Map<number, Name>;
  /** How many passages hold each word, by its hash. */
  wordCounts: Uint32Array;
}

export const WORD_SLOTS = 1 << 16;

/** Reads the whole conversation once. `focus` weighs words by hash, and is zero for most. */
export function vocabularyOf(pieces: readonly Piece[], focus: Float32Array): Vocabulary {
  const lines = new Map<number, Term>();
  const names = new Map<number, Name>();
  const wordCounts = new Uint32Array(WORD_SLOTS);
  const lastHolder = new Uint32Array(WORD_SLOTS);
  const scanned: Scanned[] = [];
  let current: Scanned;

  const listener: Listener = {
    line(hash) {
      let line = lines.get(hash);
      if (!line) lines.set(hash, (line = newTerm(hash, current)));
      if (note(line, current)) current.lines.push(line);
    },
    name(hash, length, shape, words, wordCount) {
      let name = names.get(hash);
      if (!name) {
        name = Object.assign(newTerm(hash, current), { length, shape, words: words.slice(0, wordCount), worth: 0 });
        names.set(hash, name);
      }
      name.shape |= shape;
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
      scanned.push((current = { piece, passage, lines: [], names: [], focusWords: [], words: 0 }));
      scan(piece.text, passage.from, passage.to, listener);
    }
  }
  return { scanned, names, wordCounts };
}

function newTerm(hash: number, last: Scanned): Term {
  const mentionAge = Infinity;
  return { hash, passages: 0, pieces: 0, mentions: 0, mentionAge, isReplaced: false, isSaid: false, last, earned: 0 };
}

/** Counts an occurrence. False when this passage has been counted already. */
function note(term: Term, holder: Scanned): boolean {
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
