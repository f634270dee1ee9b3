/**
 * Names, words and lines as hashes. Every large result is compared with some 100,000 characters of conversation, and
 * making no strings is what keeps that quick. Claude Code interprets a mod, where a call for each character would
 * double the time, so the loops mix their hashes in place.
 */
export interface Tokens {
  /** Identifiers that are unlikely to be everyday words. */
  names: number[];
  /** The starts of words and camelCase parts, in lower case. */
  words: number[];
}

const { imul } = Math;
const GOLDEN = 0x9e3779b1 | 0;
const STEM_LETTERS = 5;
const MIN_WORD_LETTERS = 4;
const MIN_CODE_NAME_CHARS = 6;
const MIN_PLAIN_NAME_CHARS = 10;

const OTHER = 0;
const LOWER = 1;
const UPPER = 2;
const JOINER = 3;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) => {
  const char = String.fromCharCode(code);
  if (/[a-z]/.test(char)) return LOWER;
  if (/[A-Z]/.test(char)) return UPPER;
  return /[\d_]/.test(char) ? JOINER : OTHER;
});

export function tokensOf(text: string): Tokens {
  const tokens: Tokens = { names: [], words: [] };
  let name = 0;
  let nameChars = 0;
  let isCodeLike = false;
  let word = 0;
  let letters = 0;
  let previous = OTHER;
  for (let index = 0, { length } = text; index <= length; index++) {
    const code = index < length ? text.charCodeAt(index) : 0;
    const kind = code < 128 ? CLASSES[code]! : OTHER;
    if (kind === OTHER && previous === OTHER) continue;
    const isHump = kind === UPPER && previous === LOWER;
    previous = kind;
    if (letters > 0 && (isHump || kind === OTHER || kind === JOINER)) {
      if (letters >= MIN_WORD_LETTERS) tokens.words.push(~word >> 2);
      word = letters = 0;
    }
    if (kind === OTHER) {
      if (nameChars >= (isCodeLike ? MIN_CODE_NAME_CHARS : MIN_PLAIN_NAME_CHARS)) tokens.names.push(name >> 2);
      name = nameChars = 0;
      isCodeLike = false;
    } else if (nameChars > 0 || code > 0x39) {
      name = imul(name ^ code, GOLDEN);
      name ^= name >>> 15;
      nameChars++;
      isCodeLike ||= isHump || kind === JOINER;
      if (kind !== JOINER && letters++ < STEM_LETTERS) {
        word = imul(word ^ (code | 0x20), GOLDEN);
        word ^= word >>> 15;
      }
    }
  }
  return tokens;
}

/** A hash of each line's letters alone, so that a line is known again under another number, indent or timing. */
export function lineHashesOf(text: string): number[] {
  const hashes: number[] = [];
  let hash = 0;
  for (let index = 0, { length } = text; index < length; index++) {
    const code = text.charCodeAt(index);
    if (code === 10) {
      hashes.push(hash >> 2);
      hash = 0;
    } else if (code > 0x40 && code !== 0x2192) {
      hash = imul(hash ^ code, GOLDEN);
      hash ^= hash >>> 15;
    }
  }
  hashes.push(hash >> 2);
  return hashes;
}
