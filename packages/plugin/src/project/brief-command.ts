import { listRuns, readNightHeadline } from "@lane-stack/conveyor/status";
import type { CommandContext, Report } from "@lane-stack/lane-dispatch/cli";
import { findRepositoryRoot } from "@lane-stack/lane-dispatch/system";
import { composeBrief, formatBrief } from "./brief.js";

export async function run({ cwd }: CommandContext): Promise<Report> {
  const brief = composeBrief(await listRuns(cwd), readNightHeadline(findRepositoryRoot(cwd)));
  return { ok: true, data: brief, text: formatBrief(brief) };
}
