/** A run of this many characters has a mark. Each adds 5 bits to a 30-bit window, and so pushes the oldest out. */
const RUN_CHARS = 6;
const WINDOW_MASK = 2 ** 30 - 1;
const MARK_BITS = 23;

/**
 * Texts that only grow, and are searched mostly for what they do not hold. Every run of six characters in them leaves
 * a mark, so a string with an unmarked run needs no search.
 */
export class TextStore {
  readonly #texts: string[] = [];
  #marks?: Uint8Array;

  add(text: string): void {
    const marks = (this.#marks ??= new Uint8Array(2 ** MARK_BITS / 8));
    this.#texts.push(text);
    for (let at = 0, run = 0; at < text.length; at++) {
      run = advance(run, text.charCodeAt(at));
      const mark = toMark(run);
      marks[mark >>> 3]! |= 1 << (mark & 7);
    }
  }

  /** Quick, and never wrongly false. */
  mayHold(wanted: string): boolean {
    for (let at = 0, run = 0; at < wanted.length; at++) {
      run = advance(run, wanted.charCodeAt(at));
      const mark = toMark(run);
      if (at >= RUN_CHARS - 1 && !((this.#marks?.[mark >>> 3] ?? 0) & (1 << (mark & 7)))) return false;
    }
    return true;
  }

  holds(wanted: string): boolean {
    return this.#texts.findLast((text) => text.includes(wanted)) !== undefined;
  }
}

function advance(run: number, code: number): number {
  return ((run << 5) ^ code) & WINDOW_MASK;
}

function toMark(run: number): number {
  return Math.imul(run, 0x9e3779b1) >>> (32 - MARK_BITS);
}
