import { archiveId, formatStub, type Span } from "@lane-stack/winnow";
import type { Passage } from "./passages.js";
import type { Piece } from "./pieces.js";

/** About how much a stub in this piece takes, with its line feed. */
export function stubChars({ text, passages }: Piece): number {
  const lines = passages.at(-1)?.lastLine ?? 1;
  const hasLongLine = passages.some((passage, index) => passage.from === passages[index - 1]?.to);
  const [unit, last] = hasLongLine ? (["chars", text.length] as const) : (["lines", lines] as const);
  const span = { unit, from: Math.ceil(last / 2), to: last };
  return formatStub({ id: archiveId(""), span, brief: true }).length + 1;
}

/** The kept passages word for word, with one stub for each run of the others. */
export function excerptOf({ text, passages }: Piece): string {
  if (passages.every(({ isKept }) => isKept)) return text;
  const runs: Passage[] = [];
  for (const passage of passages) {
    const run = runs.at(-1);
    if (run?.isKept !== passage.isKept) runs.push({ ...passage });
    else {
      run.to = passage.to;
      run.lastLine = passage.lastLine;
    }
  }
  const id = archiveId(text);
  if (runs.length === 1) return formatStub({ id });
  return runs
    .map((run) =>
      run.isKept ? text.slice(run.from, run.to) : formatStub({ id, span: spanOf(text, run), brief: true }),
    )
    .join("\n");
}

function spanOf(text: string, { from, to, firstLine, lastLine }: Passage): Span {
  const isWholeLines = (text[from - 1] ?? "\n") === "\n" && (text[to] ?? "\n") === "\n";
  return isWholeLines ? { unit: "lines", from: firstLine, to: lastLine } : { unit: "chars", from: from + 1, to };
}

/** The size of the excerpt as the passages are marked now, if each stub takes `stub` characters. */
export function excerptChars({ passages }: Piece, stub: number): number {
  let chars = -1;
  passages.forEach(({ from, to, isKept }, index) => {
    if (isKept) chars += to - from + 1;
    else if (passages[index - 1]?.isKept !== false) chars += stub;
  });
  return chars;
}
