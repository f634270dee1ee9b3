import { headOf } from "@lane-stack/jev";
import { plainLine } from "../archive/stub.js";
import type { NoteFile } from "./note-file.js";
import { type RankOptions, rankNotes } from "./rank.js";

export interface PickOptions extends RankOptions {
  /** For all the notes of one prompt. Default 6,000. */
  budgetChars?: number;
}

const MIN_PROMPT_CHARS = 12;
/** Less of a long note than this is not worth its heading. */
const MIN_EXCERPT_CHARS = 300;
const CUT_SHORT = "\n(The file has more.)";

/** The notes that a prompt needs, each as the text to add to it. Usually none. */
export function pickNotes(
  notes: readonly NoteFile[],
  prompt: string,
  { budgetChars = 6000, ...ranking }: PickOptions = {},
): Array<{ note: NoteFile; text: string }> {
  if (prompt.trim().length < MIN_PROMPT_CHARS) return [];
  let room = budgetChars;
  return rankNotes(notes, prompt, ranking).flatMap(({ note }) => {
    const heading = `${noteMarker(note)}${note.date ? `, written ${note.date}` : ""}. It may be out of date:\n`;
    const fits = heading.length + note.body.length <= room;
    const excerptChars = room - heading.length - CUT_SHORT.length;
    if (!fits && excerptChars < MIN_EXCERPT_CHARS) return [];
    const text = heading + (fits ? note.body : headOf(note.body, excerptChars) + CUT_SHORT);
    room -= text.length;
    return [{ note, text }];
  });
}

/** How a conversation that was given this note can be known. */
export function noteMarker({ path }: NoteFile): string {
  return `Project note (${plainLine(path, 400)})`;
}
