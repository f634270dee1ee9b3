import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  git,
  type GitOptions,
  MARK_VARIABLE,
  removeTree,
  type Repository,
  sha256,
  writeIfChanged,
} from "@lane-stack/host";
import { type FolderStamps, readStamps, takeStamps, writeStamps } from "./folder-stamps.js";
import { clearHazards } from "./hazards.js";
import type { UserGit } from "./user-git.js";

/** What the git in a tree has of the user's repository. */
export interface LentHistory {
  stores: string[];
  refs: Map<string, string>;
}

/** Exists while nothing has run in the tree since its hazards were cleared. */
const CLEARED = "cleared";
const STAMPS = "folders.json";
const OWN_SETTINGS = `[core]
\texcludesFile = /dev/null
\tlogAllRefUpdates = false
[checkout]
\tworkers = 0
\tthresholdForParallelism = 2000
`;

/** The place of one workspace in the pool. A Lane can write to `tree` and `tmp` only. */
export class Slot {
  readonly repository: Repository;
  readonly folder: string;
  readonly laneHome: string;
  readonly tree: string;
  readonly tmp: string;
  /** Links to programs of the tree, which stand in for the user's links into their checkout. */
  readonly programs: string;
  /** Git's lowest settings, for every repository that a process here makes. */
  readonly gitDefaults: string;
  /** Our git directory. The Lane's own is `tree/.git`, and we never run git with that one. */
  readonly gitDir: string;
  /** Starts the mark of every process that works here. */
  readonly mark: string;
  /** Both are set by each checkout. */
  history: LentHistory = { stores: [], refs: new Map() };
  userGit: UserGit | undefined;
  /** After a Lane's snapshot, and until anything else runs here: its tree, and the only paths that git must write for it. */
  snapshot: { tree: string; paths: string[] } | undefined;
  readonly #treeBytes: string;
  #stamps: FolderStamps | undefined;

  constructor(repository: Repository, folder: string) {
    this.repository = repository;
    this.folder = folder;
    this.laneHome = join(folder, "../../..");
    this.tree = join(folder, "tree");
    this.#treeBytes = Buffer.from(this.tree).toString("latin1");
    this.tmp = join(folder, "tmp");
    this.programs = join(folder, "programs");
    // Inside a folder that the sandbox shows anyway, since each mount slows its start.
    this.gitDefaults = join(folder, "objects/info/gitconfig");
    this.gitDir = join(folder, "git");
    this.mark = `${sha256(folder).slice(0, 16)}.`;
  }

  /**
   * Runs git on the tree with no configuration at all, since a filter of the user's could run a script of the
   * writer's. Objects go straight to the user's store. Paths come back as bytes, to be passed to `at`.
   */
  async git(args: readonly string[], options: GitOptions = {}): Promise<string> {
    this.clearHazards();
    return git(this.tree, args, {
      encoding: "latin1",
      ...options,
      env: {
        GIT_DIR: this.gitDir,
        GIT_WORK_TREE: this.tree,
        GIT_OBJECT_DIRECTORY: join(this.repository.commonDir, "objects"),
        GIT_CONFIG_GLOBAL: "/dev/null",
        GIT_CONFIG_NOSYSTEM: "1",
        GIT_CONFIG_COUNT: undefined,
        GIT_CONFIG_PARAMETERS: undefined,
        [MARK_VARIABLE]: this.mark,
        ...options.env,
      },
    });
  }

  /** Call it before and after anything of a Lane's or a project's runs in the tree. */
  expectHazards(): void {
    this.snapshot = undefined;
    removeTree(join(this.folder, CLEARED));
  }

  clearHazards(): void {
    const note = join(this.folder, CLEARED);
    if (existsSync(note)) return;
    for (const root of [this.tree, this.tmp]) clearHazards(root, this.folder, this.stamps);
    writeFileSync(note, "");
  }

  /** The tree's folders as the last checkout left them. */
  get stamps(): FolderStamps | undefined {
    return (this.#stamps ??= readStamps(join(this.folder, STAMPS)));
  }

  takeStamps(commit: string, provided: string | undefined): void {
    this.#stamps = takeStamps(this.tree, { commit, provided }, this.stamps);
  }

  /** For whoever takes the slot next. */
  saveStamps(): void {
    if (this.#stamps) writeStamps(join(this.folder, STAMPS), this.#stamps);
  }

  /** Whether names that differ only in case are one file here, as on most Macs. */
  ignoresCase(): boolean {
    return existsSync(join(this.folder, "TREE"));
  }

  /** The place of a path that `git` printed. */
  at(path: string): Buffer {
    return Buffer.from(`${this.#treeBytes}/${path}`, "latin1");
  }

  create(): void {
    for (const folder of [this.tree, this.tmp, join(this.gitDir, "refs"), join(this.gitDir, "info")]) {
      mkdirSync(folder, { recursive: true });
    }
    writeIfChanged(join(this.gitDir, "config"), gitConfig(this) + OWN_SETTINGS);
    const head = join(this.gitDir, "HEAD");
    if (!existsSync(head)) writeFileSync(head, "ref: refs/heads/lane\n");
    for (const name of ["HEAD.lock", "index.lock", "snapshot-index.lock"]) removeTree(join(this.gitDir, name));
  }
}

export function gitConfig(slot: Slot): string {
  const { objectFormat } = slot.repository;
  const extension = objectFormat === "sha1" ? "" : `[extensions]\n\tobjectformat = ${objectFormat}\n`;
  // What `git init` would find out about the file system.
  const names = `\tignoreCase = ${slot.ignoresCase()}\n\tprecomposeUnicode = true\n`;
  return `[core]\n\trepositoryformatversion = ${extension ? 1 : 0}\n\tbare = false\n${names}${extension}`;
}
