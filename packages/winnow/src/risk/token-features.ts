import type { Part } from "../trim/survey.js";
import { IN, type Mentions } from "./mentions.js";
import { tokensOf } from "./tokens.js";

export interface TokenFeatures {
  rareNames: number;
  rareSaid: number;
  rareSeen: number;
  commonSaid: number;
  /** Roughly how many of the block's rare names the assistant will use next. */
  pull: number;
  requestWords: number;
  intentWords: number;
  saidWords: number;
  titleMatch: number;
}

interface Spread {
  /** Where in the conversation it came up. */
  flags: number;
  /** How many separate places hold it. */
  places: number;
  parts: number;
  lastRow: number;
  lastPart: number;
}

const PLACE_ROWS = 16;
const RARE_PLACES = 3;
/** The chance that a rare name is used next, by where it came up. */
const PULL = { anywhere: 0.03, request: 0.08, justSaid: 0.2, said: 0.12, justSeen: 0.05, seen: 0.04 };

/** How the names and words of each block tie it to the conversation. What is all over the output says nothing. */
export function tokenFeatures(parts: readonly Part[], mentions: Mentions): TokenFeatures[] {
  const spreads = new Map<number, Spread>();
  const distinct = (hashes: number[], part: number, row: number): Spread[] => {
    const found: Spread[] = [];
    for (const hash of hashes) {
      let spread = spreads.get(hash);
      if (!spread)
        spreads.set(hash, (spread = { flags: mentions(hash), places: 1, parts: 0, lastRow: row, lastPart: -1 }));
      if (spread.lastPart === part) continue;
      spread.lastPart = part;
      spread.parts++;
      if (row - spread.lastRow > PLACE_ROWS) {
        spread.places++;
        spread.lastRow = row;
      }
      found.push(spread);
    }
    return found;
  };
  const tokens = parts.map(({ text, start }, index) => {
    const { names, words } = tokensOf(text);
    return { names: distinct(names, index, start), words: distinct(words.filter(mentions), index, start) };
  });

  return tokens.map(({ names, words }, index) => {
    const features: TokenFeatures = {
      rareNames: 0,
      rareSaid: 0,
      rareSeen: 0,
      commonSaid: 0,
      pull: 0,
      requestWords: 0,
      intentWords: 0,
      saidWords: 0,
      titleMatch: titleMatch(parts[index]!, mentions, spreads),
    };
    for (const { flags, places, parts: holders } of names) {
      const isSaid = Number((flags & (IN.said | IN.request)) > 0);
      if (places > RARE_PLACES) {
        features.commonSaid += isSaid;
        continue;
      }
      const weight = places === RARE_PLACES ? 0.3 : 1;
      features.rareNames += weight;
      features.rareSaid += weight * isSaid;
      if (flags & IN.seen) features.rareSeen += weight;
      features.pull += (weight * pullOf(flags)) / Math.sqrt(holders);
    }
    for (const { flags, parts: holders } of words) {
      const weight = 1 / holders;
      if (flags & IN.request) features.requestWords += weight;
      if (flags & (IN.intent | IN.input)) features.intentWords += weight;
      if (flags & IN.justSaid) features.saidWords += weight;
    }
    return features;
  });
}

function pullOf(flags: number): number {
  let pull = PULL.anywhere;
  if (flags & IN.request) pull += PULL.request;
  if (flags & IN.justSaid) pull += PULL.justSaid;
  if (flags & IN.said) pull += PULL.said;
  if (flags & IN.justSeen) pull += PULL.justSeen;
  if (flags & IN.seen) pull += PULL.seen;
  return pull;
}

function titleMatch({ titles }: Part, mentions: Mentions, spreads: ReadonlyMap<number, Spread>): number {
  if (titles.length === 0) return 0;
  const { names, words } = tokensOf(titles.join(" "));
  let match = 0;
  for (const token of [...names, ...words])
    match += pullOf(mentions(token)) / Math.sqrt(spreads.get(token)?.parts ?? 9);
  return match / Math.sqrt(1 + words.length);
}
