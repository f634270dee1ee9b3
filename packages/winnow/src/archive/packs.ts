import { hasShape, parseJson } from "@lane-stack/jev";
import { safeEdge } from "../text/lines.js";
import { archiveId } from "./id.js";

export interface ArchiveEntry {
  text: string;
  /** Where the text came from, shown with search hits: "Read src/a.ts". */
  label: string;
  /** `archiveId(text)`, if the caller has worked it out already. */
  id?: string;
}

export interface StoredEntry extends ArchiveEntry {
  id: string;
}

/** An entry, or the part of a long one that starts at `offset`. */
export interface Piece extends StoredEntry {
  offset: number;
  totalChars: number;
}

const PACK_VERSION = 1;
const PIECE_SHAPE = { id: "string", label: "string", text: "string", offset: "number", totalChars: "number" } as const;
/** JSON can spend six bytes on a character, and Claude Code writes at most 4 MiB at once. */
const PACK_CHARS = 600_000;
const PIECE_OVERHEAD_CHARS = 250;

/** Files are named by their content and never changed, so writers need no lock and no index. */
export function writePacks(entries: readonly StoredEntry[]): Array<{ name: string; text: string }> {
  const packs: Piece[][] = [];
  let room = 0;
  for (const piece of entries.flatMap(splitEntry)) {
    const size = piece.text.length + PIECE_OVERHEAD_CHARS;
    if (size > room) {
      packs.push([]);
      room = PACK_CHARS;
    }
    packs.at(-1)?.push(piece);
    room -= size;
  }
  return packs.map((pieces) => ({
    name: `${archiveId(pieces.map(({ id, offset }) => `${id}@${offset}`).join())}.json`,
    text: JSON.stringify({ version: PACK_VERSION, pieces }),
  }));
}

/** A damaged file gives nothing, and hides no other. If a crash tore it, nothing was cut on its account. */
export function readPack(path: string, text: string): Piece[] {
  const pack = parseJson(text);
  if (hasShape(pack, { version: "number" }) && pack.version > PACK_VERSION) {
    throw new Error(`${path} has archive format ${pack.version}, and this version reads ${PACK_VERSION}. Upgrade it.`);
  }
  return hasShape(pack, { pieces: [PIECE_SHAPE] }) ? pack.pieces : [];
}

/** The entries of which every piece is present, in the order of their first pieces. */
export function joinPieces(pieces: readonly Piece[]): StoredEntry[] {
  const byPlace = new Map(pieces.map((piece) => [`${piece.id}@${piece.offset}`, piece]));
  return [...byPlace.values()].flatMap(({ id, label, offset, totalChars, text }) => {
    if (offset > 0) return [];
    while (text.length < totalChars) {
      const next = byPlace.get(`${id}@${text.length}`);
      if (!next?.text) return [];
      text += next.text;
    }
    return [{ id, label, text }];
  });
}

function splitEntry(entry: StoredEntry): Piece[] {
  const pieces: Piece[] = [];
  const totalChars = entry.text.length;
  let offset = 0;
  do {
    const end = safeEdge(entry.text, offset + PACK_CHARS);
    pieces.push({ ...entry, offset, totalChars, text: entry.text.slice(offset, end) });
    offset = end;
  } while (offset < totalChars);
  return pieces;
}
