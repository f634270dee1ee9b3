import { git, splitNul, tryGit } from "./git.js";
import type { Repository } from "./repository.js";

const DRIVER_SETTING = /^filter\.(.+)\.(?:clean|smudge|process)$/;

const knownDrivers = new WeakMap<Repository, Promise<Set<string>>>();

/** The paths that the user's git passes through a filter, such as Git LFS or git-crypt. Workspaces run none. */
export async function filteredPaths(repository: Repository, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const reading = knownDrivers.get(repository) ?? readDrivers(repository);
  knownDrivers.set(repository, reading);
  const drivers = await reading;
  if (drivers.size === 0) return [];
  const input = paths.map((path) => `${path}\0`).join("");
  const fields = splitNul(await git(repository.root, ["check-attr", "-z", "--stdin", "filter"], { input }));
  return fields.filter((_, index) => index % 3 === 0 && drivers.has(fields[index + 2] ?? ""));
}

async function readDrivers({ root }: Repository): Promise<Set<string>> {
  const { stdout } = await tryGit(root, ["config", "-z", "--name-only", "--get-regexp", String.raw`^filter\.`]);
  return new Set(splitNul(stdout).flatMap((setting) => DRIVER_SETTING.exec(setting)?.[1] ?? []));
}
