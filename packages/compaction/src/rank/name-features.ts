import { meanWeight } from "./focus.js";
import type { Features } from "./network.js";
import type { PassageFacts } from "./passage-features.js";
import { fresh, log } from "./scales.js";
import { HAS_DIGIT, HAS_LOWER, HAS_UNDERSCORE, IS_CALLED, IS_CAPITALISED, IS_DECLARED, IS_IN_PATH } from "./scan.js";
import type { Term } from "./vocabulary.js";

export interface NameFacts {
  name: Term;
  /** The last passage that holds it. */
  holder: PassageFacts;
  relevance: Float32Array;
}

export const NAME_FEATURES: Features<NameFacts> = {
  length: ({ name }) => log(name.length),
  parts: ({ name }) => log(name.words.length),
  passages: ({ name }) => log(name.passages - 1),
  pieces: ({ name }) => log(name.pieces - 1),
  mentions: ({ name }) => log(name.mentions),
  mentionFreshness: ({ name }) => fresh(name.mentionAge),
  isReplaced: ({ name }) => name.isReplaced,
  relevance: ({ name, relevance }) => meanWeight(name.words, relevance),
  hasDigit: ({ name }) => (name.shape & HAS_DIGIT) > 0,
  hasUnderscore: ({ name }) => (name.shape & HAS_UNDERSCORE) > 0,
  isCapitalised: ({ name }) => (name.shape & IS_CAPITALISED) > 0,
  isInCapitals: ({ name }) => (name.shape & HAS_LOWER) === 0,
  isInPath: ({ name }) => (name.shape & IS_IN_PATH) > 0,
  isCalled: ({ name }) => (name.shape & IS_CALLED) > 0,
  isDeclared: ({ name }) => (name.shape & IS_DECLARED) > 0,
  holderOverlap: ({ holder }) => holder.own.overlap,
  holderWritten: ({ holder }) => holder.own.written,
  holderNames: ({ holder }) => log(holder.scanned.names.length),
};
