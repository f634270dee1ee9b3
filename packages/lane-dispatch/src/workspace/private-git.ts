import {
  chmodSync,
  copyFileSync,
  readdirSync,
  readFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { copyGitIndex, isFolder, removeTree, unlessMissing, writeIfChanged } from "@lane-stack/host";
import { asLines } from "./object-store.js";
import { gitConfig, type Slot } from "./slot.js";

/** The folders that stay, and the files that are to be in them. */
type Skeleton = { [name: string]: Skeleton | Buffer };

const FOLDER_MODE = 0o40755;
const FILE_MODE = 0o100644;
const IDENTITY = "[user]\n\tname = Lane\n\temail = lane@localhost\n";
const SETTINGS = `${IDENTITY}[commit]
\tgpgsign = false
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

/** Gives the tree a new git directory on `commit`. It has the history that was lent, and shares nothing else. */
export function createPrivateGit(slot: Slot, commit: string): void {
  const { commonDir } = slot.repository;
  const gitDir = join(slot.tree, ".git");
  const excludes = Buffer.from(slot.userGit?.ignoreRules ?? "", "latin1");
  emptyFolder(gitDir, {
    HEAD: Buffer.from("ref: refs/heads/lane\n"),
    config: Buffer.from(gitConfig(slot) + SETTINGS),
    refs: { heads: { lane: Buffer.from(`${commit}\n`) } },
    objects: { info: { alternates: Buffer.from(asLines(slot.history.stores)) } },
    info: { exclude: excludes },
    "packed-refs": Buffer.from(packRefs(slot.history.refs)),
  });
  if (existsSync(join(commonDir, "shallow"))) copyFileSync(join(commonDir, "shallow"), join(gitDir, "shallow"));
  copyGitIndex(join(slot.gitDir, "index"), join(gitDir, "index"));
  writeIfChanged(join(slot.gitDir, "info/exclude"), excludes);
  const firstBranch = slot.userGit?.firstBranch;
  const init = firstBranch ? `[init]\n\tdefaultBranch = ${JSON.stringify(firstBranch)}\n` : "";
  writeIfChanged(slot.gitDefaults, `${IDENTITY}[include]\n\tpath = /etc/gitconfig\n${init}`);
}

/** A `packed-refs` file, less any ref whose name would clash with the Lane's own branch. */
function packRefs(refs: Map<string, string>): string {
  return [...refs].flatMap(([ref, id]) => (/^refs\/heads\/lane(?:\/|$)/.test(ref) ? [] : `${id} ${ref}\n`)).join("");
}

/** Leaves just `skeleton`. Removing and making all that again would be most of a small checkout's cost. */
export function emptyFolder(folder: string, skeleton: Skeleton = {}): void {
  const stats = lstatSync(folder, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) {
    removeTree(folder);
    mkdirSync(folder);
  }
  if (stats?.mode !== FOLDER_MODE) chmodSync(folder, 0o755);
  for (const entry of readdirSync(folder, "buffer")) {
    if (!Object.hasOwn(skeleton, entry.toString())) removeTree(Buffer.concat([Buffer.from(`${folder}/`), entry]));
  }
  for (const [name, inner] of Object.entries(skeleton)) {
    if (Buffer.isBuffer(inner)) restoreFile(`${folder}/${name}`, inner);
    else emptyFolder(`${folder}/${name}`, inner);
  }
}

/** Anything may be in its place, a link included, and nothing is written through that. */
function restoreFile(path: string, content: Buffer): void {
  const stats = lstatSync(path, { throwIfNoEntry: false });
  const isPlain = stats?.mode === FILE_MODE && stats.nlink === 1 && stats.size === content.length;
  if (isPlain && readFileSync(path).equals(content)) return;
  if (stats) removeTree(path);
  writeFileSync(path, content);
}

/** The Lane's index, if it is an ordinary file that the Lane has written to. */
export function changedPrivateIndex(slot: Slot): string | undefined {
  const path = join(slot.tree, ".git/index");
  const stats = isFolder(dirname(path)) ? unlessMissing(() => lstatSync(path)) : undefined;
  return stats?.isFile() && stats.mtimeMs % 1000 !== 0 ? path : undefined;
}
