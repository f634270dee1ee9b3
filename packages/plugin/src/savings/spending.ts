import type { ContentKind, Mix } from "./contents.js";
import { inputCost } from "./prices.js";
import { inputTokens, type ModelRequest, type InputTokens } from "./transcript.js";

/** Why text that was cached had to be written to the cache again. */
type CacheLoss = "idleCache" | "lostCache" | "compactions";
export type Expense = ContentKind | CacheLoss | "prefix" | "recalls" | "output";
/** USD. No dollar is in two entries. */
export type Spending = Partial<Record<Expense, number>>;

export interface RequestContext {
  baseTokens: number;
  /** The size of the request before this one. Absent for the first. */
  lastTokens?: number;
  isCacheCold: boolean;
  isCompacted: boolean;
  contents: { held: Mix; fresh: Mix };
}

/**
 * Says what one request's input was paid for. Everything in the context pays the price of a cache read. What the
 * request cost beyond that was paid either for new text, or for old text that the cache had lost.
 */
export function splitCost(usage: InputTokens, request: ModelRequest, context: RequestContext): Spending {
  const { baseTokens, lastTokens, isCacheCold, isCompacted, contents } = context;
  const usd = inputCost(usage, request);
  const tokens = inputTokens(usage);
  if (lastTokens === undefined || tokens === 0) return { prefix: usd };

  const carried = inputCost({ uncached: 0, written: 0, read: tokens }, request);
  const prefix = carried * Math.min(1, baseTokens / tokens);
  const unread = tokens - usage.read;
  const lost = isCompacted ? unread : Math.max(0, Math.min(lastTokens, tokens) - usage.read);
  const rewritten = unread === 0 ? 0 : ((usd - carried) * lost) / unread;

  const warmLoss = isCompacted ? "compactions" : "lostCache";
  const spending: Spending = { prefix, [isCacheCold ? "idleCache" : warmLoss]: rewritten };
  shareOut(spending, carried - prefix, contents.held);
  shareOut(spending, usd - carried - rewritten, contents.fresh);
  return spending;
}

export function addSpending(total: Spending, more: Spending): void {
  for (const expense of Object.keys(more) as Expense[]) total[expense] = (total[expense] ?? 0) + (more[expense] ?? 0);
}

function shareOut(spending: Spending, usd: number, mix: Mix): void {
  const chars = Object.values(mix).reduce((sum, part) => sum + part, 0);
  if (chars === 0) return addSpending(spending, { talk: usd });
  for (const kind of Object.keys(mix) as ContentKind[])
    spending[kind] = (spending[kind] ?? 0) + (usd * mix[kind]!) / chars;
}
