import { homedir } from "node:os";
import { join, resolve } from "node:path";

/** The folder of the user's settings and our records. */
export function laneHome(env: NodeJS.ProcessEnv): string {
  return resolve(env.LANE_HOME || join(userHome(env), ".agents"));
}

export function userHome(env: NodeJS.ProcessEnv): string {
  return env.HOME || homedir();
}

export function userConfigPath(env: NodeJS.ProcessEnv): string {
  return join(laneHome(env), "lanes.yaml");
}
