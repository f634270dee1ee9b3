import { mkdirSync, mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import {
  type Gate,
  type GateOptions,
  type GateState,
  type Lease,
  openGate,
  type WorkItem,
} from "@lane-stack/gate/github";
import { readBundle, readState, RefusalError, writeBundle, writeState } from "@lane-stack/host";
import { capacityFromSecret } from "./actions-capacity.js";
import { deliver } from "./deliver.js";
import { dropLeaks } from "./drop-leaks.js";
import { execute } from "./execute.js";
import { INFRASTRUCTURE_FAILURE, NOTHING_USED, type LeaseOutcome, outcomeSchema } from "./outcome.js";
import { packLeftOut } from "./pack-left-out.js";

const VERSION = 1;
const OUTCOME_FILE = "outcome.json";
const BUNDLE_FILE = "work.bundle";

/** The first job: it runs the Lane with a token that can only read, and leaves the outcome in `folder`. */
export async function workInActions(
  options: GateOptions,
  folder: string,
  signal: AbortSignal,
  say: (line: string) => void,
): Promise<LeaseOutcome> {
  const reader = await openGate({ ...options, signInAs: "user" });
  const { lease, refills } = await findLease(reader);
  const { item, whyNot } = await readLeasedWork(reader, lease);
  let outcome: LeaseOutcome = {
    result: "dropped",
    reason: whyNot ?? "its issue or pull request changed meanwhile",
    ...NOTHING_USED,
    share: 0,
  };
  mkdirSync(folder, { recursive: true });
  if (item && !whyNot && item.kind === lease.kind) {
    const home = mkdtempSync(join(options.env.RUNNER_TEMP ?? tmpdir(), "lane-home-"));
    const allowed = { share: lease.share ?? 0, refills };
    const { env, config, spentShare, listRefills } = await capacityFromSecret(options.env, home, allowed);
    const job = { gate: { ...reader, env }, lease, item, config, signal, say };
    const ended = await dropLeaks(job, await execute(job));
    outcome = { ...waitForTomorrow(ended), share: await spentShare(), refills: await listRefills() };
    // The machine goes with the job, so what the writer left goes into the artifact.
    await packLeftOut(job, folder).catch((error: unknown) => say((error as Error).message));
    if ("commit" in outcome && outcome.commit) {
      await writeBundle(reader.repository, join(folder, BUNDLE_FILE), { commit: outcome.commit, base: item.base });
    }
  }
  writeState(join(folder, OUTCOME_FILE), VERSION, outcome);
  return outcome;
}

/** The second job: it holds the keys, and takes what the first left as data. */
export async function deliverInActions(options: GateOptions, folder: string): ReturnType<typeof deliver> {
  const gate = await openGate(options);
  const { lease, branch } = await findLease(gate);
  const { item } = await readLeasedWork(gate, lease);
  const outcome = await readOutcome(gate, folder).catch(
    (error: unknown): LeaseOutcome => ({
      result: INFRASTRUCTURE_FAILURE,
      reason: `its job left no usable outcome (${(error as Error).message})`,
      ...NOTHING_USED,
    }),
  );
  const delivered = await deliver(gate, lease, item, outcome);
  await gate.startWorkflow(branch);
  return delivered;
}

/** The workflow is given only an id. What to do and what may be spent are read from the state, which only the gate writes. */
async function findLease(gate: Gate): Promise<{ lease: Lease } & Pick<GateState, "branch" | "refills">> {
  const { leases, branch, refills } = await gate.readState();
  const lease = leases.find(({ id, share }) => id === gate.env.LANES_ORDER && share !== undefined);
  if (!lease)
    throw new RefusalError(
      "LANES_ORDER names no lease that the gate holds for Actions. It has ended or expired, and the gate will give a new one if work is due.",
    );
  return { lease, branch, refills };
}

/** The item, unless the issues or the head are no longer those that the lease was granted for. Then, why not. */
async function readLeasedWork(
  gate: Gate,
  { issues, pull, taskHash }: Lease,
): Promise<{ item?: WorkItem; whyNot?: string }> {
  const item = await gate.readWork({ issues, pull: pull?.number });
  if (typeof item === "string") return { whyNot: item };
  return item.assignment.task.hash === taskHash && item.snapshot?.pull.head === pull?.head
    ? { item, whyNot: item.notDue }
    : {};
}

async function readOutcome(gate: Gate, folder: string): Promise<LeaseOutcome> {
  const outcome = readState(join(folder, OUTCOME_FILE), VERSION, outcomeSchema);
  if (!outcome) throw new Error(`there is no ${OUTCOME_FILE}`);
  if ("commit" in outcome && outcome.commit) await readBundle(gate.repository, join(folder, BUNDLE_FILE));
  return outcome;
}

/** A job gets only a share of the daily cap. If that is too small for one model call, tomorrow's may be enough. */
function waitForTomorrow({ exceedsDailyCap, ...outcome }: LeaseOutcome): LeaseOutcome {
  if (!exceedsDailyCap) return outcome;
  const refillsAt = new Date(new Date().setUTCHours(24, 0, 0, 0)).toISOString();
  if (outcome.result === INFRASTRUCTURE_FAILURE) return { ...outcome, result: "no-capacity", refillsAt };
  return outcome.result === "reviewed" ? { ...outcome, fault: undefined, refillsAt } : outcome;
}
