import type { Task } from "../trim/task.js";
import { lineHashesOf, tokensOf } from "./tokens.js";

/** Where in the conversation a name, word or line came up. */
export const IN = { request: 1, intent: 2, input: 4, justSaid: 8, said: 16, justSeen: 32, seen: 64 } as const;

export type Mentions = (hash: number) => number;

/** Large enough that about one lookup in a hundred meets another token's flags, which a model can bear. */
const SLOTS = 1 << 19;
const JUST_SAID_CHARS = 3000;
const JUST_SEEN_CHARS = 8000;

/** Each result is judged against much the same conversation as the last, so its texts are scanned once. */
const scanned = new Map<string, Scan>();
const MAX_SCANNED_TEXTS = 500;

interface Scan {
  namesAndLines: number[];
  words: number[];
}

export function mentionsOf(task: Task, input: string): Mentions {
  const flags = new Uint8Array(SLOTS);
  const mark = (text: string, flag: number): void => {
    const { namesAndLines, words } = scanOf(text);
    for (const hashes of flag < IN.justSeen ? [namesAndLines, words] : [namesAndLines]) {
      for (let index = 0, { length } = hashes; index < length; index++) flags[hashes[index]!]! |= flag;
    }
  };
  const markNewestFirst = (texts: readonly string[], flag: number, justChars: number, justFlag: number): void => {
    let room = justChars;
    for (const text of texts) {
      if (room > 0) mark(text.slice(0, room), flag | justFlag);
      if (room < text.length) mark(text, flag);
      room -= text.length;
    }
  };
  mark(task.request, IN.request);
  mark(task.intent, IN.intent);
  mark(input, IN.input);
  markNewestFirst(task.said, IN.said, JUST_SAID_CHARS, IN.justSaid);
  markNewestFirst(task.seen, IN.seen, JUST_SEEN_CHARS, IN.justSeen);
  return (hash) => flags[hash & (SLOTS - 1)]!;
}

function scanOf(text: string): Scan {
  let scan = scanned.get(text);
  if (!scan) {
    const { names, words } = tokensOf(text);
    scan = { namesAndLines: names.concat(lineHashesOf(text)).map(slotOf), words: words.map(slotOf) };
    if (scanned.size >= MAX_SCANNED_TEXTS) scanned.clear();
    scanned.set(text, scan);
  }
  return scan;
}

function slotOf(hash: number): number {
  return hash & (SLOTS - 1);
}
