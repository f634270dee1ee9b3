import { estimateTokens } from "../text/tokens.js";
import type { Question } from "./questions.js";

export const JEV_LIMITS = {
  /** The state with the longest question. */
  stateTokens: 32_000,
  /** The state with all the questions of one request. */
  requestTokens: 64_000,
  /** TypeSafe states no cap, but some servers of the same format do. */
  questions: 128,
} as const;

export type Batch = Array<[name: string, question: Question]>;

/** Groups questions into as few requests as the limits allow, or gives nothing if one cannot fit even alone. */
export function planBatches(state: unknown, questions: Batch): Batch[] | undefined {
  const stateTokens = estimateTokens(JSON.stringify(state));
  const batches: Batch[] = [];
  let batch: Batch = [];
  let room = 0;
  for (const entry of questions) {
    const tokens = estimateTokens(JSON.stringify(entry));
    if (stateTokens + tokens > JEV_LIMITS.stateTokens) return undefined;
    if (tokens > room || batch.length === JEV_LIMITS.questions) {
      batches.push((batch = []));
      room = JEV_LIMITS.requestTokens - stateTokens;
    }
    batch.push(entry);
    room -= tokens;
  }
  return batches;
}
