import { writeFileSync } from "node:fs";
import { debugLog, homePath, InputError, readCache, sendRequest, sha256, writeState } from "@lane-stack/host";
import * as z from "zod/mini";
import type { Failure } from "../agents/failure.js";
import { parseFields } from "../agents/fields.js";
import type { PlanQuery, PlanUsage, WatchedPlan } from "../agents/plans.js";
import { askingIntervalMs, findOverage, hasNeverAnswered } from "../capacity/overage.js";
import { onEachTick } from "./ticks.js";

const VERSION = 1;
const TIMEOUT_MS = 5000;

const allowance = z.object({
  usedPercent: z.number(),
  resetsAt: z.optional(z.number()),
  model: z.optional(z.string()),
});
const readingSchema = z.object({
  askedAt: z.number(),
  /** The digest of the token that asked. */
  asker: z.string(),
  needsToken: z.optional(z.boolean()),
  refusals: z.optional(z.number()),
  answer: z.optional(z.object({ at: z.number(), billsExtra: z.boolean(), allowances: z.array(allowance) })),
});
type Reading = z.output<typeof readingSchema>;

/** It has no `usage` after an error, or if it names no allowance. */
interface Reply {
  usage?: PlanUsage;
  needsToken?: boolean;
}

interface Watcher {
  model: string;
  env: NodeJS.ProcessEnv;
  stop(this: void, failure: Failure): void;
  /** Called for one Lane only, if the maker has never answered. */
  onUnwatched(this: void): void;
}

export interface PlanWatch {
  /** The model has answered the Lane, so its token works. */
  noteReply(): void;
  end(): void;
}

/** The questions under way, by their reading's file, so that Lanes that start together share one. */
const asking = new Map<string, Promise<Reading>>();

/**
 * Resolves with why a Lane must not start on the plan. Otherwise it keeps asking until `end` is called, and calls `stop`
 * once going on would be billed. All processes share the last answer, so a start waits only after a pause in the work.
 */
export async function watchPlan(
  plan: WatchedPlan,
  { model, env, stop, onUnwatched }: Watcher,
): Promise<Failure | PlanWatch | undefined> {
  const origin = readOrigin(env);
  const first = plan.query();
  if (!first || origin === "") return undefined;
  const path = homePath(env, "capacity", "plans", `${sha256(plan.id + first.url).slice(0, 16)}.json`);
  const isFresh = (known: Reading | undefined, query: PlanQuery, intervals: number): known is Reading => {
    if (!known || known.askedAt > Date.now()) return false;
    // A token that had run out got no answer, and its agent has renewed it since.
    if (known.answer?.at !== known.askedAt && known.asker !== sha256(query.token)) return false;
    return Date.now() - known.askedAt < intervals * askingIntervalMs(known, model, Date.now());
  };
  // A Lane that starts is about to use the token.
  let isTokenInUse = true;
  const refresh = async (query: PlanQuery, intervals: number): Promise<Reading> => {
    const known = readStored(path);
    const refusals = (known?.asker === sha256(query.token) ? (known.refusals ?? 0) : 0) + Number(isTokenInUse);
    if (isFresh(known, query, intervals)) return known;
    const asked =
      asking.get(path) ?? ask(query, origin, env).then((reply) => store(path, query, known, reply, refusals));
    asking.set(path, asked);
    const renewed = await asked.finally(() => asking.delete(path));
    isTokenInUse = false;
    if (hasNeverAnswered(renewed) && isFirstToCreate(`${path}.told`)) onUnwatched();
    return renewed;
  };

  // Twice the interval, so that running Lanes renew the answer before a new Lane would have to wait for one.
  let reading = await refresh(first, 2);
  const overage = findOverage(reading, model, Date.now());
  if (overage) return overage;
  const check = async (): Promise<void> => {
    const query = plan.query();
    if (!query || isFresh(reading, query, 1)) return;
    reading = await refresh(query, 1);
    const failure = findOverage(reading, model, Date.now());
    if (failure) stop(failure);
  };
  const logFault = (error: unknown): void => debugLog("plan not checked", { error: String(error) });
  const noteReply = (): void => {
    isTokenInUse = true;
  };
  return { noteReply, end: onEachTick(() => void check().catch(logFault)) };
}

async function ask(query: PlanQuery, origin: string | undefined, env: NodeJS.ProcessEnv): Promise<Reply> {
  const url = origin ? query.url.replace(/^https:\/\/[^/]+/, origin) : query.url;
  const headers = {
    ...query.headers,
    authorization: `Bearer ${query.token}`,
    accept: "application/json",
    "user-agent": "lane-stack",
  };
  try {
    const reply = await sendRequest(url, { method: "GET", headers, signal: AbortSignal.timeout(TIMEOUT_MS) }, env);
    const usage = query.read(parseFields(await reply.body.text()) ?? {});
    debugLog("plan asked", { url, status: reply.statusCode, ...usage });
    const isAnswer = reply.statusCode === 200 && usage.allowances.length > 0;
    return isAnswer ? { usage } : { needsToken: reply.statusCode === 401 };
  } catch (error) {
    debugLog("plan not reached", { url, error: (error as NodeJS.ErrnoException).code });
    return {};
  }
}

function readStored(path: string): Reading | undefined {
  try {
    return readCache(path, VERSION, readingSchema);
  } catch (error) {
    debugLog("plan's usage not read", { error: String(error) });
    return undefined;
  }
}

function store(
  path: string,
  { token }: PlanQuery,
  known: Reading | undefined,
  { usage, needsToken }: Reply,
  refusals: number,
): Reading {
  const askedAt = Date.now();
  const reading = {
    askedAt,
    asker: sha256(token),
    needsToken,
    refusals: needsToken ? refusals : undefined,
    answer: usage ? { ...usage, at: askedAt } : known?.answer,
  };
  try {
    writeState(path, VERSION, reading, { durable: false });
  } catch (error) {
    debugLog("plan's usage not stored", { error: String(error) });
  }
  return reading;
}

/** Also true if the file cannot be made, since a repeated warning is better than none. */
function isFirstToCreate(path: string): boolean {
  try {
    writeFileSync(path, "", { flag: "wx" });
    return true;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== "EEXIST";
  }
}

/** A login goes only to its maker, so a stand-in for that must be on this machine. */
function readOrigin({ LANE_USAGE_URL: origin }: NodeJS.ProcessEnv): string | undefined {
  if (!origin || /^http:\/\/127\.0\.0\.1:\d+$/.test(origin)) return origin;
  throw new InputError(`LANE_USAGE_URL is ${origin}. Give http://127.0.0.1:<port>, or nothing to ask no plan's usage.`);
}
