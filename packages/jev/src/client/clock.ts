export interface Clock {
  now(this: void): number;
  after(this: void, ms: number, run: () => void): { cancel(): void };
}

// Declared here because a sandbox that passes its own clock need not have them.
declare function setTimeout(run: () => void, ms: number): unknown;
declare function clearTimeout(timer: unknown): void;

export const systemClock: Clock = {
  now: () => Date.now(),
  after(ms, run) {
    const timer = setTimeout(run, ms);
    return { cancel: () => clearTimeout(timer) };
  },
};

/** The result of `work`, or nothing if it takes longer than `ms`. */
export async function within<Value>(
  clock: Pick<Clock, "after">,
  ms: number,
  work: Promise<Value>,
): Promise<Value | undefined> {
  let timer: { cancel(): void } | undefined;
  const expiry = new Promise<undefined>((resolve) => (timer = clock.after(Math.max(1, ms), () => resolve(undefined))));
  try {
    return await Promise.race([work, expiry]);
  } finally {
    timer?.cancel();
  }
}
