// Moving commits to and from a server.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { askGit, tryGit } from "./git.js";
import type { Repository } from "./repository.js";

/** A repository that is reached over HTTP with a login of ours, not the user's. */
export interface GitServer {
  url: string;
  /** The value of the `Authorization` header. */
  authorization: string;
}

/** `rejected` is the server's answer. After `failed` it is unknown whether the branch has moved. */
export type PushResult = { outcome: "pushed" } | { outcome: "rejected" | "failed"; reason: string };

const REJECTED = /^!\t[^\t]*\t(\[(?:remote )?rejected\].*)$/m;

export function readOriginUrl({ root }: Repository): Promise<string | undefined> {
  return askGit(root, ["config", "--get", "remote.origin.url"]);
}

export function isShallow({ commonDir }: Repository): boolean {
  return existsSync(join(commonDir, "shallow"));
}

/** Fetches with the whole history, since a cut one gives wrong merge bases. Resolves with git's message if it failed. */
export async function fetchFromServer(
  repository: Repository,
  server: GitServer,
  refspecs: readonly string[],
): Promise<string | undefined> {
  const options = ["--quiet", "--prune", "--no-prune-tags", "--no-tags", "--no-write-fetch-head"];
  const depth = isShallow(repository) ? ["--unshallow"] : [];
  const args = ["fetch", ...options, "--recurse-submodules=no", ...depth, server.url, ...refspecs];
  const { exitCode, stderr } = await tryGit(repository.root, args, { env: signIn(server) });
  return exitCode === 0 ? undefined : stderr.trim();
}

/** Moves a branch on the server forward. With `expected`, it replaces that commit and no other. */
export async function pushToServer(
  { root }: Repository,
  server: GitServer,
  { commit, ref, expected }: { commit: string; ref: string; expected?: string },
): Promise<PushResult> {
  const options = ["--porcelain", "--no-verify", "--no-follow-tags", "--no-signed", "--recurse-submodules=no"];
  const condition = expected ? [`--force-with-lease=${ref}:${expected}`] : [];
  const args = ["push", ...options, ...condition, server.url, `${commit}:${ref}`];
  const { exitCode, stdout, stderr } = await tryGit(root, args, { env: signIn(server) });
  if (exitCode === 0) return { outcome: "pushed" };
  const rejection = REJECTED.exec(stdout)?.[1];
  return rejection
    ? { outcome: "rejected", reason: `${rejection}\n${stderr.trim()}` }
    : { outcome: "failed", reason: stderr.trim() };
}

/** The login travels in the environment, never on a command line. The user's helpers and rewrites would act as the user. */
function signIn({ url, authorization }: GitServer): NodeJS.ProcessEnv {
  const config = [
    ["credential.helper", ""],
    [`url.${url}.insteadOf`, url],
    [`url.${url}.pushInsteadOf`, url],
    [`http.${url}.extraHeader`, ""],
    [`http.${url}.extraHeader`, `Authorization: ${authorization}`],
    ["http.lowSpeedLimit", "1"],
    ["http.lowSpeedTime", "120"],
  ];
  const env: NodeJS.ProcessEnv = { GIT_CONFIG_COUNT: String(config.length) };
  for (const [index, [key, value]] of config.entries()) {
    env[`GIT_CONFIG_KEY_${index}`] = key;
    env[`GIT_CONFIG_VALUE_${index}`] = value;
  }
  return env;
}
