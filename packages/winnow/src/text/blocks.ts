import type { Kind } from "./kind.js";
import { withoutLineNumber } from "./lines.js";

/** Lines `start` up to `end`, counted from 0. */
export interface Block {
  start: number;
  end: number;
}

export interface BlockSize {
  minLines?: number;
  maxLines?: number;
}

/** An edge this strong ends a block as soon as it has its fewest lines. */
const STRONG_EDGE = 100;

/** Splits at declarations, headings, paragraphs, hunks and files. The blocks cover every line, in order. */
export function splitBlocks(
  lines: readonly string[],
  kind: Kind,
  { minLines = 3, maxLines = 24 }: BlockSize = {},
): Block[] {
  const bare = lines.map(withoutLineNumber);
  const edges = bare.map((line, index) => edgeStrength(bare[index - 1] ?? "", line, kind));
  const blocks: Block[] = [];
  for (let start = 0; start < lines.length; ) {
    const end = nextEdge(edges, start + Math.max(1, minLines), start + maxLines);
    blocks.push({ start, end });
    start = end;
  }
  return blocks;
}

function nextEdge(edges: readonly number[], first: number, last: number): number {
  let best = first;
  for (let index = first; index <= Math.max(first, last); index++) {
    const strength = edges[index];
    if (strength === undefined) return edges.length;
    if (strength >= STRONG_EDGE) return index;
    if (strength >= (edges[best] ?? 0)) best = index;
  }
  return best;
}

/** How natural it is to begin a block at `line`. */
function edgeStrength(previous: string, line: string, kind: Kind): number {
  const indent = line.search(/\S/);
  if (indent < 0) return -STRONG_EDGE;
  if (kind === "diff") {
    if (/^(?:diff --git|commit [0-9a-f]{7})/.test(line)) return STRONG_EDGE;
    if (line.startsWith("@@")) return previous.startsWith("+++") ? -STRONG_EDGE : STRONG_EDGE;
    return edgeStrength(previous.slice(1), line.slice(1), "code");
  }
  if (kind === "search" && (previous === "--" || fileOfHit(previous) !== fileOfHit(line))) return STRONG_EDGE;
  if (kind === "prose" && /^#{1,6} /.test(line)) return STRONG_EDGE;
  const depth = Math.min(indent, 40);
  if (/^(?:[)\]}]|end\b|<\/)/.test(line.slice(indent, indent + 4))) return -50 - depth;
  if (previous.trim() === "") return STRONG_EDGE;
  return (/[)\]}][,;]?\r?$/.test(previous.slice(-3)) ? 20 : 0) - depth;
}

/** The path that a line of grep's output starts with, or "" if it has none. */
export function fileOfHit(line: string): string {
  return /^[^\s:]{1,300}?\.\w{1,8}(?=:|-\d{1,7}-)/.exec(line)?.[0] ?? "";
}
