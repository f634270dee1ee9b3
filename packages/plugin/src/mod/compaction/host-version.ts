import type { EngineInterface } from "claude-code";
import { OLDEST_KEEPING_VERSION } from "../../versions.js";
import { isHostAtLeast } from "../shared/host-version.js";

export async function keepsModCompaction($: EngineInterface): Promise<boolean> {
  return isHostAtLeast($, OLDEST_KEEPING_VERSION);
}
