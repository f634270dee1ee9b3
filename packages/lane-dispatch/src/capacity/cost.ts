import type { MeteredUsage } from "../agents/usage.js";

/** USD per million tokens. */
export interface Price {
  in: number;
  out: number;
  cached?: number;
  cache_write?: number;
}

/** What Anthropic and OpenAI charge for a cache write, as a multiple of the input's price. */
const CACHE_WRITE_FACTOR = 1.25;
/** What Anthropic charges for one that is kept for an hour. */
const LONG_CACHE_WRITE_FACTOR = 2;
/** A reply that had to be cut shorter than this would not be worth its call. */
export const SHORTEST_REPLY_TOKENS = 1000;
const BYTES_PER_TOKEN = 4;

/** A price of zero is how LiteLLM shows a model that it has no price for. */
export function isPriced(price: Price | undefined): price is Price {
  return price !== undefined && price.in > 0 && price.out > 0;
}

export function computeCost(usage: MeteredUsage, price: Price): number {
  const { input, cacheRead, cacheWrite, longCacheWrite = 0, output } = usage;
  const writes =
    Math.max(0, cacheWrite - longCacheWrite) * writePrice(price, false) + longCacheWrite * writePrice(price, true);
  const perMillion = input * price.in + writes + cacheRead * (price.cached ?? price.in) + output * price.out;
  return Math.round(perMillion * 1000) / 1e9;
}

/** The cost of input when none of it is found in the cache, and all of it is written there. */
export function worstInputCost(tokens: number, price: Price, isCachedLong = false): number {
  return (tokens * Math.max(price.in, price.cached ?? 0, writePrice(price, isCachedLong))) / 1e6;
}

/** What a job's first call needs, from an estimate of its input. The relay will reserve a token for each byte. */
export function firstCallCost(estimatedTokens: number, price: Price, unlimitedTokens: number): number {
  const outputTokens = SHORTEST_REPLY_TOKENS + unlimitedTokens;
  return worstInputCost(estimatedTokens * BYTES_PER_TOKEN, price) + (outputTokens * price.out) / 1e6;
}

/** The billed output that no limit in a request holds. Only the window ends Grok's thinking, whoever serves it. */
export function countUnlimitedTokens(model: string, contextTokens: number): number {
  return /grok(?!.*non-reasoning)/i.test(model) ? contextTokens : 0;
}

function writePrice(price: Price, isLong: boolean): number {
  const usual = price.cache_write ?? price.in * CACHE_WRITE_FACTOR;
  return isLong ? Math.max(usual, price.in * LONG_CACHE_WRITE_FACTOR) : usual;
}

/** Cents, or more digits for a sum that would round to nothing. */
export function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}
