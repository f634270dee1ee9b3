import { accessSync, constants, existsSync, realpathSync, statSync } from "node:fs";
import { basename, delimiter, dirname, isAbsolute, join, sep } from "node:path";
import { laneHome, userHome } from "../system/lane-home.js";

/** Relative folders of the PATH are passed over, or a repository could supply the agent. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  if (name.includes(sep)) return isAbsolute(name) && isExecutable(name) ? name : undefined;
  const folders = (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  return folders.map((folder) => join(folder, name)).find(isExecutable);
}

/** What a sandbox must show for these files to run: each one's package tree or folder, and the links that lead there. */
export function installationPaths(files: readonly string[], env: NodeJS.ProcessEnv): string[] {
  const present = files.filter((file) => isAbsolute(file) && existsSync(file) && statSync(file).isFile());
  return [...new Set(present.flatMap((file) => [installationOf(realpathSync(file), env), file]))];
}

function installationOf(file: string, env: NodeJS.ProcessEnv): string {
  const packages = file.indexOf(`${sep}node_modules${sep}`);
  if (packages >= 0) return join(file.slice(0, packages) || sep, "node_modules");
  const folder = dirname(file);
  const home = userHome(env);
  const holdsPrivateFiles =
    [home, laneHome(env)].some((path) => join(path, sep).startsWith(join(folder, sep))) ||
    (dirname(folder) === home && basename(folder).startsWith("."));
  return holdsPrivateFiles ? file : folder;
}

function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
