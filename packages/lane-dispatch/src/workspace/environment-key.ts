import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { pathFolders, sha256, userHome } from "@lane-stack/host";
import { laneEnvironment } from "../config/lane-environment.js";
import type { UserContext } from "../config/user-context.js";

/** A package manager replaces a program here by renaming it, which shows in the folder's own time. */
const SYSTEM_FOLDER = /^(?:\/usr)?\/s?bin$/;
/** Below HOME: where version managers note which toolchain their shims start. */
const VERSION_CHOICES = `.tool-versions .pyenv/version .rbenv/version .nodenv/version .config/mise/config.toml
  .rustup/settings.toml .rustup/toolchains .volta/tools/user .sdkman/candidates/java`.split(/\s+/);

/** Changes with all that a command gets from the machine: its variables, its sandbox and the programs that it finds. */
export function describeMachine({ config, env }: UserContext): string {
  const places = [...pathFolders(env), ...config.expose, ...VERSION_CHOICES.map((path) => join(userHome(env), path))];
  return sha256(JSON.stringify([laneEnvironment(config, env), config.sandbox, places.map(stampPlace)]));
}

function stampPlace(path: string): string[] {
  const names = SYSTEM_FOLDER.test(path) ? [] : (ifReadable(() => readdirSync(path)) ?? []);
  return [path, ...names.map((name) => join(path, name))].map((file) => {
    const stats = ifReadable(() => statSync(file, { throwIfNoEntry: false }));
    return `${file}:${stats?.ino}:${stats?.mtimeMs}:${stats?.size}`;
  });
}

/** A PATH may name a file, a loop of links, or a folder that is not ours to read. */
function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
