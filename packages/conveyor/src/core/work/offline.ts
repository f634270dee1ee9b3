import { findNetworkFailure } from "@lane-stack/host";
import type { WorkEnding } from "./work-request.js";

const RETRY_MS = 60_000;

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
