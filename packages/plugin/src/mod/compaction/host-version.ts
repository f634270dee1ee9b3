import type { EngineInterface } from "claude-code";

/** Before this version, a resume brings back what a mod's compaction removed, and doubles what it kept. */
export const OLDEST_KEEPING_VERSION = "2.1.347";

export async function keepsModCompaction($: EngineInterface): Promise<boolean> {
  const { version } = await $.session.version();
  return version.localeCompare(OLDEST_KEEPING_VERSION, "en", { numeric: true }) >= 0;
}
