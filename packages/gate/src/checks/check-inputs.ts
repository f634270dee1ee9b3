import { listFileVersions, type Repository, resolveTree, sha256 } from "@lane-stack/host";
import type { Policy } from "../policy/policy.js";
import { forbids } from "../scope/patterns.js";
import type { Check } from "../task/task.js";
import { isSameCheck } from "./check-result.js";

/** Sums of the files of a commit that a check's result rests on. */
export interface CheckInputs {
  /** For a check that depends on everything. */
  whole: string;
  /** For the project's check of this command. Narrower than `whole` only if that has `paths`. */
  listed: string;
}

const MOST_KEPT_SUMS = 256;

/** The judge, the queue and each second run ask about the same trees. */
const sums = new Map<string, string>();

export async function describeInputs(
  repository: Repository,
  policy: Policy,
  commit: string,
  check: Check,
): Promise<CheckInputs> {
  const whole = await resolveTree(repository, commit);
  const projects = policy.checks.find((other) => isSameCheck(other, check));
  if (!projects?.paths) return { whole, listed: whole };
  const key = JSON.stringify([whole, projects, policy.setup, policy.paths, policy.ownerTargets]);
  const listed = sums.get(key) ?? (await sumListedFiles(repository, policy, commit, projects)) ?? whole;
  if (sums.size >= MOST_KEPT_SUMS) sums.clear();
  sums.set(key, listed);
  return { whole, listed };
}

async function sumListedFiles(
  repository: Repository,
  policy: Policy,
  commit: string,
  check: Check,
): Promise<string | undefined> {
  const versions = await listFileVersions(repository, commit);
  const files = [...versions.keys()];
  // A misspelt pattern must not switch the check off.
  const isUnused = (pattern: string): boolean => {
    const alone = [pattern];
    return !files.some((path) => forbids(alone, path));
  };
  if (check.paths?.some(isUnused)) return undefined;
  const { traceInputs } = await import("./trace-inputs.js");
  const inputs = await traceInputs({ root: repository.root, commit, versions, policy, check });
  return sha256(JSON.stringify([...versions].filter(([path]) => inputs.has(path))));
}
