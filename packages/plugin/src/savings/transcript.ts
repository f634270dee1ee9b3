import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { constants, createGunzip } from "node:zlib";
import { InputError } from "@lane-stack/host";
import { contentBlocks, type Message } from "@lane-stack/jev";
import * as z from "zod";

/** The input side of one model request, in tokens. */
export interface InputTokens {
  uncached: number;
  written: number;
  read: number;
}

export interface ModelRequest extends InputTokens {
  id: string;
  atMs: number;
  model: string;
  /** The cache was written for an hour, not for five minutes. */
  isLongCache: boolean;
  /** The tokens of its reply, and the tools that the reply calls. */
  output: number;
  calls: string[];
}

export interface RealCompaction {
  kind: "compaction";
  atMs: number;
  isManual: boolean;
  /** The model wrote a summary. */
  isSummary: boolean;
}

export type ThreadEvent =
  { kind: "request"; request: ModelRequest } | { kind: "message"; message: Message } | RealCompaction;

/** One context window's history: a session's main conversation, or a subagent's. */
export interface Thread {
  session: string;
  project: string;
  isSubagent: boolean;
  events: ThreadEvent[];
}

const tokens = z.number().nonnegative().nullish();
const row = z.object({
  type: z.string(),
  subtype: z.string().nullish(),
  uuid: z.string().nullish(),
  parentUuid: z.string().nullish(),
  sessionId: z.string().nullish(),
  agentId: z.string().nullish(),
  cwd: z.string().nullish(),
  timestamp: z.string().nullish(),
  isSidechain: z.boolean().nullish(),
  isCompactSummary: z.boolean().nullish(),
  compactMetadata: z.object({ trigger: z.string().nullish() }).nullish(),
});
const block = z.looseObject({
  type: z.string(),
  text: z.string().optional(),
  name: z.string().optional(),
  thinking: z.string().optional(),
  content: z.union([z.string(), z.array(z.looseObject({ type: z.string() })), z.looseObject({})]).nullish(),
});
const messageSchema = z.object({
  id: z.string().nullish(),
  model: z.string().nullish(),
  content: z.union([z.string(), z.array(block)]),
  usage: z
    .object({
      input_tokens: tokens,
      output_tokens: tokens,
      cache_creation_input_tokens: tokens,
      cache_read_input_tokens: tokens,
      cache_creation: z.object({ ephemeral_1h_input_tokens: tokens }).nullish(),
    })
    .nullish(),
});

/** Reads a transcript of any Claude Code since 1.0. A torn last line is not counted among the unreadable ones. */
export async function readTranscript(path: string): Promise<{ threads: Thread[]; unreadableLines: number }> {
  const threads = new Map<string, Thread>();
  // Version 1 keeps subagents in the session's own file, told apart only by their chains of parents.
  const threadOfRow = new Map<string, string>();
  const seenRequests = new Map<string, ModelRequest>();
  let unreadableLines = 0;
  let isLastTorn = false;

  await readLines(path, (line) => {
    const entry = parseLine(line);
    if ((isLastTorn = !entry)) unreadableLines++;
    if (!entry?.uuid || threadOfRow.has(entry.uuid)) return;
    const key = entry.isSidechain ? (entry.agentId ?? threadOfRow.get(entry.parentUuid ?? "") ?? entry.uuid) : "main";
    threadOfRow.set(entry.uuid, key);
    const thread = threads.get(key) ?? {
      session: "",
      project: entry.cwd ?? "",
      isSubagent: key !== "main",
      events: [],
    };
    threads.set(key, thread);
    thread.session = entry.sessionId ?? thread.session;
    thread.events.push(...toEvents(entry, thread, seenRequests));
  });
  return { threads: [...threads.values()], unreadableLines: unreadableLines - Number(isLastTorn) };
}

export function inputTokens({ uncached, written, read }: InputTokens): number {
  return uncached + written + read;
}

type Entry = z.infer<typeof row> & { message?: z.infer<typeof messageSchema> };

function toEvents(entry: Entry, { events }: Thread, seenRequests: Map<string, ModelRequest>): ThreadEvent[] {
  const atMs = Date.parse(entry.timestamp ?? "") || 0;
  // Version 1 marks a compaction by its summary alone.
  if (entry.subtype === "compact_boundary" || entry.isCompactSummary) {
    const last = events.at(-1);
    const isManual = last?.kind === "compaction" ? last.isManual : entry.compactMetadata?.trigger === "manual";
    return [{ kind: "compaction", atMs, isManual, isSummary: Boolean(entry.isCompactSummary) }];
  }
  if (!entry.message) return [];
  const { content, usage, model, id } = entry.message;
  const message = { kind: "message" as const, message: { role: entry.type, content } };
  const request: ModelRequest = {
    id: id ?? entry.uuid ?? "",
    atMs,
    model: model ?? "",
    uncached: usage?.input_tokens ?? 0,
    written: usage?.cache_creation_input_tokens ?? 0,
    read: usage?.cache_read_input_tokens ?? 0,
    isLongCache: Boolean(usage?.cache_creation?.ephemeral_1h_input_tokens),
    output: usage?.output_tokens ?? 0,
    calls: contentBlocks(message.message).flatMap(({ type, name = "" }) => (type === "tool_use" ? name : [])),
  };
  // Each block of a response has a row of its own, and each row repeats the usage.
  const seen = seenRequests.get(request.id);
  if (seen) {
    seen.output = Math.max(seen.output, request.output);
    seen.calls.push(...request.calls);
  }
  if (seen || inputTokens(request) === 0) return [message];
  seenRequests.set(request.id, request);
  return [{ kind: "request", request }, message];
}

function parseLine(line: string): Entry | undefined {
  try {
    const json = JSON.parse(line) as { message?: unknown };
    const entry: Entry = row.parse(json);
    if (entry.type === "user" || entry.type === "assistant") entry.message = messageSchema.parse(json.message);
    return entry;
  } catch {
    return undefined;
  }
}

/** Passes on each line that is not blank. `readline` would take a turn of the event loop for every one. */
async function readLines(path: string, onLine: (line: string) => void): Promise<void> {
  const file = createReadStream(path, { highWaterMark: 1 << 20 });
  const input = /\.gz$/i.test(path)
    ? pipeline(file, createGunzip({ finishFlush: constants.Z_SYNC_FLUSH }), () => {})
    : file;
  const pass = (line: string): void => {
    for (const part of line.split("\r")) if (part.trim()) onLine(part.trim());
  };
  let unfinished = "";
  try {
    for await (const chunk of input.setEncoding("utf8") as AsyncIterable<string>) {
      const lines = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop()!;
      lines.forEach(pass);
    }
  } catch (cause) {
    throw new InputError(`Cannot read ${path}: ${(cause as Error).message}. Move it away, or name the others.`);
  }
  pass(unfinished);
}
