// What the text of a file may call other files. It errs towards naming too much.
import { posix } from "node:path";
import { InputError } from "@lane-stack/host";
import { parseToml } from "@lane-stack/host/manifests";
import { readPackageJson } from "./manifest-settings.js";
import { LOCKFILE_NAMES } from "../scope/lockfiles.js";

export interface Reference {
  /** A path or a pattern, from some folder that the text does not say. */
  name: string;
  /** It is imported, so it may lack an ending, name a package, or lie on a search path. */
  isModule?: boolean;
}

const COMMENT_LINE =
  /^[ \t]*(?:\/\/(?!go:embed|\/ *<reference)|\/\*(?!.*\*\/ *\S)|\*(?!\S)|#(?![\w![]| *include\b)).*/gm;
/** A tool's settings name these in order not to use them. */
const LEFT_OUT = /\b(?:exclude|ignores|\w*[iI]gnorePatterns)["']?\s*:\s*\[[^\]]*\]/g;
/** Each kind is read by itself, so that an apostrophe does not put the other quotes out of step. */
const STRINGS = [/"((?:[^"\\\n]|\\.)*)"/g, /(?<![a-z]{2})'([^'\n]*)'/g, /`([^`]*)`/g];
/** `join("a", "b")` and `Path("a") / "b"` spell `a/b`. */
const BETWEEN_SEGMENTS = /["']\)? *[,/] *["']/g;
const VARIABLE = /[$#]?\{[^{},\n]*\}|\$\(\w+\)|\$\w+|%s?/g;
const QUOTED_IMPORT = /\b(?:import|from|require\w*|include\w*|load|use)[ (]*["'<]([^"'>\n]+)/g;
const GO_IMPORTS = /^import \(([^)]*)/gm;
const BARE_IMPORT =
  /^[ \t]*(?:pub(?:\(\w+\))? )?(?:from +([\w.]+) +)?(?:import|use|using|mod|require|extern crate) +(?:static +)?\(?\s*([\w.:\\]+(?: as \w+)?(?:,\s*[\w.]+)*)/gm;
const EMBEDDED = /^\/\/go:embed (.*)/gm;
/** In these a path needs no quotes. */
const UNQUOTED =
  /(?:^|\/)[^.]+$|\.(?:(?:ba|z)?sh|bats|mk|cmake|am|ac|in|ini|cfg|ya?ml|xml|\w+proj|mod|work|rspec|opts)$|CMakeLists\.txt$/;

const PACKAGE_MANIFEST = /(?:^|\/)(?:package\.json|Cargo\.toml|pyproject\.toml)$/;
/** The keys of a manifest that say what is published, or describe it. Its scripts count where the check runs them. */
const UNUSED_KEYS = /^(?:name|description|keywords|repository|homepage|files|directories|scripts|exclude|urls)$/;
const MEMBER_KEYS = /^(?:workspaces|members|default-members)$/;
const MEMBER_LISTS = /^(?:pnpm-workspace\.yaml|lerna\.json|go\.work)$/;

/** False for a file that names others only to list them, or to leave them out. */
export function mayRefer(path: string): boolean {
  return !LOCKFILE_NAMES.includes(posix.basename(path)) && !/ignore$|\.gitattributes$/.test(path);
}

/** A workspace's list of its packages counts only `withMembers`, or else each would depend on all the others. */
export function listReferences(path: string, source: string, withMembers: boolean): Reference[] {
  if (!withMembers && MEMBER_LISTS.test(posix.basename(path))) return [];
  const manifest = PACKAGE_MANIFEST.test(path) ? parseManifest(path, source) : undefined;
  if (manifest) return toPaths(listValues(manifest, withMembers).flatMap(splitString));

  const text = source.replace(COMMENT_LINE, "").replace(LEFT_OUT, "");
  const joined = text.replace(BETWEEN_SEGMENTS, "/");
  const strings = [...new Set([text, joined])].flatMap((each) => STRINGS.flatMap((kind) => capture(each, kind)));
  const unquoted = UNQUOTED.test(path) ? [text] : capture(text, EMBEDDED);
  const modules = [
    ...capture(text, QUOTED_IMPORT),
    ...capture(text, GO_IMPORTS).flatMap((block) => capture(block, /"(.+)"/g)),
    ...(/\.[cm]?[jt]sx?$/.test(path) ? [] : listBareImports(text)),
  ];
  return [
    ...toPaths([...[...new Set(strings)].flatMap(splitString), ...unquoted.flatMap(splitWords)]),
    ...[...new Set(modules)].map((name) => ({ name, isModule: true })),
  ];
}

function listBareImports(text: string): string[] {
  return [...text.matchAll(BARE_IMPORT)]
    .flatMap(([, from, names = ""]) => names.split(/,\s*/).map((name) => [from, name.replace(/ .*/, "")]))
    .map((parts) =>
      parts
        .join(".")
        .split(/[.:\\]+/)
        .filter(Boolean)
        .join("/"),
    );
}

/** A word of a sentence counts only if it looks like a path. */
function splitString(text: string): string[] {
  const words = splitWords(text);
  return words.length === 1 ? words : [text, ...words.filter((word) => /\/|\w\.\w/.test(word))];
}

function splitWords(text: string): string[] {
  return text
    .replace(VARIABLE, "*")
    .split(/[\s"'`()<>=:;|&[\]]+|,(?![^{}\s]*\})/)
    .map((word) => word.replace(/^-[IL](?=.)/, ""))
    .filter(Boolean);
}

function toPaths(names: readonly string[]): Reference[] {
  return [...new Set(names)].filter((name) => /^.{1,255}$/.test(name)).map((name) => ({ name }));
}

function parseManifest(path: string, text: string): object | undefined {
  try {
    return path.endsWith(".json") ? readPackageJson(text) : parseToml(text, path);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function listValues(value: unknown, withMembers: boolean): string[] {
  if (typeof value !== "object" || value === null) return typeof value === "string" ? [value] : [];
  return Object.entries(value)
    .filter(([key]) => !UNUSED_KEYS.test(key) && (withMembers || !MEMBER_KEYS.test(key)))
    .flatMap(([, inner]) => listValues(inner, withMembers));
}

function capture(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map(([, found = ""]) => found);
}
