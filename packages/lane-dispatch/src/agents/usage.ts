import { countOf, fieldsOf } from "./fields.js";

/** Tokens, each counted once: `input` leaves out what was read from or written to the cache. */
export interface Usage {
  input: number;
  cacheRead: number;
  cacheWrite: number;
  output: number;
}

export const NO_USAGE: Usage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0 };

export function combineUsage(a: Usage, b: Usage, combine: (a: number, b: number) => number): Usage {
  return {
    input: combine(a.input, b.input),
    cacheRead: combine(a.cacheRead, b.cacheRead),
    cacheWrite: combine(a.cacheWrite, b.cacheWrite),
    output: combine(a.output, b.output),
  };
}

export function addUsage(a: Usage | undefined, b: Usage): Usage {
  return combineUsage(a ?? NO_USAGE, b, (x, y) => x + y);
}

/** Usage in the shape of Anthropic's Messages API, which several agents borrow. */
export function messagesUsage(value: unknown): Usage {
  const usage = fieldsOf(value);
  return {
    input: countOf(usage.input_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
    output: countOf(usage.output_tokens),
  };
}

/** Usage from those who count cached tokens as part of the input. */
export function inclusiveUsage(input: unknown, cached: unknown, output: unknown): Usage {
  const cacheRead = countOf(cached);
  return { input: Math.max(0, countOf(input) - cacheRead), cacheRead, cacheWrite: 0, output: countOf(output) };
}
