import { execFileSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** Contents by relative path. `null` removes the file. */
export type Files = Record<string, string | Uint8Array | null>;

export interface SampleRepository {
  path: string;
  /** Runs git there, away from the machine's own git settings, and returns its trimmed output. */
  git(this: void, ...args: string[]): string;
  write(this: void, files: Files): void;
  /** Writes the files, commits everything, and returns the commit. */
  commit(this: void, files: Files, message?: string): string;
}

/** A real repository at `path`, with one commit of `files`. */
export function createRepository(
  path: string,
  files: Files = { "README.md": "# Sample\n" },
  branch = "main",
): SampleRepository {
  mkdirSync(path, { recursive: true });
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const git = (...args: string[]): string =>
    execFileSync("git", args, { cwd: path, env, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 28 }).trim();
  const write = (changes: Files): void => writeFiles(path, changes);
  const commit = (changes: Files, message = "Change the sample"): string => {
    write(changes);
    git("add", "--all");
    git("commit", "--quiet", "--allow-empty", "--message", message);
    return git("rev-parse", "HEAD");
  };
  git("init", "--quiet", "--initial-branch", branch);
  git("config", "user.name", "Sample User");
  git("config", "user.email", "user@example.com");
  // Background maintenance would race with a test's clean-up.
  git("config", "maintenance.auto", "false");
  commit(files, "Start the sample");
  return { path, git, write, commit };
}

/** Writes files below `root`. One that opens with `#!` is made executable. */
export function writeFiles(root: string, files: Files): void {
  for (const [name, content] of Object.entries(files)) {
    const path = join(root, name);
    if (content === null) {
      rmSync(path, { recursive: true });
      continue;
    }
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { mode: typeof content === "string" && content.startsWith("#!") ? 0o755 : 0o644 });
  }
}
