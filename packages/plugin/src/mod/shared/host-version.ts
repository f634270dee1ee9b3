import type { EngineInterface } from "claude-code";

export async function isHostAtLeast($: EngineInterface, oldest: string): Promise<boolean> {
  const { version } = await $.session.version();
  // By hand, since the first use of a collator costs several milliseconds.
  const rank = (text: string): number => text.split(".", 3).reduce((sum, part) => sum * 1e5 + parseInt(part, 10), 0);
  return rank(version) >= rank(oldest);
}
