// The user's git settings. A run needs them in several places, so git lists them once for all of those.
import { askGit, git, splitNul } from "./git.js";
import type { Repository } from "./repository.js";

export interface GitConfig {
  /** Each key's last value. Git writes a key in lower case, but for its middle part. One with no value is "true". */
  values: ReadonlyMap<string, string>;
  readAt: number;
  isOn(this: void, key: string): boolean;
  /** The value of a key that names a file, with `~` and the like expanded. */
  readPath(this: void, key: string): Promise<string | undefined>;
}

interface ConfigOptions {
  /** Added to git's environment. */
  env?: NodeJS.ProcessEnv;
  /** How old an earlier reading may be. */
  maxAgeMs?: number;
}

const USUAL_MAX_AGE_MS = 60_000;
/** The variables that say where the settings are. */
const PLACES = ["HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM", "GIT_CONFIG_NOSYSTEM"];

const readings = new WeakMap<Repository, Map<string, { at: number; config: Promise<GitConfig> }>>();

export function readGitConfig(
  repository: Repository,
  { env = {}, maxAgeMs = USUAL_MAX_AGE_MS }: ConfigOptions = {},
): Promise<GitConfig> {
  const places = PLACES.map((name) => (name in env ? env : process.env)[name]).join("\0");
  const byPlaces = readings.get(repository) ?? new Map<string, { at: number; config: Promise<GitConfig> }>();
  const earlier = byPlaces.get(places);
  const at = Date.now();
  if (earlier && at - earlier.at < maxAgeMs) return earlier.config;
  const config = listSettings(repository, env, at);
  readings.set(repository, byPlaces.set(places, { at, config }));
  config.catch(() => byPlaces.delete(places));
  return config;
}

async function listSettings({ root }: Repository, env: NodeJS.ProcessEnv, readAt: number): Promise<GitConfig> {
  const asUser = { env, keepsSettings: true };
  const settings = splitNul(await git(root, ["config", "-z", "--list"], asUser));
  const values = new Map(
    settings.map((setting) => {
      const end = setting.indexOf("\n");
      return end < 0 ? [setting, "true"] : [setting.slice(0, end), setting.slice(end + 1)];
    }),
  );
  return {
    values,
    readAt,
    isOn: (key) => !/^(?:false|no|off|0|)$/i.test(values.get(key) ?? ""),
    readPath: async (key) =>
      /^[~%]/.test(values.get(key) ?? "") ? askGit(root, ["config", "--type=path", key], asUser) : values.get(key),
  };
}
