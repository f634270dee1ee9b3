import { blocksOf, type Call, callOf, type Message, type MessageBlock, textOf } from "./messages.js";

/** What a conversation is doing, as far as trimming cares. Each text is bounded, so a long history costs nothing more. */
export interface Task {
  /** What the human asked for last, or for a subagent its brief. */
  request: string;
  /** What the assistant said last. */
  intent: string;
  /** What the assistant said and passed to tools before that, newest first. */
  said: string[];
  /** Recent tool results, newest first. */
  seen: string[];
  /** Newest first. */
  calls: Call[];
  callsThisTurn: number;
  /** Calls in the newest assistant message. */
  parallelCalls: number;
  /** Calls since the assistant last said anything. */
  silentCalls: number;
}

const REQUEST_CHARS = 8000;
/** A request as short as "yes, go on" means nothing without the one before it. */
const BARE_REQUEST_CHARS = 80;
const INTENT_CHARS = 1500;
const SAID_CHARS = 40_000;
const SAID_BLOCK_CHARS = 3000;
const SEEN_CHARS = 40_000;
const SEEN_BLOCK_CHARS = 20_000;

/** Claude Code speaks in the user's role too. */
const HOST_NOTICE =
  /^\s{0,8}(?:<(?:system-reminder|task-notification|local-command|ide_|bash-)|\[Request interrupted|Tool loaded\.|Caveat: )/;

export function taskOf(messages: readonly Message[]): Task {
  const task: Task = {
    request: "",
    intent: "",
    said: [],
    seen: [],
    calls: [],
    callsThisTurn: 0,
    parallelCalls: 0,
    silentCalls: 0,
  };
  let results = 0;
  const room = { said: SAID_CHARS, seen: SEEN_CHARS };
  const add = (to: "said" | "seen", block: MessageBlock, maxChars: number): void => {
    if (room[to] <= 0) return;
    const text = `${ends(textOf(block), maxChars)}\n`;
    task[to].push(text);
    room[to] -= text.length;
  };
  for (const message of messages.toReversed()) {
    for (const block of blocksOf(message).toReversed()) {
      if (block.type === "tool_result") {
        // Results of the newest calls are left out: which of them are in yet is a matter of timing.
        if (task.calls.length === 0) continue;
        results++;
        add("seen", block, SEEN_BLOCK_CHARS);
        continue;
      }
      const call = callOf(block);
      if (call) {
        task.calls.push(call);
        if (task.request === "") task.callsThisTurn++;
        if (task.intent === "") task.silentCalls++;
        if (results === 0) task.parallelCalls++;
      } else if (block.type !== "text") continue;

      if (message.role === "assistant") {
        if (!call && task.intent === "") task.intent = textOf(block).slice(-INTENT_CHARS);
        add("said", block, SAID_BLOCK_CHARS);
      } else if (task.request.length < BARE_REQUEST_CHARS && !HOST_NOTICE.test(textOf(block))) {
        task.request += `${ends(textOf(block), REQUEST_CHARS)}\n`;
      }
    }
  }
  return task;
}

/** A long prompt is often pasted material with the question before or after it. */
function ends(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${text.slice(0, maxChars / 2)}\n${text.slice(-maxChars / 2)}`;
}
