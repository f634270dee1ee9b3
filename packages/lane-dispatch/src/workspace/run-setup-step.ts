import { lstatSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { sha256, unlessMissing } from "@lane-stack/host";
import { resetTracked } from "./checkout.js";
import { hashFile, type InstalledFile, parseName, storeFiles } from "./install-files.js";
import type { InstallStore, StepFiles, StepResult } from "./install-store.js";
import { listTree } from "./listing.js";
import { isManifest, parsePackageJson } from "./manifests.js";
import { decideInputs, digestInputs, type Tree } from "./setup-inputs.js";
import type { SetupStep } from "./setup-steps.js";
import { readTreeText } from "./tracked-files.js";
import type { ExecResult } from "./types.js";
import { findLatestChange, watchReads } from "./watch-reads.js";

export interface StepRun {
  step: SetupStep;
  number: number;
  key: string;
  /** What the steps before it left. It is in the tree already. */
  before: StepFiles | undefined;
  isSandboxed: boolean;
  exec(this: void, command: string): Promise<ExecResult>;
}

/** Runs one step, and stores what it left together with what it depended on. */
export async function runSetupStep(
  store: InstallStore,
  tree: Tree,
  { step, number, key, before, isSandboxed, exec }: StepRun,
): Promise<StepResult | ExecResult> {
  const { slot } = tree;
  const ownCaches = Buffer.from(join(slot.folder, "caches"));
  const cachesBefore = findLatestChange(ownCaches);
  store.forgetLatest(number);
  if (step.postponed.length > 0) removeScripts(tree, step.postponed);
  const stopWatching = watchReads(slot, tree.tracked);
  const run = await exec(step.command);
  if (!run.ok) {
    await resetTracked(slot, tree.commit);
    return run;
  }
  const reads = stopWatching();
  const { roots } = await listTree(slot);
  // An install that rewrites its lockfile must not change what is judged.
  const editedPaths = [...new Set([...(before?.editedPaths ?? []), ...reads.edited])].filter(
    (path) => !isManifest(path),
  );

  return store.locked(async () => {
    const [made, edits] = [storeFiles(store.folder, slot, roots), storeFiles(store.folder, slot, editedPaths)];
    await resetTracked(slot, tree.commit);
    if (reads.unseen === "clones") reads.files.push(...findClones(tree, made.files, before));
    const inputs = decideInputs(tree, step, reads, roots);
    const leftNothing = digestFiles(made.files) === digestFiles(before?.files ?? []) && reads.edited.length === 0;
    const mayReachOutside = isSandboxed
      ? findLatestChange(ownCaches) !== cachesBefore
      : !step.isInstall && inputs.extent !== "named";
    const isPinned =
      leftNothing || mayReachOutside || !made.isMovable || !edits.isMovable || inputs.words.includes("PORT");
    const contents = digestFiles([...made.files, ...edits.files]);
    return store.add(
      { step: number, key, inputs, inputsDigest: digestInputs(tree, inputs), contents, origin: slot.folder, isPinned },
      { files: made.files, editedPaths, edits: edits.files },
    );
  });
}

function removeScripts({ slot }: Tree, names: readonly string[]): void {
  const manifest = parsePackageJson(readTreeText(slot, "package.json"));
  const scripts = Object.entries(manifest?.scripts ?? {}).filter(([name]) => !names.includes(name));
  rmSync(slot.at("package.json"));
  writeFileSync(
    slot.at("package.json"),
    JSON.stringify({ ...manifest, scripts: Object.fromEntries(scripts) }, null, 2),
  );
}

/** Where a file can be copied without being read, the copy gives it away. */
function findClones({ slot, tracked }: Tree, files: readonly InstalledFile[], before: StepFiles | undefined): string[] {
  const earlier = new Set(before?.files.map((file) => file.join()));
  const copies = files
    .filter((file) => file[1] === "file" && !earlier.has(file.join()))
    .map(([, , name]) => parseName(name));
  const [sizes, hashes] = [new Set(copies.map(({ size }) => size)), new Set(copies.map(({ hash }) => hash))];
  return [...tracked.keys()].filter((path) => {
    const stats = unlessMissing(() => lstatSync(slot.at(path)));
    return stats?.isFile() && sizes.has(stats.size) && hashes.has(hashFile(slot.at(path)));
  });
}

function digestFiles(files: readonly InstalledFile[]): string {
  return sha256(files.join("\0"));
}
