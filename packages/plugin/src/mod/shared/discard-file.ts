import type { EngineInterface } from "claude-code";

/** Removes a file. Older versions of Claude Code cannot, so there it is emptied. */
export async function discardFile($: EngineInterface, path: string): Promise<void> {
  try {
    await $.fs.remove(path);
  } catch {
    // Another session may have removed it first.
    if (await $.fs.exists(path)) await $.fs.write(path, "");
  }
}
