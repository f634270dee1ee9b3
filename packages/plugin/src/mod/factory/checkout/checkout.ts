import { POLICY_PATH, PROJECT_FOLDER, RUNS_FOLDER } from "@lane-stack/host/layout";
import type { EngineInterface } from "claude-code";

/** The user's checkout, as the guards reach it. */
export interface Checkout {
  root: string;
  gitFolder: string;
  /** Rejects if git fails. */
  git(this: void, args: string[], stdin?: string, env?: Record<string, string>): Promise<string>;
  stat(this: void, path: string): Promise<{ kind: string; size: number; mtimeMs: number; isLink: boolean } | undefined>;
}

/** The user and a landing need the index, so we never lock it. Nor do we run their hooks. */
const GIT = ["git", "--no-optional-locks", "-c", "core.hooksPath=/dev/null"];
/** What tools leave about and what holds secrets. No Lane could write these for the PM. */
const SCRATCH = /\.(?:log|out|tmp|swp)$|~$|(?:^|\/)(?:\.env(?:\.[^/]*)?$|node_modules\/)/;

/** Undefined outside a repository. */
export async function openCheckout($: EngineInterface): Promise<Checkout | undefined> {
  let cwd = await $.session.root();
  const git: Checkout["git"] = async (args, stdin, env) => {
    const { exitCode, stdout, stderr } = await $.process.run([...GIT, ...args], { cwd, stdin, env });
    if (exitCode !== 0) throw new Error(stderr);
    return stdout.replace(/\n$/, "");
  };
  const places = await git(["rev-parse", "--show-toplevel", "--absolute-git-dir"]).catch(() => "");
  const [root, gitFolder] = places.split("\n");
  if (!root || !gitFolder) return undefined;
  cwd = root;
  return { root, gitFolder, git, stat: (path) => $.fs.stat(`${root}/${path}`).catch(() => undefined) };
}

/** Whether a file that git does not ignore is for a Lane to change, and not for the PM. */
export function isSource(path: string, isTracked: boolean): boolean {
  return !path.startsWith(`${PROJECT_FOLDER}/`) && !/\.md$/i.test(path) && (isTracked || !SCRATCH.test(path));
}

/** Whether it is Markdown outside the runs. The PM may write that, and so may the user. */
export function isUsersNote(path: string): boolean {
  return !path.startsWith(`${RUNS_FOLDER}/`) && /\.md$/i.test(path);
}

/** Whether a change to the file is reported. */
export function isGuarded(path: string, isTracked: boolean): boolean {
  return path === POLICY_PATH || isSource(path, isTracked);
}

/** The first of `paths`, which lie below `folder`, that is source. */
export async function findSource({ git }: Checkout, folder: string, paths: string[]): Promise<string | undefined> {
  const succeeds = (...args: string[]): Promise<boolean> => git(["-C", folder, ...args]).then(Boolean, () => false);
  for (const path of paths) {
    if (await succeeds("check-ignore", "--", path)) continue;
    if (isSource(path, false) || (await succeeds("--literal-pathspecs", "ls-files", "--", path))) return path;
  }
  return undefined;
}

export function splitNul(output: string): string[] {
  return output.split("\0").slice(0, -1);
}
