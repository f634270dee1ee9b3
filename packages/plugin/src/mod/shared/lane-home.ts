import type { EngineInterface } from "claude-code";

let found: string | undefined;

/** The absolute path of `LANE_HOME`, by default `~/.agents`. */
export async function laneHome($: EngineInterface): Promise<string> {
  if (found) return found;
  const [chosen, home] = await Promise.all([$.env.get("LANE_HOME"), userHome($)]);
  const path = (chosen || "~/.agents").replace(/^~(?=$|[\\/])/, (tilde) => home || tilde);
  // A relative path would follow the session's folder, and put private text into a repository.
  if (!/^(?:[A-Za-z]:)?[\\/]/.test(path)) throw new Error(`LANE_HOME must be an absolute path, but is "${path}".`);
  return (found = path);
}

export async function userHome($: EngineInterface): Promise<string | undefined> {
  return (await $.env.get("HOME")) || (await $.env.get("USERPROFILE"));
}
