import { lstatSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isInside, readFilesAt } from "@lane-stack/host";
import type { Workspace } from "@lane-stack/lane-dispatch";

const MAX_SOURCE_BYTES = 2 ** 20;

/**
 * The text of those of `paths` that are source files of the commit. Where the checks have just run on it, this starts
 * no git. A check may have changed them there, so they only tell where a closer look is needed.
 */
export async function peekAtWork(
  { workspace, commit }: { workspace: Workspace; commit: string },
  paths: readonly string[],
): Promise<Map<string, string>> {
  if (workspace.commit !== commit) return readTexts(workspace, commit, paths);
  const texts = new Map<string, string>();
  for (const path of paths) {
    const file = join(workspace.path, path);
    try {
      const stats = lstatSync(file, { throwIfNoEntry: false });
      if (
        stats?.isFile() &&
        stats.size <= MAX_SOURCE_BYTES &&
        isInside(realpathSync(file), realpathSync(workspace.path))
      )
        texts.set(path, readFileSync(file, "utf8"));
    } catch {
      // What a check has removed or locked is no source of the commit that tests could load.
    }
  }
  return texts;
}

export async function readTexts(
  { repository }: Workspace,
  commit: string,
  paths: readonly string[],
): Promise<Map<string, string>> {
  const files = await readFilesAt(repository.root, commit, paths);
  return new Map([...files].map(([path, bytes]) => [path, bytes.toString()]));
}
