// `lane todo` leaves the backlog uncommitted for days, so it must not stop a landing as other files of the user's do.
// The landing leaves the file alone, and afterwards adds the lines that it brought. A crash in between loses nothing.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { git, makeScratchFolder, removeTree, tryGit, unlessMissing, withLock, writeAtomic } from "@lane-stack/host";
import { BACKLOG_PATH } from "@lane-stack/host/layout";
import { sharedPath } from "../../core/state/git-folders.js";
import type { HeldIndex } from "./held-index.js";

/** Puts the new backlog into the index alone. Moving the files from the tree that this returns leaves the backlog be. */
export async function skipBacklog({ checkout, env }: HeldIndex, from: string, to: string): Promise<string> {
  const takeNew = ["reset", "--quiet", "--no-refresh", to, "--", BACKLOG_PATH];
  await git(checkout, takeNew, { env });
  // Named like the draft index, so that it is removed with it.
  const scratch = { env: { GIT_INDEX_FILE: `${env.GIT_INDEX_FILE}-backlog` } };
  await git(checkout, ["read-tree", from], scratch);
  await git(checkout, takeNew, scratch);
  return git(checkout, ["write-tree"], scratch);
}

/** Merges what changed between two commits into the checkout's backlog. Where both sides changed a line, both stay. */
export function mergeBacklog(checkout: string, from: string, to: string): Promise<void> {
  return withLock(sharedPath(checkout, "backlogLock"), async () => {
    const path = join(checkout, BACKLOG_PATH);
    const read = (): string | undefined => unlessMissing(() => readFileSync(path, "latin1"));
    const own = read();
    if (own === undefined) return;
    const folder = makeScratchFolder("backlog");
    try {
      const [base, landed] = [join(folder, "base"), join(folder, "landed")];
      writeFileSync(base, await readCommitted(checkout, from), "latin1");
      writeFileSync(landed, await readCommitted(checkout, to), "latin1");
      const merge = ["merge-file", "--union", "--stdout", path, base, landed];
      const { exitCode, stdout } = await tryGit(checkout, merge, { encoding: "latin1" });
      // An editor takes no lock.
      if (exitCode === 0 && read() === own) writeAtomic(path, Buffer.from(stdout, "latin1"), { inPlace: true });
    } finally {
      removeTree(folder);
    }
  });
}

async function readCommitted(checkout: string, commit: string): Promise<string> {
  const show = ["cat-file", "--filters", `${commit}:${BACKLOG_PATH}`];
  return (await tryGit(checkout, show, { encoding: "latin1" })).stdout;
}
