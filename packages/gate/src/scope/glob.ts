// One question serves both scope and scheduling: can two patterns name the same path? A path is a pattern without
// wildcards. The answer takes time in proportion to the product of their lengths, whatever they hold.

/** `*` among characters, and `**` among segments. */
export const ANY_RUN = Symbol("any run");
type Sequence<Item> = ReadonlyArray<Item | typeof ANY_RUN>;
type Character = string | ((character: string) => boolean);
type Segment = string | Sequence<Character>;
export type Glob = Sequence<Segment>;

const TOKENS = /\*+|\[[^[\]]+\]|./gsu;

/** Without `classes`, square brackets are ordinary characters, as in `app/[id]/page.tsx`. */
export function parseGlob(pattern: string, classes: (segment: string) => boolean): Glob {
  return pattern.split("/").map((segment) => {
    if (segment === "**") return ANY_RUN;
    const tokens = (segment.match(TOKENS) ?? []).flatMap((token): Sequence<Character> => {
      if (token.startsWith("*")) return [ANY_RUN];
      if (token === "?") return [() => true];
      return token.length > 2 && classes(segment) ? [characterClass(token.slice(1, -1))] : Array.from(token);
    });
    return tokens.every((token) => typeof token === "string") ? segment : tokens;
  });
}

export function globsMeet(a: Glob, b: Glob): boolean {
  for (let index = 0; typeof a[index] === "string" && typeof b[index] === "string"; index++) {
    if (a[index] !== b[index]) return false;
  }
  return sequencesMeet(a, b, segmentsMeet);
}

function segmentsMeet(a: Segment, b: Segment): boolean {
  if (typeof a === "string" && typeof b === "string") return a === b;
  return sequencesMeet<Character>(
    Array.from<Character | typeof ANY_RUN>(a),
    Array.from<Character | typeof ANY_RUN>(b),
    charactersMeet,
  );
}

/** Two classes are taken to share a character: at worst, that puts two tasks in order needlessly. */
function charactersMeet(a: Character, b: Character): boolean {
  if (typeof a === "string") return typeof b === "string" ? a === b : b(a);
  return typeof b !== "string" || a(b);
}

/** `reached[j]` says whether the part of `a` read so far and the first `j` items of `b` can spell the same thing. */
function sequencesMeet<Item>(a: Sequence<Item>, b: Sequence<Item>, itemsMeet: (a: Item, b: Item) => boolean): boolean {
  let reached = [true];
  for (let i = 0; ; i++) {
    const left = a[i];
    const next: boolean[] = [];
    for (let j = 0; j < reached.length; j++) {
      if (!reached[j]) continue;
      const right = b[j];
      if (left === ANY_RUN || right === ANY_RUN) {
        next[j] = true;
        if (right !== undefined) reached[j + 1] = true;
      } else if (left !== undefined && right !== undefined && itemsMeet(left, right)) next[j + 1] = true;
    }
    if (left === undefined) return reached[b.length] === true;
    if (next.length === 0) return false;
    reached = next;
  }
}

function characterClass(body: string): Character {
  const negated = body.startsWith("!") || body.startsWith("^");
  const ranges = [...body.slice(negated ? 1 : 0).matchAll(/(.)(?:-(.))?/gsu)];
  return (character) => negated !== ranges.some(([, from = "", to = from]) => from <= character && character <= to);
}
