import { randomUUID } from "node:crypto";
import { rmSync, statSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import { listFolder, readCache, removeTree, unlessMissing, withLock, writeState } from "@lane-stack/host";
import * as z from "zod/mini";
import { type InstalledFile, removeUnusedFiles } from "./install-files.js";
import { inputsSchema } from "./setup-inputs.js";
import type { Slot } from "./slot.js";

const VERSION = 1;
const FOLDER = "installs";
/** Of each step: the base's, and one for each of several cards that change it. */
const KEPT_RESULTS = 6;

const texts = z.array(z.string());
const resultSchema = z.object({
  id: z.string(),
  /** The step's number in its setup. */
  step: z.number(),
  /** Sums up its command, environment and manifests, and the result that it started from. */
  key: z.string(),
  inputs: inputsSchema,
  inputsDigest: z.string(),
  /** Sums up what it left. */
  contents: z.string(),
  /** The folder of the workspace that ran it. */
  origin: z.string(),
  /** It holds in that workspace only, until the step runs there again: part of it lies outside the tree, or cannot move. */
  isPinned: z.boolean(),
});
// One entry for each installed file, so a plain test takes the place of a schema for each.
const fileList = z.custom<InstalledFile[]>((list) => Array.isArray(list) && list.every(isInstalledFile));
const filesSchema = z.object({ files: fileList, editedPaths: texts, edits: fileList });

/** One run of a step of `setup`. */
export type StepResult = z.output<typeof resultSchema>;
/** All untracked files after it, and the tracked ones that it changed. One that it removed has no entry in `edits`. */
export type StepFiles = z.output<typeof filesSchema>;

/** The results of setups, which all workspaces of a repository share. It is a cache: what is damaged is made again. */
export class InstallStore {
  readonly folder: string;
  readonly #slot: Slot;

  constructor(slot: Slot) {
    this.#slot = slot;
    this.folder = join(dirname(slot.folder), FOLDER);
  }

  /** For all that adds, links or removes stored files. */
  locked<Result>(work: () => Result | Promise<Result>): Promise<Result> {
    return withLock(`${this.folder}.lock`, work);
  }

  /** The results with this key, whatever their inputs. */
  list(key: string): StepResult[] {
    return this.#read(`${key}-`);
  }

  isUsable(result: StepResult): boolean {
    return !result.isPinned || (result.origin === this.#slot.folder && isLatest(result));
  }

  readFiles({ id }: StepResult): StepFiles | undefined {
    return readCache(join(this.folder, "files", `${id}.json`), VERSION, filesSchema);
  }

  noteUse({ id }: StepResult): void {
    unlessMissing(() => utimesSync(this.#resultPath(id), new Date(), new Date()));
  }

  /** Before a step runs: whatever it and later ones left outside this workspace's tree is about to change. */
  forgetLatest(step: number): void {
    const ids = readLatest(this.#slot.folder).slice(0, step);
    writeState(latestPath(this.#slot.folder), VERSION, { ids }, { durable: false });
  }

  add(made: Omit<StepResult, "id">, files: StepFiles): StepResult {
    const result = { ...made, id: `${made.key}-${randomUUID().slice(0, 8)}` };
    const latest = readLatest(this.#slot.folder);
    const ids = [...Array.from({ length: made.step }, (_, step) => latest[step] ?? ""), result.id];
    writeState(join(this.folder, "files", `${result.id}.json`), VERSION, files, { durable: false });
    writeState(latestPath(this.#slot.folder), VERSION, { ids }, { durable: false });
    writeState(this.#resultPath(result.id), VERSION, result, { durable: false });
    this.#prune();
    return result;
  }

  remove({ id }: StepResult): void {
    rmSync(this.#resultPath(id), { force: true });
  }

  readUnshared(): Set<string> {
    return new Set(readCache(join(this.folder, "unshared.json"), VERSION, z.object({ folders: texts }))?.folders);
  }

  addUnshared(folders: readonly string[]): void {
    const all = [...new Set([...this.readUnshared(), ...folders])];
    writeState(join(this.folder, "unshared.json"), VERSION, { folders: all }, { durable: false });
  }

  #prune(): void {
    const usedAt = new Map(this.#read("").map((result) => [result, statSync(this.#resultPath(result.id)).mtimeMs]));
    const newestFirst = [...usedAt].sort(([, a], [, b]) => b - a).map(([result]) => result);
    const kept = newestFirst.filter((result) =>
      result.isPinned
        ? isLatest(result)
        : newestFirst.filter(({ step, isPinned }) => step === result.step && !isPinned).indexOf(result) < KEPT_RESULTS,
    );
    const names = new Set(kept.map(({ id }) => `${id}.json`));
    for (const folder of ["results", "files"].map((name) => join(this.folder, name))) {
      for (const name of listFolder(folder)) if (!names.has(name)) rmSync(join(folder, name), { force: true });
    }
    const stored = kept.flatMap((result) => this.readFiles(result) ?? []);
    const files = stored.flatMap(({ files, edits }) => [...files, ...edits]);
    removeUnusedFiles(this.folder, new Set(files.map(([, , content]) => content)));
  }

  #read(prefix: string): StepResult[] {
    const folder = join(this.folder, "results");
    const names = listFolder(folder).filter((name) => name.startsWith(prefix) && name.endsWith(".json"));
    return names.flatMap((name) => readCache(join(folder, name), VERSION, resultSchema) ?? []);
  }

  #resultPath(id: string): string {
    return join(this.folder, "results", `${id}.json`);
  }
}

/** Frees the space of a pool's stored installs, unless a workspace is left that may be using them. */
export function removeInstalls(pool: string): Promise<void> {
  return withLock(join(pool, `${FOLDER}.lock`), () => {
    if (listFolder(pool).some((name) => /^\d+$/.test(name))) return;
    for (const name of [FOLDER, "caches"]) removeTree(join(pool, name));
  });
}

function isLatest({ id, step, origin }: StepResult): boolean {
  return readLatest(origin)[step] === id;
}

function readLatest(workspace: string): string[] {
  return readCache(latestPath(workspace), VERSION, z.object({ ids: texts }))?.ids ?? [];
}

function latestPath(workspace: string): string {
  return join(workspace, "latest-setup.json");
}

function isInstalledFile(entry: unknown): boolean {
  return Array.isArray(entry) && entry.length === 3 && entry.every((field) => typeof field === "string");
}
