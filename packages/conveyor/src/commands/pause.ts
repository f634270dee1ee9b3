import type { CommandContext, Report } from "@lane-stack/lane-dispatch/cli";
import { findRepositoryRoot } from "@lane-stack/lane-dispatch/system";
import { setPause } from "../run/pause.js";

export async function run({ options, cwd }: CommandContext<{ off?: boolean; reason?: string }>): Promise<Report> {
  const paused = !options.off;
  await setPause(findRepositoryRoot(cwd), paused ? { reason: options.reason } : undefined);
  const text = paused
    ? "Paused: no writer starts and nothing merges. Writers at work may finish. Go on with: lane pause --off"
    : "The pause is lifted. Runs that were waiting go on.";
  return { ok: true, data: { paused }, text };
}
