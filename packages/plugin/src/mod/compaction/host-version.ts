import type { EngineInterface } from "claude-code";
import { isHostAtLeast } from "../shared/host-version.js";

/** Before this version, a resume brings back what a mod's compaction removed, and doubles what it kept. */
export const OLDEST_KEEPING_VERSION = "2.1.347";

export async function keepsModCompaction($: EngineInterface): Promise<boolean> {
  return isHostAtLeast($, OLDEST_KEEPING_VERSION);
}
