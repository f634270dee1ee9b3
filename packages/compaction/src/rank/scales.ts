/** An age beyond this counts as never. */
const OLDEST_CALLS = 400;

const LOGS = Float32Array.from({ length: OLDEST_CALLS + 1 }, (_, count) => Math.log1p(count) / 3);

/** A count on a scale that the networks take: 0 for none, about 1 for twenty. */
export function log(count: number): number {
  return count <= OLDEST_CALLS ? LOGS[count]! : Math.log1p(count) / 3;
}

/** 1 for what just happened, falling to 0. */
export function fresh(ageCalls: number): number {
  return ageCalls < OLDEST_CALLS ? 1 - LOGS[ageCalls]! / LOGS[OLDEST_CALLS]! : 0;
}
