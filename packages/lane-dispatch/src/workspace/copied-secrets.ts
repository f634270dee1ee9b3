// A Lane can read the files that `copy` gives it and the variables that it inherits, and may paste one of their secrets into its work.
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { askGit, type Change, findFilteredContents, redact, splitNul, unlessMissing } from "@lane-stack/host";
import { isSecretName } from "@lane-stack/jev";
import { ADAPTERS } from "../agents/adapters/registry.js";
import type { UserContext } from "../config/user-context.js";
import { findCopies } from "./preparation.js";
import type { Slot } from "./slot.js";
import type { CopiedSecret, FileSearch, SecretSearch } from "./types.js";

const MAX_FILES = 500;
const MAX_FILE_BYTES = 256 * 1024;
const MAX_LFS_BYTES = 64 * 2 ** 20;
/** With more changed files, the whole commit is searched, since a command line is limited. */
const MAX_NAMED_PATHS = 500;
const MIN_SECRET_LENGTH = 8;
/** A name and its value, as in dotenv, JSON, YAML, TOML, INI and properties files. */
const FIELD = /([\w.-]{1,80})["']?[ \t]*[:=][ \t]*(?:"((?:[^"\\\n]|\\.)*)"|'([^'\n]*)'|([^\s"'{[]\S*))/g;
const URL_PASSWORD = /:\/\/[^\s:/@]*:([^\s/@]+)@/g;
const PRIVATE_KEY = /-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----([^]*?)-----END/g;
/** A value that is made of such words alone is a placeholder, whatever its name. */
const ORDINARY_WORDS =
  /localhost|development|production|postgres(?:ql)?|password|passwd|placeholder|example|default|change_?(?:me|it)|testing|minio|mysql|redis|secret|token|dummy|admin|local|sample|insecure|super|guest|fake|test|root|user|pass|your|here|none|null|true|false|dev|key|api|jwt|app|my|db|x{3,}|12345?6?7?8?9?0?|123|[\W_]/gi;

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
  const copied = copy.length > 0 ? await readCopiedSecrets(slot, copy) : [];
  return new Map([...readInheritedSecrets(owner), ...copied]);
}

/** Each secret value of the `copy` files, with words for where it is from. */
export async function readCopiedSecrets(slot: Slot, copy: readonly string[]): Promise<Map<string, string>> {
  const { root } = slot.repository;
  return new Map(
    (await findCopies(slot, copy))
      .flatMap((path) => listSmallFiles(root, path))
      .slice(0, MAX_FILES)
      .flatMap((path) => readSecrets(path, readFileSync(join(root, path), "utf8"))),
  );
}

function readInheritedSecrets({ config, env }: UserContext): Array<[string, string]> {
  const names = [...config.env, ...Object.values(ADAPTERS).flatMap(({ login }) => login?.tokenEnv ?? [])];
  return names.flatMap((name) => (env[name] ? readSecrets("your environment", `${name}='${env[name]}'`) : []));
}

function readSecrets(file: string, text: string): Array<[string, string]> {
  if (text.includes("\0")) return [];
  const secrets: Array<[string, string]> = [];
  for (const [, name = "", ...spellings] of text.matchAll(FIELD)) {
    const value = spellings.find(Boolean) ?? "";
    const isNamedSecret = isSecretName(name) || isSecretName(`_${name}`) || /secret|passw|_salt$/i.test(name);
    const isReference = /^(?:\$[{(A-Z]|<|\.{0,2}\/[\w./-]*[./]|https?:\/\/[^/@]*\/?$)/.test(value);
    if (isNamedSecret ? !isReference : !value.includes("://") && redact(value) !== value) {
      secrets.push([value, `${name} in ${file}`]);
    }
  }
  for (const [, password = ""] of text.matchAll(URL_PASSWORD)) secrets.push([password, `a password in ${file}`]);
  for (const [, body = ""] of text.matchAll(PRIVATE_KEY)) {
    // The first line is much the same in every key of a kind.
    const lines = body.replaceAll("\\n", "\n").match(/[\w+/]{40,}/g) ?? [];
    for (const line of lines.slice(lines.length > 1 ? 1 : 0)) secrets.push([line, `the private key in ${file}`]);
  }
  const isLoneValue = /^[\w+/.~-]{16,}=*$/.test(text.trim());
  if (isLoneValue) secrets.push([text.trim(), `the content of ${file}`]);
  return secrets.filter(
    ([value]) => value.length >= MIN_SECRET_LENGTH && !/^\d{0,2}$/.test(value.replace(ORDINARY_WORDS, "")),
  );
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

function listSmallFiles(root: string, path: string): string[] {
  const stats = unlessMissing(() => statSync(join(root, path)));
  if (!stats?.isDirectory()) return stats?.isFile() && stats.size <= MAX_FILE_BYTES ? [path] : [];
  return readdirSync(join(root, path), { withFileTypes: true })
    .filter((entry) => !entry.isSymbolicLink() && !/^(?:node_modules|\.venv)$/.test(entry.name))
    .flatMap(({ name }) => listSmallFiles(root, `${path}/${name}`));
}
