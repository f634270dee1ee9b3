import { blocksOf, type Call, callOf, type Message, textOf } from "./messages.js";

/** What a conversation is doing, as far as trimming cares. Each text is bounded, so a long history costs nothing more. */
export interface Task {
  /** What the human asked for last, or for a subagent its brief. */
  request: string;
  /** What the assistant said last. */
  intent: string;
  /** What the assistant said and passed to tools before that, newest first. */
  said: string;
  /** Recent tool results, newest first. */
  seen: string;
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
    said: "",
    seen: "",
    calls: [],
    callsThisTurn: 0,
    parallelCalls: 0,
    silentCalls: 0,
  };
  let results = 0;
  for (const message of messages.toReversed()) {
    for (const block of blocksOf(message).toReversed()) {
      if (block.type === "tool_result") {
        if (task.calls.length > 0) results++;
        if (task.calls.length > 0 && task.seen.length < SEEN_CHARS)
          task.seen += `${ends(textOf(block), SEEN_BLOCK_CHARS)}\n`;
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
        if (task.said.length < SAID_CHARS) task.said += `${ends(textOf(block), SAID_BLOCK_CHARS)}\n`;
      } else if (task.request.length < BARE_REQUEST_CHARS && !HOST_NOTICE.test(textOf(block))) {
        task.request += `${ends(textOf(block), REQUEST_CHARS)}\n`;
      }
    }
  }
  return task;
}

/** A long prompt is often pasted material with the question before or after it. */
export function ends(text: string, maxChars: number): string {
  return text.length <= maxChars ? text : `${text.slice(0, maxChars / 2)}\n${text.slice(-maxChars / 2)}`;
}
