import { accessSync, constants, statSync } from "node:fs";
import { delimiter, isAbsolute, join, sep } from "node:path";

/** Relative folders of the PATH are passed over, or a repository could supply the program. */
export function findProgram(name: string, env: NodeJS.ProcessEnv): string | undefined {
  if (name.includes(sep)) return isAbsolute(name) && isExecutable(name) ? name : undefined;
  return pathFolders(env)
    .map((folder) => join(folder, name))
    .find(isExecutable);
}

export function pathFolders(env: NodeJS.ProcessEnv): string[] {
  return (env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
}

export function isExecutable(path: string): boolean {
  try {
    if (!statSync(path, { throwIfNoEntry: false })?.isFile()) return false;
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
