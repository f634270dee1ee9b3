// The one rule of reuse: what a step of `setup` made serves another commit only if all that it could have learned from
// the tree is the same there.
import { sha256 } from "@lane-stack/host";
import * as z from "zod/mini";
import {
  describeDependencies,
  fileName,
  isLockfile,
  isManifest,
  listLifecycleScripts,
  parsePackageJson,
} from "./manifests.js";
import type { SetupStep } from "./setup-steps.js";
import type { Slot } from "./slot.js";
import { GITLINK_MODE } from "./submodules.js";
import { parentFolder, readTreeText, toBytes, type TrackedFiles } from "./tracked-files.js";
import type { Reads } from "./watch-reads.js";

/** Git's id for no content, under SHA-1 and SHA-256. */
const EMPTY_FILE =
  /e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813/;

const texts = z.array(z.string());

/** Which parts of a tree a step depends on, besides the manifests. */
export const inputsSchema = z.object({
  /**
   * `commit`: the commit itself. `tree`: every file. `paths`: the files below, and the name of every other, since a
   * build also depends on files that it looked for and did not find. `named`: the files and folders below.
   */
  extent: z.enum(["commit", "tree", "paths", "named"]),
  files: texts,
  listedFolders: texts,
  /** Of its command and scripts. Asking whether a file exists leaves no trace, but takes the file's name. */
  words: texts,
  /** Where it left its results. A commit that has files of its own there needs a run of its own. */
  roots: texts,
});
export type Inputs = z.output<typeof inputsSchema>;

export interface Tree {
  slot: Slot;
  commit: string;
  tracked: TrackedFiles;
}

/** Sums up the manifests. For an install that runs no script of the project's, only their dependencies count. */
export function digestManifests(tree: Tree, step: SetupStep): string {
  const onlyDependencies = runsNoScript(tree, step);
  const manifests = [...tree.tracked].flatMap(([path, object]) => {
    if (!isManifest(path)) return [];
    const isJson = fileName(path) === "package.json" || path === "package-lock.json";
    const manifest = onlyDependencies && isJson ? parsePackageJson(readTreeText(tree.slot, path)) : undefined;
    return [path, manifest ? describeDependencies(path, manifest) : object];
  });
  return sha256(manifests.join("\0"));
}

/** The words of a step's command, and of the package scripts that it can reach. */
function collectWords(tree: Tree, step: SetupStep, texts: readonly string[] = []): Set<string> {
  if (runsNoScript(tree, step)) return new Set();
  const words = new Set([step.command, ...texts].flatMap(splitWords));
  const manifests = listPackages(tree).map((path) => parsePackageJson(readTreeText(tree.slot, path)));
  if (step.isInstall || /\b(?:p?npm|yarn|bun)\b(?! run\b)/.test([step.command, ...texts].join("\n"))) {
    for (const name of manifests.flatMap(listLifecycleScripts)) words.add(name);
  }
  // A set's loop also visits what is added meanwhile.
  for (const word of words) {
    const scripts = manifests.flatMap((manifest) =>
      ["pre", "", "post"].map((hook) => manifest?.scripts?.[hook + word]),
    );
    for (const script of scripts)
      if (typeof script === "string") for (const next of splitWords(script)) words.add(next);
  }
  return words;
}

/** Call it with the tracked files back as the commit has them. */
export function decideInputs(tree: Tree, step: SetupStep, reads: Reads, roots: readonly string[]): Inputs {
  const files = reads.files.filter((path) => !isManifest(path));
  const named = collectWords(tree, step);
  const isScript = (path: string): boolean =>
    /(?:^|\/)(?:[Mm]akefile|[Jj]ustfile)$/.test(path) || (named.has(fileName(path)) && /\.(?:sh|txt)$/.test(path));
  const readsSource = files.some((path) => !isScript(path) && !/(?:^|\/)\.(?:git|npm)ignore$/.test(path));
  const scripts = reads.files.filter((path) =>
    isManifest(path) ? /\.(?:py|cjs|exs|kts|gradle)$/.test(path) : isScript(path),
  );
  const holdsReadFile = (folder: string): boolean => files.some((path) => path.startsWith(`${folder}/`));
  const extent = reads.usedGit ? "commit" : reads.unseen === "reads" ? "tree" : readsSource ? "paths" : "named";
  return {
    extent,
    // An install that copies a package out of the tree, as for `file:`, copies all of its manifest.
    files: [...files, ...reads.files.filter((path) => isManifest(path) && holdsReadFile(parentFolder(path)))],
    // A package manager lists folders to find manifests, and those count wherever they are.
    listedFolders: runsNoScript(tree, step) ? [] : reads.listedFolders,
    words: [
      ...collectWords(
        tree,
        step,
        scripts.filter((path) => !isLockfile(path)).map((path) => readTreeText(tree.slot, path)),
      ),
    ],
    roots: [...roots],
  };
}

/** Equal for two commits only if they agree in all of `inputs`. */
export function digestInputs({ commit, tracked }: Tree, inputs: Inputs): string {
  if (inputs.extent === "commit") return commit;
  const [files, listed, words, roots] = [inputs.files, inputs.listedFolders, inputs.words, inputs.roots].map(
    (list) => new Set(list),
  ) as [Set<string>, Set<string>, Set<string>, Set<string>];
  const aboveRoots = new Set(inputs.roots.flatMap(listParents));
  const parts = new Set<string>();
  for (const [path, object] of tracked) {
    const isNamed = words.has(fileName(path)) && !isManifest(path);
    if (
      inputs.extent === "tree" ||
      files.has(path) ||
      isNamed ||
      aboveRoots.has(path) ||
      object.startsWith(GITLINK_MODE)
    ) {
      parts.add(`${path}\0${object}`);
    }
    // A program that packs or copies files need not read one that it knows to be empty.
    if (inputs.extent === "paths" && EMPTY_FILE.test(object)) parts.add(`${path}\0${object}`);
    for (let place = path; place !== "."; place = parentFolder(place)) {
      const isSeen = listed.has(parentFolder(place)) || words.has(fileName(place));
      if (isSeen) parts.add(place);
      if (inputs.extent === "paths" || roots.has(place) || words.has(fileName(place))) parts.add(path);
    }
  }
  return sha256([...parts].join("\0"));
}

export function readsBeyondManifests({ extent, files }: Inputs): boolean {
  return extent !== "named" || files.length > 0;
}

function runsNoScript(tree: Tree, { command, isInstall, postponed }: SetupStep): boolean {
  // These may build the project itself, by a manifest that is a program or names one.
  if (!isInstall || /\b(?:uv|pip|composer|mix)\b/.test(command)) return false;
  return listPackages(tree).every(
    (path) =>
      (path === "package.json" && postponed.length > 0) ||
      listLifecycleScripts(parsePackageJson(readTreeText(tree.slot, path))).length === 0,
  );
}

function listPackages({ tracked }: Tree): string[] {
  return [...tracked.keys()].filter((path) => path === "package.json" || path.endsWith("/package.json"));
}

function listParents(path: string): string[] {
  return path === "." ? [] : [parentFolder(path), ...listParents(parentFolder(path))];
}

function splitWords(text: string): string[] {
  return toBytes(text).match(/[\w.@:+\x80-\xff-]+/g) ?? [];
}
