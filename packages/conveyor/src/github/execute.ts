import { DELIVERY_MS, type Gate, type Lease, type WorkItem } from "@lane-stack/gate/github";
import type { UserConfig } from "@lane-stack/lane-dispatch";
import { signCommit } from "@lane-stack/host/committing";
import type { WriterRecorder } from "../core/store/issue-recorder.js";
import { INFRASTRUCTURE_FAILURE, NOTHING_USED, type LeaseOutcome } from "./outcome.js";
import { reviewLane } from "./review-lane.js";
import { findUndelivered, keepUndelivered } from "./undelivered.js";
import { writeLane } from "./write-lane.js";

export interface LeasedJob {
  /** Used only to read: nothing is written to GitHub here. */
  gate: Gate;
  lease: Lease;
  item: WorkItem;
  config: UserConfig;
  /** Records a writer's attempts for `lane status` and `lane logs`. An Actions job has none. */
  writer?: WriterRecorder;
  signal: AbortSignal;
  say(this: void, line: string): void;
}

/** Does the leased work, on this machine. It writes nothing to GitHub, and never rejects. */
export async function execute(job: LeasedJob): Promise<LeaseOutcome> {
  const deadline = AbortSignal.timeout(Math.max(0, Date.parse(job.lease.expires) - DELIVERY_MS - Date.now()));
  const timed = { ...job, signal: AbortSignal.any([job.signal, deadline]) };
  const { kind, snapshot } = job.item;
  const outcome = await (kind === "review" && snapshot ? reviewLane(timed, snapshot) : writeOnce(timed)).catch(
    (error: unknown): LeaseOutcome => ({
      result: job.signal.aborted ? "dropped" : INFRASTRUCTURE_FAILURE,
      reason: (error as Error).message,
      ...NOTHING_USED,
    }),
  );
  return deadline.aborted && outcome.result === "dropped"
    ? { ...outcome, result: INFRASTRUCTURE_FAILURE, reason: "its lease was about to expire" }
    : outcome;
}

async function writeOnce(job: LeasedJob): Promise<LeaseOutcome> {
  const { gate, lease } = job;
  const kept = await findUndelivered(gate, lease);
  if (kept) job.say("its earlier work was never delivered, and needs no writer");
  const outcome = kept ?? (await writeLane(job));
  keepUndelivered(gate, lease, outcome);
  if (outcome.result !== "written") return outcome;
  try {
    const signed = { ...outcome, commit: await signCommit(gate.repository, outcome.commit, gate) };
    // A signature differs each time, and a delivery that is repeated must push the same commit.
    if (signed.commit !== outcome.commit) keepUndelivered(gate, lease, signed);
    return signed;
  } catch (error) {
    return {
      result: INFRASTRUCTURE_FAILURE,
      reason: (error as Error).message,
      rounds: outcome.rounds,
      tokens: outcome.tokens,
    };
  }
}
