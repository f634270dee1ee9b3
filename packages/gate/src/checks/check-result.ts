import type { ExecResult } from "@lane-stack/lane-dispatch";
import type { Check } from "../task/task.js";

export interface CheckResult {
  command: string;
  cwd: string;
  ok: boolean;
  exitCode?: number;
  timedOut: boolean;
  ms: number;
  /** The end of what it printed. */
  output: string;
  /** How many tests it reported. Left out if it reported none and does not look like a run of tests. */
  tests?: number;
  /** How many it reported as skipped. Left out if none. */
  skipped?: number;
  /** It was not run, because it had passed on the same files in the same environment. */
  remembered?: boolean;
  /** It passed only when it was run again alone. `collision` if another check had been running beside it. */
  firstFailed?: "flake" | "collision";
  /** What it printed that first time. */
  firstOutput?: string;
  /** It has also passed on this commit, and the base has no such flake. */
  isUnsteady?: boolean;
}

export function toCheckResult({ command, cwd }: Pick<Check, "command" | "cwd">, result: ExecResult): CheckResult {
  const { ok, exitCode, timedOut, durationMs, output } = result;
  return { command, cwd, ok, exitCode: exitCode ?? undefined, timedOut, ms: Math.round(durationMs), output };
}

export function isSameCheck(a: Pick<Check, "command" | "cwd">, b: Pick<Check, "command" | "cwd">): boolean {
  return a.command === b.command && a.cwd === b.cwd;
}
