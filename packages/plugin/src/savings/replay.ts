import type { Message } from "@lane-stack/compaction";
import { costOf } from "./prices.js";
import { type ModelRequest, type RealCompaction, type Thread, totalOf, type Usage } from "./transcript.js";

/** The conversation as it would have gone the other way: with the mod if it ran without, and the reverse. */
export interface Counterpart {
  /** Takes a message in, and says by how many tokens its own copy is larger. */
  add(message: Message): number;
  /** Says what size it compacts to before a request, if it does. */
  compact(moment: Moment): Promise<{ tokens: number; isSummary: boolean } | undefined>;
}

export interface Moment {
  tokens: number;
  /** The system prompt and tools, which no compaction removes: the size of the first request. */
  baseTokens: number;
  window: number;
  isCacheCold: boolean;
  /** A prompt has come since the last request. */
  isNewTurn: boolean;
  /** The recorded conversation was compacted since the last request. */
  compaction?: RealCompaction;
}

export interface Side extends Usage {
  usd: number;
}

export interface ReplayedRequest {
  request: ModelRequest;
  recorded: Side;
  other: Side;
}

const CACHE_MS = { short: 300_000, long: 3_600_000 };
const WINDOWS = { small: 200_000, large: 1_000_000 };

/**
 * Walks a thread's requests. The recorded side is what the API reported. The other side grows as the recorded one
 * did, give or take what was trimmed, and loses its cache when the recorded one did and whenever it compacts.
 */
export async function replay({ events }: Thread, counterpart: Counterpart): Promise<ReplayedRequest[]> {
  const requests = events.flatMap((event) => (event.kind === "request" ? event.request : []));
  const isLarge = requests.some((request) => totalOf(request) > WINDOWS.small || /[a-z]-5\b/.test(request.model));
  const window = isLarge ? WINDOWS.large : WINDOWS.small;
  const cacheMs = requests.some(({ isLongCache }) => isLongCache) ? CACHE_MS.long : CACHE_MS.short;
  const baseTokens = requests[0] ? totalOf(requests[0]) : 0;
  const replayed: ReplayedRequest[] = [];
  let extraTokens = 0;
  let isNewTurn = false;
  let compaction: RealCompaction | undefined;

  for (const event of events) {
    if (event.kind === "compaction") compaction = event;
    else if (event.kind === "message") {
      // A compaction writes the messages that it kept once more.
      if (!compaction) extraTokens += counterpart.add(event.message);
      isNewTurn ||= isPrompt(event.message);
    } else {
      const { request } = event;
      const last = replayed.at(-1);
      if (last) {
        const isCacheCold = request.atMs - last.request.atMs > cacheMs;
        const tokens = compaction ? totalOf(last.other) : grown(last, request, extraTokens);
        const moment = { tokens, baseTokens, window, isCacheCold, isNewTurn, compaction };
        replayed.push(sidesOf(request, last, moment, await counterpart.compact(moment)));
      } else replayed.push({ request, recorded: sideOf(request, request), other: sideOf(request, request) });
      [extraTokens, isNewTurn, compaction] = [0, false, undefined];
    }
  }
  return replayed;
}

/** A context that shrank by itself was rewound, or lost its old thinking: both sides shrink in proportion. */
function grown({ recorded, other }: ReplayedRequest, request: ModelRequest, extraTokens: number): number {
  const growth = totalOf(request) - totalOf(recorded);
  if (growth < 0) return (totalOf(other) * totalOf(request)) / totalOf(recorded);
  return totalOf(other) + Math.max(0, growth + extraTokens);
}

function sidesOf(
  request: ModelRequest,
  last: ReplayedRequest,
  { tokens, baseTokens, isCacheCold, compaction }: Moment,
  compacted?: { tokens: number; isSummary: boolean },
): ReplayedRequest {
  const wholeCache = isCacheCold || request.read + request.written === 0 ? 0 : 1;
  const readBase = Math.min(request.read, baseTokens);
  // Of what came after the base, the other side finds the same share in the cache as the recorded one did.
  const lastRest = Math.max(1, totalOf(last.recorded) - baseTokens);
  const missed = compaction ? 1 - wholeCache : Math.max(0, 1 - (request.read - readBase) / lastRest);
  const difference = totalOf(last.other) - totalOf(last.recorded);
  const kept = compaction ? totalOf(last.other) * wholeCache : request.read + difference * (1 - missed);

  const recorded = sideOf(request, request);
  const other = sideOf(usageAt(compacted?.tokens ?? tokens, compacted ? readBase : kept, request), request);
  // A summary is a request of its own, which no transcript records.
  const summaryCost = (side: Side): number =>
    costOf(usageAt(totalOf(side), totalOf(side) * wholeCache, request), request);
  if (compaction?.isSummary) recorded.usd += summaryCost(last.recorded);
  if (compacted?.isSummary) other.usd += summaryCost(last.other);
  return { request, recorded, other };
}

/** What is not read from the cache is written to it, or not, as it was in the recorded request. */
function usageAt(tokens: number, cached: number, request: ModelRequest): Usage {
  const read = Math.round(Math.max(0, Math.min(cached, tokens)));
  const rest = Math.round(tokens) - read;
  const uncached = request.read + request.written === 0 ? rest : Math.min(rest, request.uncached);
  return { uncached, written: rest - uncached, read };
}

function sideOf(usage: Usage, request: ModelRequest): Side {
  const { uncached, written, read } = usage;
  return { uncached, written, read, usd: costOf(usage, request) };
}

function isPrompt({ role, content }: Message): boolean {
  return role === "user" && (typeof content === "string" || content.every(({ type }) => type !== "tool_result"));
}
