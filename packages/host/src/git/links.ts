// Files that hold rules may be symbolic links, or lie in a linked folder. None of that may read as "no rules".
import { posix } from "node:path";
import { InputError } from "../errors.js";
import { git } from "./git.js";
import { readFilesAt } from "./read-files.js";

/** The symbolic links of one commit. */
export interface Links {
  paths: string[];
  /** Every link on the way from `path`, then where it ends, unless that is outside the repository. */
  follow(this: void, path: string): { passed: string[]; target?: string };
  /** Git's mode for the path, or undefined if the commit lacks it. */
  findMode(this: void, path: string): string | undefined;
}

const MODES = { link: "120000", folder: "040000", submodule: "160000" };
/** As many as Linux follows. */
const MAX_LINKS = 40;

/** With `folder`, a commit that has no link there is read no further. */
export async function readLinks(root: string, commit: string, folder?: string): Promise<Links> {
  const listing = `\0${await git(root, ["ls-tree", "-r", "-t", "-z", commit, "--", ...(folder ? [folder] : [])])}`;
  const links = [...listing.matchAll(/\0(?:120000) blob (\w+)\t([^\0]+)/g)];
  if (folder && links.length > 0) return readLinks(root, commit);
  const input = links.map(([, object]) => `${object}\n`).join("");
  const output = input && (await git(root, ["cat-file", "--batch=%(objectname)"], { input }));
  const texts = new Map([...output.matchAll(/^([0-9a-f]{40,})\n(.*)/gm)].map(([, object, text]) => [object, text]));
  const targets = new Map(links.map(([, object, path = ""]) => [path, texts.get(object) ?? "/"]));
  return {
    paths: [...targets.keys()],
    follow: (path) => follow(targets, path),
    findMode(path) {
      const at = listing.indexOf(`\t${path}\0`);
      return at < 0 ? undefined : listing.slice(listing.lastIndexOf("\0", at) + 1, at).split(" ")[0];
    },
  };
}

/** Those of `paths` that the commit has. Throws `InputError` for one that seems to be there, but cannot be read. */
export async function readRuleFiles(
  root: string,
  commit: string,
  paths: readonly string[],
  folder?: string,
): Promise<{ files: Map<string, Buffer>; links: Links }> {
  const reading = readFilesAt(root, commit, paths);
  // When both fail, as on an unknown commit, the reading's error is the clear one.
  const [files, links] = await Promise.all([reading, readLinks(root, commit, folder).finally(() => reading)]);
  for (const path of paths) {
    const fault = files.has(path) ? undefined : explainMissing(links, path);
    if (fault) throw new InputError(`${path} cannot be read from the commit: ${fault}. Commit the file itself.`);
  }
  return { files, links };
}

function explainMissing({ follow, findMode }: Links, path: string): string | undefined {
  const { passed, target } = follow(path);
  if (target === undefined) return `the link ${passed.at(-1)} leads out of the repository, or in a circle`;
  const names = target.split("/");
  const submodule = names.map((_, at) => names.slice(0, at + 1).join("/")).find((p) => findMode(p) === MODES.submodule);
  if (submodule) return `${submodule} is a submodule`;
  const broken = passed.find((link) => !findMode(follow(link).target ?? ""));
  if (broken) return `the link ${broken} leads to ${follow(broken).target}, which is not committed`;
  const mode = findMode(target);
  return mode && (mode === MODES.folder ? "it is a folder" : "git lacks its content");
}

function follow(targets: ReadonlyMap<string, string>, path: string): ReturnType<Links["follow"]> {
  const passed: string[] = [];
  const waiting = path.split("/");
  let current = ".";
  for (let name = waiting.shift(); name !== undefined; name = waiting.shift()) {
    const next = posix.join(current, name);
    const text = targets.get(next);
    if (text === undefined) current = next;
    else waiting.unshift(...text.split("/"));
    if (text !== undefined) passed.push(next);
    if (next === ".." || text?.startsWith("/") || passed.length > MAX_LINKS) return { passed };
  }
  return { passed, target: current };
}
