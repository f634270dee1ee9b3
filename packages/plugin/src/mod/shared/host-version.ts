import type { EngineInterface } from "claude-code";
import { isOlder } from "../../versions.js";

export async function isHostAtLeast($: EngineInterface, oldest: string): Promise<boolean> {
  const { version } = await $.session.version();
  return !isOlder(version, oldest);
}
