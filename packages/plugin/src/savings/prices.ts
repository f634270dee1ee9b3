import type { ModelRequest, InputTokens } from "./transcript.js";

/** Anthropic's list prices: USD for a million input tokens, and the share of that which a cache read costs. */
const PRICES: ReadonlyArray<[model: RegExp, usd: number, readShare: number]> = [
  [/(?:fable|mythos)-5-[1-9]\b/, 10, 0.025],
  [/fable|mythos/, 10, 0.1],
  [/opus-5-[5-9]\b/, 4, 0.05],
  [/opus-4(?:-[01])?(?:$|[-@]\d{8})|3-opus/, 15, 0.1],
  [/opus/, 5, 0.1],
  [/sonnet-5-[5-9]\b/, 2, 0.05],
  [/sonnet-5/, 2, 0.1],
  [/sonnet/, 3, 0.1],
  [/haiku-5/, 0.1, 0.1],
  [/3-5-haiku/, 0.8, 0.1],
  [/haiku/, 1, 0.1],
];
const WRITE_SHARE = { short: 1.25, long: 2 };
/** Every model in the list asks this many times its input price for output. */
const OUTPUT_SHARE = 5;

type Price = { model: string; usd: number; readShare: number };
/** Each request is priced several times, and most name the model of the one before. */
let lastFound: Price | undefined;

/** What the input of a request costs in USD. A model that the list does not know costs nothing. */
export function inputCost({ uncached, written, read }: InputTokens, { model, isLongCache }: ModelRequest): number {
  const { usd, readShare } = findPrice(model);
  return (usd * (uncached + written * WRITE_SHARE[isLongCache ? "long" : "short"] + read * readShare)) / 1e6;
}

export function outputCost({ model, output }: ModelRequest): number {
  return (findPrice(model).usd * OUTPUT_SHARE * output) / 1e6;
}

export function hasPrice(model: string): boolean {
  return findPrice(model).usd > 0;
}

function findPrice(model: string): Price {
  if (lastFound?.model !== model) {
    const [, usd = 0, readShare = 0] = PRICES.find(([pattern]) => pattern.test(model)) ?? [];
    lastFound = { model, usd, readShare };
  }
  return lastFound;
}
