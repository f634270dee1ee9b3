import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { InputError } from "../errors.js";
import { hasCode } from "../files.js";
import { debugLog } from "../log.js";

export interface GitOptions {
  input?: string | Uint8Array;
  /** Added to the environment. */
  env?: NodeJS.ProcessEnv;
  /** `latin1` carries file names that are not UTF-8 through unchanged. It applies to `input` too. */
  encoding?: "utf8" | "latin1";
  signal?: AbortSignal;
  /** Git is stopped once it has printed this much. */
  maxBytes?: number;
  /** In place of the usual time limit. */
  timeoutMs?: number;
  /** Leaves out our settings that switch off hooks and upkeep. Only for a git that reads the user's own. */
  keepsSettings?: boolean;
}

export interface GitResult {
  exitCode: number;
  stdout: string;
  stderr: string;
  truncated: boolean;
}

/** Git failed, or never answered. */
export class GitError extends Error {
  override readonly name = "GitError";
  /** Undefined if git was killed or ran out of time, so that it gave no answer at all. */
  readonly exitCode: number | undefined;

  constructor(args: readonly string[], ending: GitResult | string) {
    const failure = (result: GitResult): string =>
      result.truncated ? "printed too much" : `failed: ${result.stderr.trim()}`;
    super(`git ${args.slice(0, 8).join(" ")} ${typeof ending === "string" ? ending : failure(ending)}`);
    this.exitCode = typeof ending === "string" ? undefined : ending.exitCode;
  }
}

/** The first with `merge-tree --write-tree`, on which the merge queue stands. */
export const OLDEST_GIT = "2.38";

export const TIME_LIMIT_MS = 2 * 60_000;
/** For git that writes or scans a whole checkout, runs the user's filters, or uses the network. */
const LONG_TIME_LIMIT_MS = 30 * 60_000;
const LONG_WORK = new Set(["checkout", "checkout-index", "read-tree", "--filters", "fetch", "push", "clone", "bundle"]);
/** Time for git to remove its lock files, between asking it to end and killing it. */
const GRACE_MS = 2000;
/** A shell script that wraps git reports its death by a signal as 128 plus the signal's number. 129 is bad usage. */
const KILLED_EXIT_CODES = { least: 130, most: 192 };
const UNKNOWN_REVISION = /Not a valid (?:object|commit) name/;

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
const MAX_STDERR_CHARACTERS = 64 * 1024;
export const SETTINGS = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"];
/** A hook or an alias that runs us has these set, and they would point git at another repository. */
export const LOCATION_VARIABLES = [
  "GIT_DIR",
  "GIT_COMMON_DIR",
  "GIT_WORK_TREE",
  "GIT_INDEX_FILE",
  "GIT_OBJECT_DIRECTORY",
  "GIT_ALTERNATE_OBJECT_DIRECTORIES",
  "GIT_NAMESPACE",
  "GIT_PREFIX",
];
const FIXED_ENVIRONMENT: NodeJS.ProcessEnv = {
  ...Object.fromEntries(LOCATION_VARIABLES.map((name) => [name, undefined])),
  LC_ALL: "C",
  GIT_TERMINAL_PROMPT: "0",
};

/** Runs git without hooks or prompts, and resolves with its output less the final line end. */
export async function git(cwd: string, args: readonly string[], options?: GitOptions): Promise<string> {
  const result = await tryGit(cwd, args, options);
  if (result.exitCode !== 0 || result.truncated) throw new GitError(args, result);
  return result.stdout.endsWith("\n") ? result.stdout.slice(0, -1) : result.stdout;
}

/** Asks git a question. Undefined means that git answered "no" (exit code 1), or knows no such revision. */
export async function askGit(cwd: string, args: readonly string[], options?: GitOptions): Promise<string | undefined> {
  const result = await tryGit(cwd, args, options);
  if (result.exitCode === 0 && !result.truncated) return result.stdout.replace(/\n$/, "");
  if (result.exitCode === 1 || UNKNOWN_REVISION.test(result.stderr)) return undefined;
  throw new GitError(args, result);
}

/** Like `git`, but an exit code is a result. A git that is killed or overruns its time limit is still an error. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, encoding = "utf8", maxBytes = MAX_OUTPUT_BYTES } = options;
  const timeoutMs =
    options.timeoutMs ?? (args.some((word) => LONG_WORK.has(word)) ? LONG_TIME_LIMIT_MS : TIME_LIMIT_MS);
  const startedAt = Date.now();
  return new Promise((resolve, reject) => {
    const settings = options.keepsSettings ? [] : SETTINGS.flatMap((setting) => ["-c", setting]);
    const child = spawn("git", [...settings, ...args], {
      cwd,
      env: { ...process.env, ...FIXED_ENVIRONMENT, ...options.env },
      stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
      signal: options.signal,
    });
    const chunks: Buffer[] = [];
    let bytes = 0;
    let stderr = "";
    let isLate = false;
    let timer = setTimeout(() => {
      isLate = true;
      // A program that git started may hold these open.
      for (const stream of child.stdio) stream?.destroy();
      child.kill();
      timer = setTimeout(() => child.kill("SIGKILL"), GRACE_MS);
    }, timeoutMs);
    child.stdout?.on("data", (chunk: Buffer) => {
      chunks.push(chunk);
      bytes += chunk.length;
      if (bytes <= maxBytes) return;
      child.stdout?.destroy();
      child.kill();
    });
    child.stderr?.setEncoding("utf8").on("data", (text: string) => {
      stderr = (stderr + text).slice(-MAX_STDERR_CHARACTERS);
    });
    // Git may exit before it has read everything; its exit code tells why.
    child.stdin?.on("error", () => {}).end(typeof input === "string" ? Buffer.from(input, encoding) : input);
    child.on("error", (error) => {
      clearTimeout(timer);
      reject(hasCode(error, "ENOENT") ? notFound(cwd) : error);
    });
    child.on("close", (code, signal) => {
      clearTimeout(timer);
      debugLog("git", { args, cwd, exitCode: code, signal, ms: Date.now() - startedAt, stderr: stderr || undefined });
      const truncated = bytes > maxBytes;
      const exitCode = truncated ? 0 : code;
      if (isLate)
        return reject(new GitError(args, `did not end within ${timeoutMs / 1000} s in ${cwd}, and was stopped.`));
      if (exitCode === null || (exitCode >= KILLED_EXIT_CODES.least && exitCode <= KILLED_EXIT_CODES.most)) {
        return reject(new GitError(args, `was killed (${signal ?? `exit code ${code}`}) in ${cwd}. Try again.`));
      }
      const stdout = Buffer.concat(chunks, Math.min(bytes, maxBytes)).toString(encoding);
      resolve({ exitCode, stdout, stderr, truncated });
    });
  });
}

/** The fields of git's `-z` output. */
export function splitNul(output: string): string[] {
  return output === "" ? [] : output.slice(0, output.endsWith("\0") ? -1 : undefined).split("\0");
}

function notFound(cwd: string): InputError {
  return new InputError(
    existsSync(cwd)
      ? `git is not on the PATH. Install git ${OLDEST_GIT} or later.`
      : `The folder ${cwd} does not exist.`,
  );
}
