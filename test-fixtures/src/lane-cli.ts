import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa, type ResultPromise } from "execa";
import { CLAUDE_BIN, LANE_BIN } from "./paths.js";

export type LaneProcess = ResultPromise<{ reject: false; stdin: "ignore" }>;

export interface LaneUser {
  home: string;
  laneHome: string;
  env: Record<string, string>;
  /** Runs the built `lane` in `cwd`. It never rejects: look at `exitCode`. */
  lane(this: void, cwd: string, ...args: string[]): LaneProcess;
}

/** A user with an empty environment and a scratch HOME below `root`, and the pinned `claude` on the PATH. No maker is asked for a plan's usage. */
export function laneUser(root: string, extraEnv: Record<string, string> = {}): LaneUser {
  const home = join(root, "home");
  const laneHome = join(home, ".agents");
  const bin = join(root, "bin");
  for (const folder of [laneHome, bin]) mkdirSync(folder, { recursive: true });
  if (!existsSync(join(bin, "claude"))) symlinkSync(CLAUDE_BIN, join(bin, "claude"));
  const env = { PATH: [bin, process.env.PATH].join(delimiter), HOME: home, LANE_USAGE_URL: "", ...extraEnv };
  return {
    home,
    laneHome,
    env,
    lane: (cwd, ...args): LaneProcess =>
      execa(process.execPath, [LANE_BIN, ...args], { cwd, env, extendEnv: false, stdin: "ignore", reject: false }),
  };
}
