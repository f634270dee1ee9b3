import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkScope, readChanges, type Scope } from "@lane-stack/gate";
import { commitTree, diffText, git, type Repository, splitNul } from "@lane-stack/lane-dispatch/system";
import { listSome } from "../run/events.js";
import { applyWork } from "./apply-work.js";
import type { Work } from "./progress.js";

/** Enough of a change to make it again, without crowding the writer's window. */
const QUOTED_DIFF_BYTES = 24_000;
const MESSAGE = "Keep the earlier attempt's work";

/** The commit that the next writer starts from, and what it is told about that. */
export interface Carried {
  commit: string;
  note: string;
}

/** Brings an earlier attempt onto `base`, less whatever it changed outside its scope. */
export async function carryWork(repository: Repository, earlier: Work, base: string, scope: Scope): Promise<Carried> {
  const changes = await readChanges(repository, earlier.base, earlier.commit);
  const strays = new Set(checkScope(scope, changes).map(({ path }) => path));
  const undone = strays.size > 0 ? `These paths have been put back as they were: ${listSome([...strays])}.` : "";
  if (changes.every(({ path }) => strays.has(path))) return { commit: base, note: undone };

  const kept = strays.size > 0 ? await withoutPaths(repository, earlier, strays) : earlier;
  const applied = await applyWork(repository, kept, base, MESSAGE);
  if (applied.ok) {
    return { commit: applied.work.commit, note: `The earlier attempt's work is already in the tree. ${undone}`.trim() };
  }
  const { text } = await diffText(repository, kept.base, kept.commit, QUOTED_DIFF_BYTES);
  const note = `The earlier attempt conflicts with newer work in ${listSome(applied.conflicts)}, so the tree holds only the newer work. Make the change again on top of it. The earlier attempt was:\n\n${text}`;
  return { commit: base, note };
}

async function withoutPaths(repository: Repository, work: Work, paths: ReadonlySet<string>): Promise<Work> {
  // As latin1, a name that is not UTF-8 passes through unchanged.
  const raw = await git(repository.root, ["diff-tree", "-r", "-z", "--no-renames", work.base, work.commit], {
    encoding: "latin1",
  });
  const fields = splitNul(raw);
  const entries = fields.flatMap((header, index) => {
    const path = fields[index + 1] ?? "";
    if (index % 2 === 1 || paths.has(Buffer.from(path, "latin1").toString())) return [];
    const [, mode, , object] = header.split(" ");
    return [`${mode} ${object}\t${path}\0`];
  });
  const scratch = await mkdtemp(join(tmpdir(), "lane-index-"));
  try {
    const env = { GIT_INDEX_FILE: join(scratch, "index") };
    const input = Buffer.from(entries.join(""), "latin1");
    await git(repository.root, ["read-tree", work.base], { env });
    await git(repository.root, ["update-index", "-z", "--index-info"], { env, input });
    const tree = await git(repository.root, ["write-tree"], { env });
    const commit = await commitTree(repository, { tree, parents: [work.base], message: MESSAGE });
    return { base: work.base, commit, tree };
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}
