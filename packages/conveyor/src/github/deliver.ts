import type { Gate, Lease, LeaseResult, WorkItem } from "@lane-stack/gate/github";
import type { IssueUpdate } from "../core/state/card-events.js";
import { type OfflineWatch, outlastOutage } from "./await-github.js";
import { INFRASTRUCTURE_FAILURE, type LeaseOutcome } from "./outcome.js";
import { forgetUndelivered } from "./undelivered.js";

export interface Delivery extends Omit<LeaseResult, "rounds" | "tokens"> {
  /** For the user. It follows "The lane". */
  line: string;
  /** Where this leaves the issues, until the next reconcile says more. */
  event: IssueUpdate["type"];
}

const MIN_COOLDOWN_MS = 5 * 60_000;

/** Puts an outcome on GitHub and ends its lease. With `watch`, it waits while GitHub is out of reach. */
export async function deliver(
  gate: Gate,
  lease: Lease,
  item: WorkItem | undefined,
  outcome: LeaseOutcome,
  watch?: OfflineWatch,
): Promise<Delivery> {
  const delivery = await outlastOutage(gate, lease, watch, () => publish(gate, lease, item, outcome)).then(
    (delivered) => {
      const mayBeNeeded = delivered.event === "issue-queued" || outcome.result === INFRASTRUCTURE_FAILURE;
      if (item && !mayBeNeeded) forgetUndelivered(gate, lease);
      return delivered;
    },
    (error: unknown) => failInfrastructure(`could not be delivered: ${(error as Error).message}`, item),
  );
  const { line: _line, event: _event, ...result } = delivery;
  const { rounds, tokens, share, refills } = outcome;
  // If GitHub does not take it, the work is still in the job's artifact.
  const keeping = outlastOutage(gate, lease, watch, () => keepWork(gate, lease, item, outcome, delivery));
  Object.assign(result, await keeping.catch(() => undefined));
  await outlastOutage(gate, lease, watch, () => gate.release(lease, { rounds, tokens, share, refills, ...result }));
  return delivery;
}

/** Whatever an Actions job wrote is either in a pull request, or kept on GitHub for the next writer. */
async function keepWork(
  gate: Gate,
  lease: Lease,
  item: WorkItem | undefined,
  outcome: LeaseOutcome,
  { pull }: Delivery,
): Promise<Pick<LeaseResult, "kept">> {
  if (pull !== undefined && lease.kept) await gate.keepWork(lease);
  if (pull !== undefined) return lease.kept ? { kept: undefined } : {};
  const commit = "commit" in outcome && lease.kind === "write" && lease.share !== undefined && outcome.commit;
  if (!commit) return {};
  const kept = await gate.keepWork(lease, { commit, base: item?.base ?? gate.repository.head });
  return kept ? { kept: { commit: kept, head: lease.pull?.head } } : {};
}

async function publish(gate: Gate, lease: Lease, item: WorkItem | undefined, outcome: LeaseOutcome): Promise<Delivery> {
  if (outcome.result === "no-capacity")
    return waitForCapacity(`waits for capacity: ${outcome.reason}`, outcome.refillsAt);
  if (outcome.result === INFRASTRUCTURE_FAILURE) return failInfrastructure(`came to nothing: ${outcome.reason}`, item);
  if (outcome.result === "dropped") return drop(outcome.reason, lease);

  const published = await gate.publish(lease, item, outcome);
  const filing = "followUp" in published ? published.followUp : undefined;
  const unfiled =
    filing && "fault" in filing
      ? `. What its pull request lists under "Not done" could not be filed: ${filing.fault}`
      : "";
  switch (published.result) {
    case "dropped":
      return drop(published.reason, lease);
    case "invalid":
      return failInfrastructure(published.reason, item);
    case "needs-owner":
      return { line: `needs the owner: ${published.reason}`, event: "issue-blocked", gaveUp: true };
    case "pushed": {
      const { pull, commit, changedLines, followUp } = published;
      const { writerModel } = outcome.result === "written" ? outcome : {};
      const line = `${lease.pull ? "pushed a fix to" : "opened"} #${pull} at ${commit.slice(0, 7)}`;
      const left = followUp && "issue" in followUp ? `, and left #${followUp.issue} for the owner` : "";
      return { line: line + left + unfiled, event: "pull-open", pull, changedLines, writerModel };
    }
    case "posted": {
      const { fault, refillsAt } = outcome.result === "reviewed" ? outcome : {};
      if (fault) return failInfrastructure(`is not fully reviewed: ${fault}`, item);
      if (refillsAt) return waitForCapacity(`waits for a reviewer's capacity until ${refillsAt}`, refillsAt);
      return {
        line: `was judged at ${published.head.slice(0, 7)}${unfiled}`,
        event: "pull-open",
        judged: published.judged,
      };
    }
  }
}

/** In Actions each delivery wakes the gate, so a job that is dropped every time must count, or it would never end. */
function drop(reason: string, { share }: Lease): Delivery {
  return { line: `was dropped: ${reason}`, event: "issue-queued", isInfrastructureFailure: share !== undefined };
}

function waitForCapacity(line: string, refillsAt: string | undefined): Delivery {
  return { line, event: "issue-waiting", cooldownUntil: endCooldown(refillsAt) };
}

/** What stopped one job would likely stop the next. An expired lease comes with no item, and has waited enough. */
function failInfrastructure(line: string, item: WorkItem | undefined): Delivery {
  return { line, event: "issue-waiting", isInfrastructureFailure: true, cooldownUntil: item && endCooldown() };
}

function endCooldown(refillsAt?: string): string {
  return new Date(Math.max(Date.now() + MIN_COOLDOWN_MS, refillsAt ? Date.parse(refillsAt) : 0)).toISOString();
}
