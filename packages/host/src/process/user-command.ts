import { randomUUID } from "node:crypto";
import { join } from "node:path";
import { strictScript } from "../shell/strict-script.js";

/** An install may take far longer than a check. */
export const SETUP_TIMEOUT_MS = 30 * 60_000;

/** The shell changes folder, so that a missing one fails the command. One pipe keeps the two streams in order. */
const IN_FOLDER = `exec 2>&1; cd -- "$1" && exec /bin/sh -c "$2"`;

/**
 * How every command of a user is started: a check, a measure, `--accept` and `setup`. `root` is the top of the tree
 * that it runs on, `folder` lies below that, and `env` is all that it inherits. Give the result to `supervise`.
 */
export function userCommand(
  command: string,
  { root, folder = ".", env }: { root: string; folder?: string; env: Record<string, string> },
): { argv: string[]; env: Record<string, string> } {
  // Go would reuse a test's result although a program that the test starts has changed. It does so only within one
  // value of this variable, and ignores settings there that it does not know.
  const GODEBUG = [env.GODEBUG, `lane=${randomUUID()}`].filter(Boolean).join();
  return {
    argv: ["/bin/sh", "-c", IN_FOLDER, "sh", join(root, folder), strictScript(command)],
    // In its direct mode, ccache does not see a new header that hides one later in the include path.
    env: { ...env, CI: "1", LANE_ROOT: root, GODEBUG, CCACHE_NODIRECT: "1" },
  };
}
