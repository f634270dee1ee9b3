import { inBubblewrap, workingBubblewrap } from "./bubblewrap.js";
import type { Grant, SandboxedLaunch } from "./policy.js";
import { inSeatbelt, requireSeatbelt } from "./seatbelt.js";

/** Starts a shell in the sandbox. If that fails, it rejects with a `RefusalError` that gives the remedy. */
export async function requireSandbox(env: NodeJS.ProcessEnv): Promise<void> {
  await (process.platform === "darwin" ? requireSeatbelt() : workingBubblewrap(env));
}

export async function sandboxed(grant: Grant): Promise<SandboxedLaunch> {
  if (process.platform !== "darwin") return inBubblewrap(grant);
  await requireSeatbelt();
  return inSeatbelt(grant);
}
