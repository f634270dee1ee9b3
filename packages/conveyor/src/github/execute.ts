import type { Order, Remote } from "@lane-stack/gate/github";
import type { UserConfig } from "@lane-stack/lane-dispatch";
import type { Brief } from "./brief.js";
import { DELIVERY_MS } from "./claims.js";
import { NOTHING_USED, type Outcome } from "./outcome.js";
import { reviewLane } from "./review-lane.js";
import { writeLane } from "./write-lane.js";

export interface Job {
  /** Only read from. */
  remote: Remote;
  order: Order;
  brief: Brief;
  config: UserConfig;
  signal: AbortSignal;
  say(this: void, line: string): void;
}

/** Does what the order says, on this machine. It writes nothing to GitHub, and never rejects. */
export async function execute(job: Job): Promise<Outcome> {
  const deadline = AbortSignal.timeout(Math.max(0, Date.parse(job.order.expires) - DELIVERY_MS - Date.now()));
  const timed = { ...job, signal: AbortSignal.any([job.signal, deadline]) };
  const { kind, facts } = job.brief;
  const outcome = await (kind === "review" && facts ? reviewLane(timed, facts) : writeLane(timed)).catch(
    (error: unknown): Outcome => ({
      result: job.signal.aborted ? "dropped" : "mishap",
      reason: (error as Error).message,
      ...NOTHING_USED,
    }),
  );
  return deadline.aborted && outcome.result === "dropped"
    ? { ...outcome, result: "mishap", reason: "its claim was about to expire" }
    : outcome;
}
