import {
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve } from "node:path";
import { isFolder, removeTree, unlessMissing } from "../system/files.js";
import type { Repository } from "../system/repository.js";
import { gitConfig, type Slot } from "./slot.js";

const SETTINGS = `[user]
\tname = Lane
\temail = lane@localhost
[commit]
\tgpgsign = false
[gc]
\tauto = 0
[maintenance]
\tauto = false
`;

/** Gives the tree a new git directory on `commit`. It borrows the repository's objects and shares nothing else. */
export function createPrivateGit(slot: Slot, commit: string): void {
  const { commonDir } = slot.repository;
  const gitDir = join(slot.tree, ".git");
  const excludes = unlessMissing(() => readFileSync(join(commonDir, "info/exclude"))) ?? "";
  const files = {
    HEAD: "ref: refs/heads/lane\n",
    config: gitConfig(slot.repository) + SETTINGS,
    "refs/heads/lane": `${commit}\n`,
    "objects/info/alternates": `${join(commonDir, "objects")}\n`,
    "info/exclude": excludes,
  };
  removeTree(gitDir);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(gitDir, name)), { recursive: true });
    writeFileSync(join(gitDir, name), content);
  }
  if (existsSync(join(commonDir, "shallow"))) copyFileSync(join(commonDir, "shallow"), join(gitDir, "shallow"));
  copyIndex(slot, join(gitDir, "index"));
  writeFileSync(join(slot.gitDir, "HEAD"), `${commit}\n`);
  writeFileSync(join(slot.gitDir, "info/exclude"), excludes);
}

/** The copy keeps the index's time, by which git knows the files that may have changed without showing it. */
export function copyIndex(slot: Slot, destination: string): void {
  const index = join(slot.gitDir, "index");
  copyFileSync(index, destination);
  const seconds = Math.floor(statSync(index).mtimeMs / 1000);
  utimesSync(destination, seconds, seconds);
}

/** The Lane's index, if it is an ordinary file that the Lane has written to. */
export function changedPrivateIndex(slot: Slot): string | undefined {
  const path = join(slot.tree, ".git/index");
  const stats = isFolder(dirname(path)) ? unlessMissing(() => lstatSync(path)) : undefined;
  return stats?.isFile() && stats.mtimeMs % 1000 !== 0 ? path : undefined;
}

/** The repository's object store, and those that it borrows from in turn. */
export function objectStores({ commonDir }: Repository): string[] {
  const stores = new Set([join(commonDir, "objects")]);
  for (const store of stores) {
    const lines = unlessMissing(() => readFileSync(join(store, "info/alternates"), "utf8"))?.split("\n") ?? [];
    for (const line of lines) if (line && !line.startsWith("#")) stores.add(resolve(store, line));
  }
  return [...stores];
}
