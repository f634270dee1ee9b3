import { readdirSync } from "node:fs";
import { join, relative } from "node:path";
import { filteredFiles, homePath, laneHome, listFolder, RefusalError, runProgram } from "@lane-stack/host";
import { HOME_ENTRIES } from "@lane-stack/host/layout";
import { acquireWorkspace } from "@lane-stack/lane-dispatch";
import type { LeasedJob } from "./execute.js";

const ARCHIVE = "left-out.tar.gz";
const PACKING_MS = 10 * 60_000;

type Job = Pick<LeasedJob, "gate" | "item" | "config">;

/** Packs the files that no commit can hold. They go in one archive, since an artifact drops hidden files and modes. */
export async function packLeftOut(job: Job, artifact: string): Promise<void> {
  const { env } = job.gate;
  const files: string[] = [];
  for (const name of listFolder(homePath(env, "leftOut"))) {
    const paths = await listPublishable(job, homePath(env, "leftOut", name));
    files.push(...paths.map((path) => join(HOME_ENTRIES.leftOut, name, path)));
  }
  if (files.length === 0) return;
  const args = ["-czf", join(artifact, ARCHIVE), "-C", laneHome(env), "--null", "-T", "-"];
  const { ok, failure } = await runProgram("tar", args, { env, input: files.join("\0"), timeoutMs: PACKING_MS });
  if (!ok) throw new RefusalError(`The files that the Lane's commit lacks could not be packed: ${failure}`);
}

/** Whoever reads the repository can read the artifact, so it gets no secret, and no file that a git filter should store. */
async function listPublishable({ gate: { repository, env }, item, config }: Job, folder: string): Promise<string[]> {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)));
  const additions = files.map((path) => ({ path, status: "added" as const }));
  const workspace = await acquireWorkspace(repository, { env, config });
  try {
    const filtered = await filteredFiles(repository, item.base, additions);
    const leaks = new Set([
      ...filtered,
      ...(await workspace.findSecretFiles({ copy: item.rules.policy.copy, folder, files })),
    ]);
    return files.filter((path) => !leaks.has(path));
  } finally {
    await workspace.release();
  }
}
