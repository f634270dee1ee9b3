import { findNetworkFailure } from "@lane-stack/host";
import type { LastWriter } from "./progress.js";
import type { WorkEnding } from "./work-request.js";

const RETRY_MS = 60_000;
const WORK_WAITS_MS = 15 * 60_000;

/** The work itself may name a host that never answers, so after a while its writer is told of the failure. */
export function mayWorkWait(writer: LastWriter | undefined): boolean {
  return writer?.endedAt !== undefined && Date.now() - Date.parse(writer.endedAt) < WORK_WAITS_MS;
}

/** The wait for a task whose `setup` failed with this output, if it failed for want of a network. */
export function waitIfOffline(output: string): WorkEnding | undefined {
  const line = findNetworkFailure(output);
  if (line === undefined) return undefined;
  const refillsAt = new Date(Date.now() + RETRY_MS).toISOString();
  return {
    outcome: "no-capacity",
    isOffline: true,
    refillsAt,
    reason: `the project's setup found no network: ${line}`,
  };
}
