import type { GateOptions } from "@lane-stack/gate/github";
import { debugLog } from "@lane-stack/host";
import { noteProtection, readProtectedBranches } from "../core/state/protected-branches.js";

/**
 * Asks GitHub whether it refuses the user's pushes to a branch, and remembers that for what `status` and `brief`
 * advise. Undefined if origin is not on GitHub, there is no login, or GitHub does not answer.
 */
export async function checkProtection(
  root: string,
  branch: string,
  env: NodeJS.ProcessEnv,
): Promise<boolean | undefined> {
  const wait: GateOptions["wait"] = () => Promise.reject(new Error("GitHub did not answer"));
  // The library's entry exports this function, and would take twice as long to load with GitHub's code.
  const { openAccount } = await import("@lane-stack/gate/github");
  try {
    const isProtected = await (await openAccount({ cwd: root, env, wait })).refusesPush(branch);
    noteProtection(root, branch, isProtected);
    return isProtected;
  } catch (error) {
    debugLog("protection not read", { error: String(error) });
    return undefined;
  }
}

/** As `checkProtection`, but falls back on what was last known. */
export async function isProtected(root: string, branch: string, env: NodeJS.ProcessEnv): Promise<boolean> {
  return (await checkProtection(root, branch, env)) ?? readProtectedBranches(root).includes(branch);
}
