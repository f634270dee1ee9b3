import type { Task } from "../trim/task.js";
import { lineHashesOf, tokensOf } from "./tokens.js";

/** Where in the conversation a name, word or line came up. */
export const IN = { request: 1, intent: 2, input: 4, justSaid: 8, said: 16, justSeen: 32, seen: 64 } as const;

export type Mentions = (hash: number) => number;

/** Large enough that about one lookup in a hundred meets another token's flags, which a model can bear. */
const SLOTS = 1 << 19;
const JUST_SAID_CHARS = 3000;
const JUST_SEEN_CHARS = 8000;

export function mentionsOf(task: Task, input: string): Mentions {
  const flags = new Uint8Array(SLOTS);
  const mark = (hashes: readonly number[], flag: number): void => {
    for (const hash of hashes) flags[hash & (SLOTS - 1)]! |= flag;
  };
  const sources: Array<[string, number]> = [
    [task.request, IN.request],
    [task.intent, IN.intent],
    [input, IN.input],
    [task.said.slice(0, JUST_SAID_CHARS), IN.justSaid | IN.said],
    [task.said.slice(JUST_SAID_CHARS), IN.said],
    [task.seen.slice(0, JUST_SEEN_CHARS), IN.justSeen | IN.seen],
    [task.seen.slice(JUST_SEEN_CHARS), IN.seen],
  ];
  for (const [text, flag] of sources) {
    const { names, words } = tokensOf(text);
    mark(names, flag);
    if (flag < IN.justSeen) mark(words, flag);
    mark(lineHashesOf(text), flag);
  }
  return (hash) => flags[hash & (SLOTS - 1)]!;
}
