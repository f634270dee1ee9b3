import { sha256, splitDiff } from "@lane-stack/host";

/** As much as one reviewer is given. */
export interface Chunk {
  text: string;
  /** The newest commit that it shows any of. */
  commit: string;
  /** The newest commit that is wholly reviewed once this chunk and all before it are. */
  completes?: string;
  /** The keys of the parts of `commit`, when that goes on in the next chunk. */
  parts: string[];
}

export interface Fit {
  maxSize: number;
  measure(this: void, text: string): number;
}

/** Packs commits into chunks in order, cutting one that is too large at files, then hunks, then lines. Nothing is left out. */
export async function* chunkCommits(
  commits: readonly string[],
  show: (commit: string) => Promise<string>,
  fit: Fit,
  reviewedParts: readonly string[] = [],
): AsyncGenerator<Chunk> {
  let chunk: Chunk = { text: "", commit: "", parts: [] };
  let size = 0;
  for (const commit of commits) {
    for (const [index, part] of splitCommit(await show(commit), fit).entries()) {
      const key = sha256(`${commit} ${index} ${part}`).slice(0, 16);
      if (reviewedParts.includes(key)) continue;
      const partSize = fit.measure(part);
      if (size > 0 && size + partSize > fit.maxSize) {
        yield chunk;
        [chunk, size] = [{ text: "", commit, parts: [] }, 0];
      }
      chunk = { ...chunk, text: `${chunk.text}${part}\n`, commit, parts: [...chunk.parts, key] };
      size += partSize;
    }
    chunk = { ...chunk, commit, completes: commit, parts: [] };
  }
  if (chunk.completes) yield chunk;
}

/** Room for the line that tells a reviewer which file a part goes on with. */
const HEADING_SHARE = 0.1;
const CONTINUED = " (continued)";
/** Cuts at files, at hunks, and at lines. */
const CUTTERS: Array<(text: string) => string[]> = [
  splitDiff,
  (text) => text.split(/(?<=\n)(?=@@ )/),
  (text) => text.split(/(?<=\n)/),
];

function splitCommit(text: string, fit: Fit): string[] {
  if (fit.measure(text) <= fit.maxSize) return text ? [text] : [];
  const maxSize = fit.maxSize * (1 - HEADING_SHARE);
  const parts: string[] = [];
  let file = "";
  let size = Infinity;
  let startsLine = true;
  for (const piece of pieces(text, { ...fit, maxSize }, 0)) {
    const startsFile = startsLine && piece.startsWith("diff --git ");
    startsLine = piece.endsWith("\n");
    if (startsFile) file = piece.split("\n", 1).join("");
    const pieceSize = fit.measure(piece);
    if (size + pieceSize > maxSize) {
      parts.push(file && !startsFile ? `${file}${CONTINUED}\n` : "");
      size = 0;
    }
    parts[parts.length - 1] += piece;
    size += pieceSize;
  }
  return parts;
}

function pieces(text: string, fit: Fit, depth: number): string[] {
  if (text.length < 2 || fit.measure(text) <= fit.maxSize) return [text];
  return (CUTTERS[depth] ?? halves)(text).flatMap((piece) => pieces(piece, fit, depth + 1));
}

/** One very long line, cut between code points. */
function halves(text: string): string[] {
  const middle = Math.floor(text.length / 2);
  const cut = (text.codePointAt(middle - 1) ?? 0) > 0xffff ? middle + 1 : middle;
  return [text.slice(0, cut), text.slice(cut)];
}

/** The files that a chunk's diffs change, under both names of a rename. */
export function changedPaths(chunkText: string): string[] {
  const named = chunkText.split("\n").flatMap((line) => {
    if (line.startsWith("diff --git ") && line.endsWith(CONTINUED))
      return line.slice(line.lastIndexOf(" b/") + " b/".length, -CONTINUED.length);
    return /^(?:--- a\/|\+\+\+ b\/|rename (?:from|to) )([^\t]+)/.exec(line)?.[1] ?? [];
  });
  return [...new Set(named)];
}
