import {
  appendFileSync,
  chmodSync,
  chownSync,
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { RefusalError } from "../errors.js";
import { hasCode, unlessMissing } from "../files.js";

const MOST_LOG_BYTES = 4 * 2 ** 20;

/** A zod schema, from `zod` or from the lighter `zod/mini`. */
export interface StoredSchema<Value> {
  safeParse(
    value: unknown,
  ): { success: true; data: Value } | { success: false; error: { issues: ReadonlyArray<{ path: PropertyKey[] }> } };
}

export interface WriteOptions {
  /** Whether the promise holds across a power cut too. The default is true. */
  durable?: boolean;
  mode?: number;
  /** For a file that the user keeps: a link to it stays a link, and its mode stays, as a dotfiles manager needs. */
  inPlace?: boolean;
}

/** A reader sees the old content or the new, never a part. */
export function writeAtomic(
  path: string,
  data: string | Uint8Array,
  { durable = true, mode = 0o666, inPlace = false }: WriteOptions = {},
): void {
  const existing = inPlace ? statSync(path, { throwIfNoEntry: false }) : undefined;
  const target = existing ? realpathSync(path) : path;
  const temporary = `${target}.${process.pid}.tmp`;
  try {
    inFolder(target, () => writeFileSync(temporary, data, { flush: durable, mode: existing?.mode ?? mode }));
    if (existing) chmodSync(temporary, existing.mode);
    if (existing && process.getuid?.() === 0) chownSync(temporary, existing.uid, existing.gid);
    renameSync(temporary, target);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
}

export function writeState(path: string, version: number, value: object, options?: WriteOptions): void {
  writeAtomic(path, `${JSON.stringify({ version, ...value })}\n`, options);
}

/** Reads what `writeState` wrote. An empty file is what a power cut leaves of a write that was not durable. */
export function readState<State>(path: string, version: number, schema: StoredSchema<State>): State | undefined {
  const text = unlessMissing(() => readFileSync(path, "utf8"));
  if (!text) return undefined;
  const state = parseVersioned(text, path, version, schema);
  if (state) return state;
  throw damaged(path);
}

/** Reads state that can be made again, so a file that is damaged, or from a newer release, counts as absent. */
export function readCache<State>(path: string, version: number, schema: StoredSchema<State>): State | undefined {
  try {
    return readState(path, version, schema);
  } catch (error) {
    if (error instanceof RefusalError) return undefined;
    throw error;
  }
}

/** Appends one line in a single write, which stays whole among processes. A torn last line cannot swallow it. */
export function appendRecord(path: string, version: number, value: object): void {
  const line = `${JSON.stringify({ version, ...value })}\n`;
  const file = inFolder(path, () => openSync(path, "a+"));
  try {
    appendFileSync(file, endsMidLine(file) ? `\n${line}` : line);
  } finally {
    closeSync(file);
  }
}

/** Once a log is over 4 MB, drops its oldest lines until half of that is left. */
export function trimLog(path: string): void {
  if ((statSync(path, { throwIfNoEntry: false })?.size ?? 0) <= MOST_LOG_BYTES) return;
  const tail = readFileSync(path).subarray(-MOST_LOG_BYTES / 2);
  writeAtomic(path, tail.subarray(tail.indexOf("\n") + 1).toString(), { durable: false });
}

/** Reads what `appendRecord` wrote. A line that a crash cut short is passed over. */
export function readRecords<Entry>(path: string, version: number, schema: StoredSchema<Entry>): Entry[] {
  const lines = unlessMissing(() => readFileSync(path, "utf8"))?.split("\n") ?? [];
  return lines.flatMap((line, index) => (line && parseVersioned(line, `${path}:${index + 1}`, version, schema)) || []);
}

/** Makes the file's folder only if `write` finds it missing, which is rare. */
function inFolder<Result>(path: string, write: () => Result): Result {
  try {
    return write();
  } catch (error) {
    if (!hasCode(error, "ENOENT")) throw error;
    mkdirSync(dirname(path), { recursive: true });
    return write();
  }
}

function endsMidLine(file: number): boolean {
  const { size } = fstatSync(file);
  const last = Buffer.alloc(1);
  return size > 0 && readSync(file, last, 0, 1, size - 1) === 1 && last.toString() !== "\n";
}

function parseVersioned<Value>(
  text: string,
  place: string,
  known: number,
  schema: StoredSchema<Value>,
): Value | undefined {
  let value: { version?: unknown } | null;
  try {
    value = JSON.parse(text) as typeof value;
  } catch {
    return undefined;
  }
  if (typeof value?.version !== "number") return undefined;
  if (value.version > known) {
    throw new RefusalError(
      `${place} has format version ${value.version}, and this Lane Stack reads up to ${known}. Upgrade Lane Stack.`,
    );
  }
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  throw damaged(place, parsed.error.issues[0]?.path.join("."));
}

function damaged(place: string, field?: string): RefusalError {
  const what = field ? `its "${field}"` : "it";
  return new RefusalError(`${place} is damaged: ${what} is not what Lane Stack wrote. Move it away, then try again.`);
}
