import { BEFORE_PM_REF } from "@lane-stack/host/layout";
import { type Checkout, isGuarded, isUsersNote, splitNul } from "./checkout.js";

/** A file that is not as it was committed. */
export interface DirtyFile {
  /** The id of its blob, or `GONE`, or its size and time if we keep no copy. */
  content: string;
  isSaved: boolean;
  mode: string;
  isTracked: boolean;
  isStaged: boolean;
}

export interface Snapshot {
  /** Undefined before the first commit. */
  head: string | undefined;
  branch: string;
  files: Map<string, DirtyFile>;
  /** What must not be copied into git, as all that it ignores. A folder has a closing slash. */
  passedOver: string[];
}

export const GONE = "gone";
/** A data set or a build that nobody has told git to ignore must not be copied into the repository. */
const MAX_UNTRACKED_FILES = 500;
export const MAX_UNTRACKED_BYTES = 2 ** 22;
const STATUS = "status --porcelain=v2 -z --branch --no-ahead-behind --no-renames -uall --ignore-submodules".split(" ");
/** How many fields come before the path in each kind of status line: changed, in conflict, untracked. */
const FIELDS: Record<string, number> = { 1: 8, u: 10, "?": 1 };
const IDENTITY = ["-c", "user.name=Lane Stack", "-c", "user.email=lane-stack@localhost"];

/** Blobs by a file's path, size and time, so that a snapshot in which nothing is new takes one git process. */
const blobs = new Map<string, string>();
let lastKept: { key: string; commit: Promise<string> } | undefined;

/** Notes where HEAD is, and copies uncommitted work into git's objects. */
export async function takeSnapshot({ git, stat }: Checkout): Promise<Snapshot> {
  const lines = splitNul(await git([...STATUS, "--ignored=matching", "--", ":(exclude,glob)**/node_modules/**"]));
  const header = (name: string): string => lines.find((line) => line.startsWith(`# ${name} `))?.split(" ")[2] ?? "";
  const files = new Map<string, DirtyFile>();
  const unsaved = new Map<string, DirtyFile>();
  const passedOver = lines.flatMap((line) => (line.startsWith("! ") ? line.slice(2) : []));
  let untracked = 0;
  await Promise.all(
    lines.map(async (line) => {
      const fields = line.split(" ");
      const [kind = "", state = ""] = fields;
      if (!FIELDS[kind]) return;
      const path = fields.slice(FIELDS[kind]).join(" ");
      const isTracked = kind !== "?";
      // Logs and cards are not worth a copy, and `.env` must not get into git.
      if (!isTracked && !isGuarded(path, false) && !isUsersNote(path)) return void passedOver.push(path);
      const isStaged = isTracked && !state.startsWith(".");
      const mode = (kind === "1" && fields[5]) || "100644";
      const file = { content: "unread", isSaved: false, mode, isTracked, isStaged };
      files.set(path, file);
      if (!isTracked && ++untracked > MAX_UNTRACKED_FILES) return;
      const found = await stat(path);
      file.content = found ? `${path} ${found.size} ${found.mtimeMs}` : GONE;
      const isPlain = found?.kind === "file" && !found.isLink && !/^"|[\r\n]/.test(path);
      if (isPlain && (isTracked || found.size <= MAX_UNTRACKED_BYTES) && !blobs.has(file.content)) {
        unsaved.set(path, file);
      }
    }),
  );
  if (unsaved.size > 0) {
    // An editor's temporary file may be gone by now. Then the next snapshot tries again.
    const ids = await git(["hash-object", "-w", "--stdin-paths"], [...unsaved.keys()].join("\n")).catch(() => "");
    const stamps = [...unsaved.values()].map(({ content }) => content);
    for (const [index, id] of ids.split("\n").entries()) if (id) blobs.set(stamps[index] ?? "", id);
  }
  for (const file of files.values()) {
    file.isSaved = blobs.has(file.content);
    file.content = blobs.get(file.content) ?? file.content;
  }
  const head = /^\w+/.exec(header("branch.oid"))?.[0];
  return { head, branch: header("branch.head"), files, passedOver };
}

/** Resolves with a commit of the files as they were, which a ref and its log keep. The same files get the same commit. */
export function keepSnapshot(checkout: Checkout, snapshot: Snapshot): Promise<string> {
  const contents = [...snapshot.files].map(([path, { content, mode }]) => [path, content, mode]);
  const key = JSON.stringify([checkout.root, snapshot.head, contents]);
  if (lastKept?.key === key) return lastKept.commit;
  // One at a time, since they share an index.
  const commit = Promise.allSettled([lastKept?.commit]).then(() => commitSnapshot(checkout, snapshot));
  const kept = (lastKept = { key, commit });
  commit.catch(() => (kept.key = ""));
  return commit;
}

async function commitSnapshot({ git, gitFolder }: Checkout, { head, files }: Snapshot): Promise<string> {
  const env = { GIT_INDEX_FILE: `${gitFolder}/index.before-pm` };
  const entries = [...files].map(([path, { content, isSaved, mode }]) => {
    if (isSaved) return `${mode} ${content}\t${path}\0`;
    return head && content === GONE ? `0 ${"0".repeat(head.length)}\t${path}\0` : "";
  });
  await git(["read-tree", head ?? "--empty"], undefined, env);
  await git(["update-index", "-z", "--index-info"], entries.join(""), env);
  const tree = await git(["write-tree"], undefined, env);
  const message = "The checkout before a command of the project manager";
  const parent = head ? ["-p", head] : [];
  const commit = await git([...IDENTITY, "commit-tree", "--no-gpg-sign", ...parent, "-m", message, tree]);
  await git([...IDENTITY, "update-ref", "--create-reflog", BEFORE_PM_REF, commit]);
  return commit;
}
