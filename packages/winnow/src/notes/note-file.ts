import type { Note } from "./rank.js";

export interface NoteFile extends Note {
  path: string;
  /** The text without its front matter. */
  body: string;
  date?: string;
}

const FRONT_MATTER = /^---[ \t]{0,20}\n([^]*?)^(?:---|\.\.\.)[ \t]{0,20}$/my;

/** A Markdown note, ready to rank. Nothing for an empty one, or one whose front matter says `status: retired`. */
export function parseNote(path: string, markdown: string): NoteFile | undefined {
  const text = markdown.replace(/\r\n?/g, "\n").trim();
  FRONT_MATTER.lastIndex = 0;
  const [head = "", front = ""] = FRONT_MATTER.exec(text) ?? [];
  const field = (key: string): string =>
    new RegExp(`^ {0,4}["']?${key}["']?[ \\t]{0,20}:[ \\t]{0,20}["']?([^"\\n]*)`, "im").exec(front)?.[1]?.trim() ?? "";
  const body = text.slice(head.length).trim();
  // NUL means another encoding, in which a retired note could not be told from a live one.
  if (body === "" || text.includes("\0") || /^retired\b/i.test(field("status"))) return undefined;

  const file = path.slice(path.lastIndexOf("/") + 1).replace(/\.md$/i, "");
  const heading = /^#{1,3} (.{1,200})/.exec(body)?.[1] ?? "";
  const name = [file, field("name"), field("title"), heading].join(" ");
  const date = /^\d{4}-\d\d-\d\d/.exec(field("date"))?.[0];
  return { path, name, text: `${field("description")}\n${body}`, body, date };
}
