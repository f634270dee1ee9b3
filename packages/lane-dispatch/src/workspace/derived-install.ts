import { findNetworkFailure } from "@lane-stack/host";
import type { ExecResult } from "./types.js";

/** A Python without `venv`, and an npm that is set to stay offline. */
const CANNOT_INSTALL = /ensurepip is not|\bENOTCACHED\b/;

/** Whether an install failed for want of its tool or the network, as it would have with any manifest. */
export function isMachineToBlame(command: string, { output, timedOut }: ExecResult): boolean {
  const words = command.split(/[\s(]+/);
  const missing = [...output.matchAll(/([^\s:]+): (?:command )?not found/g)];
  const lacksTool = missing.some(([, program = ""]) => words.includes(program));
  return lacksTool || timedOut || CANNOT_INSTALL.test(output) || findNetworkFailure(output) !== undefined;
}
