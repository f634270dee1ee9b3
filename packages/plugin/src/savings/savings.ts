import { basename } from "node:path";
import type { LoggedDecision } from "../mod/shared/decisions.js";
import { type Actual, actualOf, changedContext } from "./actual.js";
import { withMod, withoutMod } from "./counterparts.js";
import { hasPrice } from "./prices.js";
import { replay, type Side } from "./replay.js";
import { readTranscript, totalOf } from "./transcript.js";

export interface Figures {
  requests: number;
  without: Side;
  with: Side;
}

/** One session, with its subagents. */
export interface Conversation extends Figures {
  session: string;
  project: string;
  startedAt: string;
  /** The side that the API reported. The other is estimated. */
  recorded: "with" | "without";
  /** The size of the main context at each request. */
  points: Array<{ atMs: number; without: number; with: number }>;
}

export interface Savings {
  /** The most costly first. */
  conversations: Conversation[];
  total: Figures;
  actual: Actual;
  unreadableLines: number;
  unpricedModels: string[];
}

const PROGRESS_EVERY_FILES = 50;

/** Replays transcripts one at a time. A request that a resumed or forked session copied is counted once. */
export async function measureSavings(
  files: readonly string[],
  decisions: readonly LoggedDecision[],
  progress: (line: string) => void,
): Promise<Savings> {
  const logs = new Map<string, LoggedDecision[]>();
  for (const decision of decisions) {
    if (!logs.has(decision.session)) logs.set(decision.session, []);
    logs.get(decision.session)?.push(decision);
  }
  const conversations = new Map<string, Conversation>();
  const total = noFigures();
  const counted = new Set<string>();
  const models = new Set<string>();
  let unreadableLines = 0;

  for (const [index, file] of files.entries()) {
    if (index > 0 && index % PROGRESS_EVERY_FILES === 0) progress(`Replayed ${index} of ${files.length} transcripts`);
    const transcript = await readTranscript(file);
    unreadableLines += transcript.unreadableLines;
    for (const thread of transcript.threads) {
      const session = thread.session || basename(file);
      const log = logs.get(session) ?? [];
      const hadMod = log.some(changedContext);
      for (const { request, recorded, other } of await replay(
        thread,
        hadMod ? withoutMod(log) : withMod(thread.isSubagent),
      )) {
        if (counted.has(request.id)) continue;
        counted.add(request.id);
        models.add(request.model);
        const conversation = conversations.get(session) ?? {
          session,
          project: thread.project.split(/[\\/]/).at(-1) ?? "",
          startedAt: new Date(request.atMs).toISOString(),
          recorded: hadMod ? "with" : "without",
          ...noFigures(),
          points: [],
        };
        conversations.set(session, conversation);
        const sides = hadMod ? { without: other, with: recorded } : { without: recorded, with: other };
        for (const figures of [conversation, total]) addRequest(figures, sides);
        const point = { atMs: request.atMs, without: totalOf(sides.without), with: totalOf(sides.with) };
        if (!thread.isSubagent) conversation.points.push(point);
      }
    }
  }
  return {
    conversations: [...conversations.values()].sort((a, b) => b.without.usd - a.without.usd),
    total,
    actual: actualOf(decisions.filter(({ session }) => conversations.has(session))),
    unreadableLines,
    unpricedModels: [...models].filter((model) => !hasPrice(model)),
  };
}

function noFigures(): Figures {
  const none = (): Side => ({ uncached: 0, written: 0, read: 0, usd: 0 });
  return { requests: 0, without: none(), with: none() };
}

function addRequest(figures: Figures, sides: Pick<Figures, "with" | "without">): void {
  figures.requests++;
  for (const side of ["without", "with"] as const) {
    for (const field of ["uncached", "written", "read", "usd"] as const) figures[side][field] += sides[side][field];
  }
}
