// A Lane can read the files that `copy` gives it and the variables that it inherits, and may paste one of their secrets into its work.
import { readFileSync, statSync } from "node:fs";
import { askGit, type Change, findFilteredContents, redact, splitNul } from "@lane-stack/host";
import { ADAPTERS } from "../agents/adapters/registry.js";
import type { UserContext } from "../config/user-context.js";
import { readCopiedFiles } from "./copied-files.js";
import { findCopies } from "./preparation.js";
import { readSecrets } from "./secret-values.js";
import type { Slot } from "./slot.js";
import { findReplacedKeys, type ReplacedKey } from "./stand-ins.js";
import type { CopiedSecret, FileSearch, SecretSearch } from "./types.js";

const MAX_LFS_BYTES = 64 * 2 ** 20;
/** With more changed files, the whole commit is searched, since a command line is limited. */
const MAX_NAMED_PATHS = 500;

/** The changed files of `commit` that hold a secret that a Lane is given. One that `base` has already is no secret. */
export async function findCopiedSecrets(
  slot: Slot,
  owner: UserContext,
  { copy, base, commit, changes }: SecretSearch,
): Promise<CopiedSecret[]> {
  const written = changes.filter(({ status }) => status !== "deleted");
  if (written.length === 0) return [];
  const { root } = slot.repository;
  const origins = await readGivenSecrets(slot, owner, copy);
  if (origins.size === 0) return [];

  const values = [...origins.keys()];
  const paths = written.map(({ path }) => path);
  const inFiles = await search(root, commit, values, paths.length > MAX_NAMED_PATHS ? [] : paths);
  const hits = [...inFiles, ...(await searchBeyondBlobs(slot, commit, values, written))];
  const isWritten = new Set(paths);
  const found = new Map<string, CopiedSecret>();
  for (const value of new Set(hits.map((hit) => hit.value))) {
    if ((await search(root, base, [value], [])).length > 0) continue;
    for (const { path } of hits.filter((hit) => hit.value === value && isWritten.has(hit.path))) {
      found.set(path, { path: redact(path, values), origin: origins.get(value) ?? "" });
    }
  }
  return [...found.values()];
}

/** Those of `files`, which lie below `folder` and outside git, whose name or content holds such a secret. */
export async function findSecretFiles(
  slot: Slot,
  owner: UserContext,
  { copy, folder, files }: FileSearch,
): Promise<string[]> {
  const values = [...(await readGivenSecrets(slot, owner, copy)).keys()];
  if (values.length === 0) return [];
  const args = ["grep", "--no-index", "--no-full-name", "--no-color", "-a", "-l", "-z", "-F", "-f", "-"];
  const holding = new Set(splitNul((await askGit(folder, args, { input: `${values.join("\n")}\n` })) ?? ""));
  return files.filter((path) => holding.has(path) || values.some((value) => path.includes(value)));
}

async function readGivenSecrets(slot: Slot, owner: UserContext, copy: readonly string[]): Promise<Map<string, string>> {
  const { secrets } = await readCopiedSecrets(slot, owner, copy);
  return new Map([...readInheritedSecrets(owner), ...secrets]);
}

/**
 * Each secret value of the `copy` files, with words for where it is from. A key's stand-in counts as one, since work that
 * holds it is a copy of the file.
 */
export async function readCopiedSecrets(
  slot: Slot,
  owner: UserContext,
  copy: readonly string[],
): Promise<{ secrets: Map<string, string>; replacedKeys: ReplacedKey[] }> {
  const files = copy.length > 0 ? readCopiedFiles(slot, await findCopies(slot, copy)) : [];
  const secrets = new Map(
    files.flatMap(({ path, content, encoding }) => readSecrets(path, content.toString(encoding))),
  );
  const replacedKeys = findReplacedKeys(files, owner);
  for (const { name, path, value, standIn } of replacedKeys) {
    const origin = secrets.get(value) ?? `${name} in ${path}`;
    secrets.set(value, origin).set(standIn, origin);
  }
  return { secrets, replacedKeys };
}

function readInheritedSecrets({ config, env }: UserContext): Array<[string, string]> {
  const names = [...config.env, ...Object.values(ADAPTERS).flatMap(({ login }) => login?.tokenEnv ?? [])];
  return names.flatMap((name) => (env[name] ? readSecrets("your environment", `${name}='${env[name]}'`) : []));
}

async function search(
  root: string,
  commit: string,
  values: readonly string[],
  paths: readonly string[],
): Promise<Array<{ path: string; value: string }>> {
  const options = ["--no-color", "--no-line-number", "--no-column", "--no-recurse-submodules", "-a", "-o", "-z", "-F"];
  const args = ["--literal-pathspecs", "grep", ...options, "-f", "-", commit, "--", ...paths];
  const output = (await askGit(root, args, { input: `${values.join("\n")}\n` })) ?? "";
  return [...output.matchAll(/[^:]*:([^\0]*)\0(.*)\n?/g)].map(([, path = "", value = ""]) => ({ path, value }));
}

/** A push also publishes a file's name, a link's target and what LFS holds. */
async function searchBeyondBlobs(
  slot: Slot,
  commit: string,
  values: readonly string[],
  written: readonly Change[],
): Promise<Array<{ path: string; value: string }>> {
  const contents = await findFilteredContents(slot.repository, commit);
  const inLfs = new Map(contents.filter(({ filter }) => filter === "lfs").map(({ path, source }) => [path, source]));
  return written.flatMap(({ path, link = "" }) => {
    const source = inLfs.get(path);
    const content = source && statSync(source).size <= MAX_LFS_BYTES ? readFileSync(source) : "";
    const holds = (value: string): boolean => `${path}\n${link}`.includes(value) || content.includes(value);
    return values.filter(holds).map((value) => ({ path, value }));
  });
}
