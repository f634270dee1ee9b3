// Git cannot tell the PM's change from one that the user made in the same seconds. So a change is reported, with the
// way back, and only one thing is undone unasked: discarded work, since putting that back overwrites nothing new.
import { POLICY_PATH } from "@lane-stack/host/layout";
import { shellLine } from "@lane-stack/host/shell";
import type { Checkout } from "./checkout.js";
import { compareSnapshots } from "./compare.js";
import { GONE, keepSnapshot, type Snapshot, takeSnapshot } from "./snapshot.js";

export interface Notice {
  forUser: string;
  forModel: string;
}

const MAX_NAMED = 20;

/** For each reported file, and for HEAD, what it was before. Going back to that is no news. */
const originals = new Map<string, string | undefined>();
/** The policy as a command left it. */
let reportedPolicy: string | undefined;

/** Says what a command did to source, the policy or uncommitted work, if anything. */
export async function noticeChanges(
  checkout: Checkout,
  before: Snapshot,
  { usesGit, setsUp }: { usesGit?: boolean; setsUp?: boolean },
): Promise<Notice | undefined> {
  const after = await takeSnapshot(checkout);
  // An uncommitted policy was allowed when it was written, unless a command wrote it.
  const policy = before.files.get(POLICY_PATH)?.content;
  const changes = await compareSnapshots(checkout, before, after, policy === reportedPolicy ? undefined : policy);
  if (setsUp) changes.edited = changes.edited.filter((path) => path !== POLICY_PATH);
  const isPutBack = (key: string, now?: string): boolean =>
    originals.has(key) && originals.get(key) === now && originals.delete(key);
  const putBack = changes.edited.filter((path) => isPutBack(path, after.files.get(path)?.content));
  const discarded = usesGit ? changes.discarded.filter((path) => !putBack.includes(path)) : [];
  const edited = changes.edited.filter((path) => !putBack.includes(path) && !discarded.includes(path));
  if (edited.includes(POLICY_PATH)) reportedPolicy = after.files.get(POLICY_PATH)?.content;
  const committed = isPutBack("HEAD", after.head) ? [] : changes.committed;
  const all = [...discarded, ...edited, ...committed];
  if (all.length + putBack.length === 0) return undefined;

  // An undo is kept too: the PM may have taken an edit of the user's for its own.
  const kept = (await keepSnapshot(checkout, before)).slice(0, 12);
  if (all.length === 0) return undefined;
  const restore = ["--literal-pathspecs", "restore", `--source=${kept}`];
  const lines: string[] = [];
  if (discarded.length > 0) {
    await checkout.git([...restore, "--pathspec-from-file=-", "--pathspec-file-nul"], discarded.join("\0"));
    lines.push(
      `This discarded the user's uncommitted work in ${listWords(discarded)}. It was put back. Leave it, and ask.`,
    );
  }
  if (edited.length > 0) {
    for (const path of edited) if (!originals.has(path)) originals.set(path, before.files.get(path)?.content);
    const isNew = (path: string): boolean =>
      before.files.has(path) ? before.files.get(path)?.content === GONE : after.files.get(path)?.isTracked === false;
    const [created, saved] = [edited.filter(isNew), edited.filter((path) => !isNew(path))];
    const undo = [
      `cd ${listWords([checkout.root])}`,
      ...(saved.length > 0 ? [`git ${restore.join(" ")} -- ${listWords(saved)}`] : []),
      ...(created.length > 0 ? [`rm -- ${listWords(created)}`] : []),
    ];
    lines.push(
      `Source or the policy changed while this ran: ${listWords(edited)}. The project manager edits no source, and the policy only with Edit.`,
      `If your command did it, undo it now, and say so: \`${undo.join(" && ")}\``,
      "A file that your command cannot have changed is the user's own edit: leave that alone.",
    );
  }
  if (committed.length > 0) {
    originals.set("HEAD", before.head);
    lines.push(
      `HEAD left ${before.branch} at ${before.head?.slice(0, 12) ?? "its start"} while this ran, which changed ${listWords(committed)} past the project's checks.`,
      "If your command did it, tell the user, and push nothing. Changes go through a card, and `lane undo` reverts one.",
    );
  }
  if (all.length > MAX_NAMED) lines.push(`Not all ${all.length} files are named: see \`git diff --stat ${kept}\`.`);
  return {
    forUser: `Changed during a command of the PM: ${listWords(all)}. The files as they were are in commit ${kept}.`,
    forModel: [...lines, `The files as they were are in commit ${kept}.`].join("\n"),
  };
}

/** As words of a shell command. */
export function listWords(paths: string[]): string {
  return shellLine(paths.slice(0, MAX_NAMED)).replace(/\p{Cc}/gu, "?");
}
