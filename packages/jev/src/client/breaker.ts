import type { JevFailure } from "./failures.js";

const FAILURES_BEFORE_PAUSE = 3;
const PAUSE_MS = 5 * 60_000;

/** Remembers failures, so that a service which is down costs its callers no more waiting. */
export interface Breaker {
  /** Why nothing should be sent now, if that is so. */
  pause(): JevFailure | undefined;
  record(failure: JevFailure | undefined): void;
}

/** Pauses for five minutes after three failures in a row, and for good once the key is refused. */
export function createBreaker(now: () => number = Date.now): Breaker {
  let failures = 0;
  let pausedUntil = 0;
  let cause = "";
  return {
    pause: () => (now() < pausedUntil ? { kind: "paused", message: `Not asking Jev for now. ${cause}` } : undefined),
    record(failure) {
      failures = failure ? failures + 1 : 0;
      if (!failure || pausedUntil === Infinity) return;
      cause = failure.message;
      if (failure.kind === "unauthorized") pausedUntil = Infinity;
      else if (failures >= FAILURES_BEFORE_PAUSE) pausedUntil = now() + PAUSE_MS;
    },
  };
}
