import type { EngineInterface } from "claude-code";

// The sandbox has this, and our `lib` setting predates it.
declare const Uint8Array: Uint8ArrayConstructor & { fromBase64(text: string): Uint8Array };

/** Where the whole of an oversized output is. Taken from the tool's record: its text could name any path. */
export type SavedOutput = { path: string } | { text: string };

const PREVIEW_START = "<persisted-output>";
const PREVIEW_END = "</persisted-output>";
/** The most that the host reads at once. */
const READ_BYTES = 4 * 1024 * 1024;
const MAX_BYTES = 32_000_000;

export function savedOutputOf(record: unknown): SavedOutput | undefined {
  const { persistedOutputPath, content } = (record ?? {}) as Record<string, unknown>;
  if (typeof persistedOutputPath === "string") return { path: persistedOutputPath };
  return typeof content === "string" ? { text: content } : undefined;
}

/** What follows Claude Code's preview of an oversized output, or nothing if the text is no preview. */
export function afterPreview(text: string): string | undefined {
  const end = text.startsWith(PREVIEW_START) ? text.lastIndexOf(PREVIEW_END) : -1;
  return end < 0 ? undefined : text.slice(end + PREVIEW_END.length);
}

export async function readSavedOutput($: EngineInterface, saved: SavedOutput): Promise<string> {
  if ("text" in saved) return saved.text;
  const { size } = await $.fs.stat(saved.path);
  if (size <= READ_BYTES) return $.fs.read(saved.path);
  if (size > MAX_BYTES) throw new Error(`the output is over ${MAX_BYTES / 1e6} MB`);
  // As bytes, since a range can end inside a character.
  const bytes = new Uint8Array(size);
  for (let offset = 0; offset < size; offset += READ_BYTES) {
    const { base64 } = await $.fs.read(saved.path, {
      as: "bytes",
      offset,
      length: Math.min(READ_BYTES, size - offset),
    });
    bytes.set(Uint8Array.fromBase64(base64), offset);
  }
  return new TextDecoder().decode(bytes);
}
