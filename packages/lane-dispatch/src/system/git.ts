import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { InputError } from "../errors.js";
import { hasCode } from "./files.js";

export interface GitOptions {
  input?: string | Uint8Array;
  /** Added to the environment. */
  env?: NodeJS.ProcessEnv;
  /** `latin1` carries file names that are not UTF-8 through unchanged. It applies to `input` too. */
  encoding?: "utf8" | "latin1";
  signal?: AbortSignal;
  /** Git is stopped once it has printed this much. */
  maxBytes?: number;
}

export interface GitResult {
  exitCode: number;
  stdout: string;
  stderr: string;
  truncated: boolean;
}

export class GitError extends Error {
  override readonly name = "GitError";
  readonly exitCode: number;
  readonly stderr: string;

  constructor(args: readonly string[], { exitCode, stderr, truncated }: GitResult) {
    super(`git ${args.slice(0, 8).join(" ")} ${truncated ? "printed too much" : `failed: ${stderr.trim()}`}`);
    this.exitCode = exitCode;
    this.stderr = stderr;
  }
}

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
const MAX_STDERR_CHARACTERS = 64 * 1024;
const SETTINGS = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"];
/** A hook or an alias that runs us has these set, and they would point git at another repository. */
const LOCATION_VARIABLES = [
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

/** Like `git`, but an exit code is a result. */
export function tryGit(cwd: string, args: readonly string[], options: GitOptions = {}): Promise<GitResult> {
  const { input, encoding = "utf8", maxBytes = MAX_OUTPUT_BYTES } = options;
  return new Promise((resolve, reject) => {
    const child = spawn("git", [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], {
      cwd,
      env: { ...process.env, ...FIXED_ENVIRONMENT, ...options.env },
      stdio: [input === undefined ? "ignore" : "pipe", "pipe", "pipe"],
      signal: options.signal,
    });
    const chunks: Buffer[] = [];
    let bytes = 0;
    let stderr = "";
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
    child.on("error", (error) => reject(hasCode(error, "ENOENT") ? notFound(cwd) : error));
    child.on("close", (code) => {
      const truncated = bytes > maxBytes;
      const stdout = Buffer.concat(chunks, Math.min(bytes, maxBytes)).toString(encoding);
      resolve({ exitCode: truncated ? 0 : (code ?? -1), stdout, stderr, truncated });
    });
  });
}

/** The fields of git's `-z` output. */
export function splitNul(output: string): string[] {
  return output === "" ? [] : output.slice(0, output.endsWith("\0") ? -1 : undefined).split("\0");
}

function notFound(cwd: string): InputError {
  return new InputError(
    existsSync(cwd) ? "git is not on the PATH. Install git 2.32 or later." : `The folder ${cwd} does not exist.`,
  );
}
