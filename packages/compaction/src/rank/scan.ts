export interface Listener {
  /** A line long enough to be told from others, whatever its spacing, case and line number. */
  line(hash: number): void;
  /** An identifier that cannot be an ordinary word. `words` is reused for the next one. */
  name(hash: number, length: number, shape: number, words: number[], wordCount: number): void;
  /** A word, or a part of an identifier, as a 16-bit hash of its first letters. */
  word(slot: number): void;
}

// The numbers stand first, in a file that imports nothing: only then does the bundler write them in place. Claude Code
// would otherwise look each one up for every character.

/** The bits of a name's shape: what it looks like, and what stands around it. */
export const HAS_DIGIT = 1;
export const HAS_UNDERSCORE = 2;
export const HAS_HUMP = 4;
export const IS_CAPITALISED = 8;
export const HAS_LOWER = 16;
export const IS_IN_PATH = 32;
export const IS_CALLED = 64;
export const IS_DECLARED = 128;

const MIN_LINE_CHARS = 11;
const MIN_NAME_CHARS = 6;
const MIN_WORD_CHARS = 3;
/** "parse", "parser" and "parsed" count as one word. */
const STEM_CHARS = 5;
const MAX_NAME_WORDS = 8;
/** Hashes stay small integers, which a Map looks up fastest. */
const HASH_MASK = 0x3fffffff;

const PRIME = 0x01000193;

const OTHER = 0;
const SPACE = 1;
const DIGIT = 2;
const UNDERSCORE = 3;
const UPPER = 4;
const LOWER = 5;

const LINE_FEED = 10;
const PARENTHESIS = 40;
const SLASH = 47;

const { imul } = Math;
const CLASSES = Uint8Array.from({ length: 128 }, (_, code) =>
  [/[^\w\s]/, /\s/, /\d/, /_/, /[A-Z]/, /[a-z]/].findIndex((pattern) => pattern.test(String.fromCharCode(code))),
);
const LINE_NUMBER = / {0,8}\d{1,9}[\t→]/y;
const DECLARING = new Set(
  "function class interface type const def func fn struct enum trait let var val fun".split(" ").map(hashToken),
);

const words: number[] = [];

/** Reports the lines, names and words of `text` between two offsets. One pass that allocates nothing. */
export function scan(text: string, from: number, to: number, listener: Listener): void {
  for (let at = from; at < to; at++) {
    LINE_NUMBER.lastIndex = at;
    if (LINE_NUMBER.test(text)) at = LINE_NUMBER.lastIndex;
    let lineHash = 0;
    let lineChars = 0;
    let previousToken = 0;

    while (at < to) {
      let code = text.charCodeAt(at);
      if (code === LINE_FEED) break;
      let kind = code < 128 ? CLASSES[code]! : OTHER;
      if (kind <= SPACE) {
        if (kind === OTHER) {
          lineHash = mix(lineHash, code);
          lineChars++;
        }
        at++;
        continue;
      }

      const start = at;
      let hash = 0;
      let shape = kind === UPPER ? IS_CAPITALISED : 0;
      let wordHash = 0;
      let wordChars = 0;
      let wordCount = 0;
      for (let previous = OTHER; ; ) {
        const isHump = kind === UPPER && previous === LOWER;
        if (kind < UPPER || isHump) {
          if (wordChars >= MIN_WORD_CHARS) {
            const slot = (wordHash ^ (wordHash >>> 16)) & 0xffff;
            listener.word(slot);
            if (wordCount < MAX_NAME_WORDS) words[wordCount++] = slot;
          }
          wordHash = wordChars = 0;
        }
        if (kind <= SPACE) break;
        // This is `mix`. Claude Code interprets a mod, where a call for each character would double the time.
        hash = imul(hash ^ code ^ (hash >>> 15), PRIME);
        if (kind >= UPPER && wordChars++ < STEM_CHARS)
          wordHash = imul(wordHash ^ (code | 32) ^ (wordHash >>> 15), PRIME);
        if (kind === LOWER) shape |= HAS_LOWER;
        else if (isHump) shape |= HAS_HUMP;
        else if (kind === DIGIT) shape |= HAS_DIGIT;
        else if (kind === UNDERSCORE) shape |= HAS_UNDERSCORE;
        previous = kind;
        code = ++at < to ? text.charCodeAt(at) : LINE_FEED;
        kind = code < 128 ? CLASSES[code]! : OTHER;
      }

      if (at - start >= MIN_NAME_CHARS && shape & (HAS_DIGIT | HAS_UNDERSCORE | HAS_HUMP)) {
        if (code === SLASH || (start > 0 && text.charCodeAt(start - 1) === SLASH)) shape |= IS_IN_PATH;
        if (code === PARENTHESIS) shape |= IS_CALLED;
        if (DECLARING.has(previousToken)) shape |= IS_DECLARED;
        listener.name(hash & HASH_MASK, at - start, shape, words, wordCount);
      }
      previousToken = hash & HASH_MASK;
      lineHash = mix(lineHash, hash);
      lineChars += at - start;
    }
    if (lineChars >= MIN_LINE_CHARS) listener.line(lineHash & HASH_MASK);
  }
}

function mix(hash: number, code: number): number {
  return imul(hash ^ code ^ (hash >>> 15), PRIME);
}

function hashToken(token: string): number {
  return token.split("").reduce((hash, letter) => mix(hash, letter.charCodeAt(0)), 0) & HASH_MASK;
}
