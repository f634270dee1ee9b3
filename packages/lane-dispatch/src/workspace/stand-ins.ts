// Calls with a model's key from a `copy` file would pass the spend rule by, so a workspace gets a stand-in for the key.
import { createHash } from "node:crypto";
import { posix } from "node:path";
import { homePath, listSome } from "@lane-stack/host";
import { listKeyVariables, namesAnyProvider } from "../config/model-variables.js";
import type { UserContext } from "../config/user-context.js";
import type { CopiedFile } from "./copied-files.js";
import { isLoneValue, isPlaceholder, isReference, MIN_SECRET_LENGTH, readFields } from "./secret-values.js";

export interface ReplacedKey {
  /** As a variable would be named, which is how the user allows it. */
  name: string;
  path: string;
  value: string;
  standIn: string;
}

/** What says whose key it is. A stand-in keeps that, since programs check it. */
const KEY_PREFIX = /^(?:sk-(?:ant-(?:[a-z]+\d\d-)?|or-v1-|proj-|svcacct-|admin-)?|xai-|pplx-|gsk_|AIza)/;
/** Models' providers issue these, so they are keys under any name. */
const MODEL_KEY = /(?<!\w)(?:sk-|xai-|pplx-|gsk_)(?=[\w-]*[A-Za-z\d]{16})[\w-]{32,}/g;
/** A shorter value is a word for a local server that wants no key, such as `ollama`. */
const SHORTEST_KEY_LENGTH = 16;
const LONG_KEY_LENGTH = 24;
const MOST_NAMED = 5;

/** The models' keys in these files that the user has not allowed, once for each name that one has. */
export function findReplacedKeys(files: readonly CopiedFile[], { config, env }: UserContext): ReplacedKey[] {
  const keyVariables = listKeyVariables(config);
  const keyNames = keyVariables.map(toVariableName);
  const ownKeys = keyVariables
    .flatMap((name) => env[name]?.trim() || [])
    .filter((key) => key.length >= MIN_SECRET_LENGTH);
  const keys = files.flatMap(({ path, content, encoding }) => {
    const text = content.toString(encoding);
    const fileName = posix.basename(path);
    const fields = isLoneValue(text) ? [{ name: fileName, value: text.trim() }] : readFields(text);
    const inFields = fields.flatMap((field) => {
      const name = toVariableName(field.name);
      const words = isReference(field.value) ? [] : splitWords(field.value);
      const named = words.filter((word) => ownKeys.includes(word) || isNamedAsKey(name, word, keyNames));
      return [...new Set([...named, ...(field.value.match(MODEL_KEY) ?? [])])].map((value) => ({ name, path, value }));
    });
    // As in a comment.
    const nameless = (text.match(MODEL_KEY) ?? [])
      .filter((key) => !inFields.some(({ value }) => value === key))
      .map((value) => ({ name: toVariableName(fileName), path, value }));
    return [...inFields, ...nameless].filter(({ value }) => !isPlaceholder(value));
  });
  const allowedNames = config.allow_model_keys.map(toVariableName);
  const allowed = new Set(keys.filter(({ name }) => allowedNames.includes(name)).map(({ value }) => value));
  return keys.filter(({ value }) => !allowed.has(value)).map((key) => ({ ...key, standIn: makeStandIn(key.value) }));
}

/** The new content of each file that holds one of the keys, under whatever name. No other byte changes. */
export function replaceKeys(files: readonly CopiedFile[], keys: readonly ReplacedKey[]): CopiedFile[] {
  const longestFirst = [...keys].sort((a, b) => b.value.length - a.value.length);
  return files.flatMap((file) => {
    // Latin-1 keeps every byte, also of a file that is not valid UTF-8.
    const encoding = file.encoding === "utf8" ? "latin1" : file.encoding;
    const before = file.content.toString(encoding);
    const after = longestFirst.reduce((text, { value, standIn }) => text.replaceAll(value, standIn), before);
    return after === before ? [] : { ...file, content: Buffer.from(after, encoding) };
  });
}

/** Says which keys were replaced, and how to allow them. */
export function describeReplacedKeys(keys: readonly ReplacedKey[], env: NodeJS.ProcessEnv): string | undefined {
  if (keys.length === 0) return undefined;
  const places = listSome([...new Set(keys.map(({ name, path }) => `${name} in ${path}`))], MOST_NAMED);
  const setting = `allow_model_keys: [${[...new Set(keys.map(({ name }) => name))].join(", ")}]`;
  return (
    `A stand-in replaces ${places}, since calls with a model's key would be paid for outside the spend rule. ` +
    `To allow them, with no limit, put \`${setting}\` in ${homePath(env, "config")}.`
  );
}

/** `openai.api-key` and `openaiApiKey` are both OPENAI_API_KEY. */
function toVariableName(name: string): string {
  const words = name.replace(/OpenAI|OpenRouter|DeepSeek/gi, (word) => word[0] + word.slice(1).toLowerCase());
  return words
    .replace(/([a-z])(?=[A-Z])/g, "$1_")
    .replace(/[^a-z\d]+/gi, "_")
    .replace(/^(?=\d)/, "_")
    .toUpperCase();
}

/** A value may be a list of keys, or come with `Bearer`, a comment or a closing bracket. */
function splitWords(value: string): string[] {
  return value.replace(/^Bearer |#.*/g, "").match(/[\w+/.~-]+/g) ?? [];
}

/** A framework may want its own prefix, as in VITE_OPENAI_API_KEY. OPENAI_MODEL and OPENAI_TOKEN_LIMIT are no keys. */
function isNamedAsKey(name: string, value: string, keyNames: readonly string[]): boolean {
  const endings = name.split("_").map((_, index, words) => words.slice(index).join("_"));
  if (value.length < SHORTEST_KEY_LENGTH) return false;
  if (keyNames.includes(name)) return true;
  if (!endings.some((ending) => keyNames.includes(ending) || namesAnyProvider(ending))) return false;
  if (/(?:KEYS?|TOKEN)$/.test(name)) return true;
  return /(?:KEY|TOKEN)_|SECRET$/.test(name) && value.length >= LONG_KEY_LENGTH && !/[/.]/.test(value);
}

/** Of the same length, prefix and punctuation. It is the same each time, so that installs and checks are remembered. */
function makeStandIn(key: string): string {
  const prefix = KEY_PREFIX.exec(key)?.[0] ?? "";
  const body = key.slice(prefix.length);
  const digits = createHash("shake256", { outputLength: key.length }).update(key).digest("hex");
  const hasRoomForLabel = body.length >= LONG_KEY_LENGTH && !/^[\da-f-]+$/.test(body);
  const filler = (hasRoomForLabel ? "standin" : "") + digits;
  let used = 0;
  return prefix + body.replace(/[a-z\d]/gi, () => filler.charAt(used++));
}
