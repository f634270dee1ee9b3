import { posix } from "node:path";
import { listFileVersions, type Repository, resolveTree, sha256 } from "@lane-stack/host";
import { pathsInClass } from "../policy/path-classes.js";
import type { Policy } from "../policy/policy.js";
import { forbids } from "../scope/patterns.js";
import type { Check } from "../task/task.js";
import { isSameCheck } from "./check-result.js";
import { commandFiles } from "./command-files.js";

/**
 * Sums up the files of a commit that a check's result rests on: the whole tree, unless the project gives the check
 * `paths`. Manifests and the files that the command names count even then, since they decide what it runs.
 */
export async function describeInputs(
  repository: Repository,
  policy: Policy,
  commit: string,
  check: Check,
): Promise<string> {
  const patterns = policy.checks.find((other) => isSameCheck(other, check))?.paths;
  if (!patterns) return resolveTree(repository, commit);
  const versions = await listFileVersions(repository, commit);
  const files = [...versions.keys()];
  // A misspelt pattern must not switch the check off.
  const isUnused = (pattern: string): boolean => {
    const alone = [pattern];
    return !files.some((path) => forbids(alone, path));
  };
  if (patterns.some(isUnused)) return resolveTree(repository, commit);
  const named = commandFiles(check.command).commands.flatMap((words) => words.map((w) => posix.join(check.cwd, w)));
  const implied = new Set([...pathsInClass(policy, "sensitive", files), ...named]);
  return sha256(JSON.stringify([...versions].filter(([path]) => implied.has(path) || forbids(patterns, path))));
}
