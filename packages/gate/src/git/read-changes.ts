import { changedFiles, readBlob, type Repository } from "@lane-stack/lane-dispatch/system";
import type { Change } from "../scope/check-scope.js";

const LINK_MODE = "120000";
const SUBMODULE_MODE = "160000";

/** Every path that differs between two commits, with the target of each new link. */
export async function readChanges(repository: Repository, base: string, commit: string): Promise<Change[]> {
  const changes: Change[] = [];
  for (const { path, status, mode } of await changedFiles(repository, base, commit)) {
    if (mode === SUBMODULE_MODE) changes.push({ path, status, submodule: true });
    else if (mode !== LINK_MODE || status === "deleted") changes.push({ path, status });
    else changes.push({ path, status, link: (await readBlob(repository, commit, path)) ?? "/" });
  }
  return changes;
}
