// A plan that bills extra usage is left alone shortly before an allowance ends. Nothing here reads a clock or a file.
import type { Failure } from "../agents/failure.js";
import { type Allowance, MOST_PERCENT, type PlanUsage } from "../agents/plans.js";
import { LONGEST_WAIT_MS } from "../agents/refill-time.js";

const NEAR_PERCENT = 80;
const ASK_EVERY_MS = { near: 15_000, billing: 60_000, other: 300_000 };
const LONGEST_SILENCE_MS = 300_000;
const MOST_REFUSALS = 4;
const SILENT =
  "The plan could bill extra usage, and no longer reports its usage, so it waits until it does. " +
  "To go on unwatched, switch extra usage off with its maker and run `lane capacity --reset`.";

/** What a maker has said of one plan. Times are in epoch milliseconds. */
export interface PlanReading {
  askedAt: number;
  /** The token was turned away. Only a Lane can renew it, so that is no silence. */
  needsToken?: boolean;
  /** How often that same token was turned away although a Lane had started or worked with it. */
  refusals?: number;
  /** Its last answer, which is older than `askedAt` if it has been silent since. */
  answer?: PlanUsage & { at: number };
}

/** Why the model must not be called now, if it must not. */
export function findOverage(reading: PlanReading, model: string, now: number): Failure | undefined {
  const { askedAt, answer } = reading;
  const full = listBilled(answer, model, now).filter(({ usedPercent }) => usedPercent >= MOST_PERCENT);
  if (full.length > 0) {
    const used = `The plan is ${Math.round(Math.max(...full.map(({ usedPercent }) => usedPercent)))}% used`;
    const resetsAt = Math.max(...full.map((allowance) => allowance.resetsAt ?? 0));
    const refillsAt = resetsAt > 0 && resetsAt - now <= LONGEST_WAIT_MS ? new Date(resetsAt).toISOString() : undefined;
    return { kind: "exhausted", message: `${used}, and further calls could be billed as extra usage.`, refillsAt };
  }
  // With nobody counting, a night's work can spend a whole allowance, even one that has just been refilled.
  if (!answer?.billsExtra || awaitsToken(reading) || askedAt - answer.at < LONGEST_SILENCE_MS) return undefined;
  return { kind: "exhausted", message: SILENT };
}

/** Nothing is known of the plan, so nothing can hold it back. */
export function hasNeverAnswered(reading: PlanReading): boolean {
  return !reading.answer && !awaitsToken(reading);
}

/** How long after a question the next one is due. */
export function askingIntervalMs({ askedAt, answer }: PlanReading, model: string, now: number): number {
  if (answer?.at !== askedAt) return ASK_EVERY_MS.billing;
  if (isNear(listBilled(answer, model, now))) return ASK_EVERY_MS.near;
  return answer.billsExtra ? ASK_EVERY_MS.billing : ASK_EVERY_MS.other;
}

/** The model's allowances that have not been refilled since, and whose end would cost money. */
function listBilled(answer: PlanUsage | undefined, model: string, now: number): Allowance[] {
  return (answer?.billsExtra ? answer.allowances : []).filter(
    (allowance) => (allowance.resetsAt ?? Infinity) > now && model.toLowerCase().includes(allowance.model ?? ""),
  );
}

/** A token that Lanes use without renewing it has not run out, so the fault is the usage service's. */
function awaitsToken({ needsToken = false, refusals = 0 }: PlanReading): boolean {
  return needsToken && refusals <= MOST_REFUSALS;
}

function isNear(allowances: readonly Allowance[]): boolean {
  return allowances.some(({ usedPercent }) => usedPercent >= NEAR_PERCENT);
}
