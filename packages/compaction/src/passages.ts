import { headOf } from "@lane-stack/jev";
import { findStubs, type Kind, kindOf, splitBlocks, titleOf, withoutLineNumber } from "@lane-stack/winnow";
import type { Piece } from "./pieces.js";

/** A run of lines that is kept or cut as one. A piece's passages cover its text, with one line feed between them. */
export interface Passage {
  /** Offsets into the piece's text; `to` is exclusive. */
  from: number;
  to: number;
  /** 1-based and inclusive. The parts of one very long line share its number. */
  firstLine: number;
  lastLine: number;
  kind?: Kind;
  /** How many passages back the declaration or file header stands that this one falls under; else 0. */
  headerBack: number;
  isKept: boolean;
}

/** A longer line, such as minified JSON, is kept or cut in parts of this size. */
const MAX_LINE_CHARS = 1000;
/** Enough lines to make sense alone, and few enough that one useful paragraph does not bring a page with it. */
const PASSAGE_SIZE = { minLines: 3, maxLines: 6 };
/** A block of long lines is divided further. */
const MAX_PASSAGE_CHARS = 400;
const NOTICE_LEADING_LINES = 2;
const HEADED_KINDS: readonly Kind[] = ["code", "diff"];
const OPENING = /[{(:]\r?$|^diff /;

/** Splits a piece at natural edges. What stands from `protectedFrom` on, and every earlier stub, starts out kept. */
export function passagesOf(piece: Piece, protectedFrom: number): Passage[] {
  const { text, call } = piece;
  if (protectedFrom === 0)
    return [{ from: 0, to: text.length, firstLine: 1, lastLine: 1, kind: undefined, headerBack: 0, isKept: true }];

  const lines = text.split("\n");
  const tool = piece.role === "input" && call?.file ? "Read" : (call?.tool ?? "");
  const kind = kindOf({ tool, input: call?.input ?? {}, output: text });
  const stubOffsets = findStubs(text).map(({ index }) => index);
  // They say which command ran, or that the host and not the user wrote what follows.
  const leadingLines = piece.role === "notice" ? NOTICE_LEADING_LINES : Number(piece.field === "command");
  const passages: Passage[] = [];
  let from = 0;
  let nextStub = 0;

  for (const { start, end } of splitBlocks(lines, kind, PASSAGE_SIZE)) {
    let open: Passage | undefined;
    for (let index = start; index < end; index++) {
      const line = lines[index] ?? "";
      const to = from + line.length;
      let isKept = to > protectedFrom || (index < leadingLines && to <= MAX_LINE_CHARS);
      for (; (stubOffsets[nextStub] ?? Infinity) < to; nextStub++) isKept = true;
      const alone: Passage = { from, to, firstLine: index + 1, lastLine: index + 1, kind, headerBack: 0, isKept };

      if (line.length > MAX_LINE_CHARS && !isKept) {
        divideLine(text, alone, passages);
        open = undefined;
      } else if (open?.isKept === isKept && (to - open.from <= MAX_PASSAGE_CHARS || line.length < 8)) {
        open.to = to;
        open.lastLine = index + 1;
      } else passages.push((open = alone));
      from = to + 1;
    }
  }
  if (HEADED_KINDS.includes(kind)) linkHeaders(passages, lines, kind);
  return passages;
}

/** The middle of a function, or a hunk of a diff, says little without the line that names it. */
function linkHeaders(passages: readonly Passage[], lines: readonly string[], kind: Kind): void {
  let header = -1;
  passages.forEach((passage, index) => {
    const isHeader = (line: string): boolean =>
      line.length <= MAX_LINE_CHARS && OPENING.test(line) && titleOf(withoutLineNumber(line), kind) !== undefined;
    const own = lines.slice(passage.firstLine - 1, passage.lastLine);
    const isInside = kind === "diff" || /^\s/.test(withoutLineNumber(own[0] ?? ""));
    if (own.some(isHeader)) header = index;
    else if (header >= 0 && isInside) passage.headerBack = index - header;
  });
}

function divideLine(text: string, line: Passage, passages: Passage[]): void {
  for (let { from } = line; from < line.to; ) {
    const to = from + headOf(text.slice(from, Math.min(line.to, from + MAX_LINE_CHARS + 1)), MAX_LINE_CHARS).length;
    passages.push({ ...line, from, to });
    from = to;
  }
}
