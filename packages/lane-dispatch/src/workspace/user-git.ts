import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { chooseDefaultBranch, listRefTargets, readGitConfig, type Repository, userHome } from "@lane-stack/host";
import { BRANCHES, ORIGIN_BRANCHES } from "@lane-stack/host/layout";

/** What a workspace takes over from the user's git. */
export interface UserGit {
  /** Branches, tags and origin's branches, by full name. */
  refs: Map<string, string>;
  /** The default branch, if there is one. */
  trunk: string | undefined;
  /** The user's global ignore rules, then the repository's own, which outrank them. One character is one byte. */
  ignoreRules: string;
  /** The remote from which a partial clone fetches what it lacks. */
  promisor: string | undefined;
  /** What `git init` calls its first branch. */
  firstBranch: string | undefined;
}

export const TAGS = "refs/tags/";

/** A run checks out many commits in a short time, and asks only once for them all. */
const FRESH_MS = 60_000;
const CONFIG_VARIABLES = ["HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL"];

const recent = new WeakMap<Repository, { until: number; answer: Promise<UserGit> }>();

export function readUserGit(repository: Repository, env: NodeJS.ProcessEnv): Promise<UserGit> {
  const known = recent.get(repository);
  if (known && known.until > Date.now()) return known.answer;
  const answer = ask(repository, env);
  recent.set(repository, { until: Date.now() + FRESH_MS, answer });
  answer.catch(() => recent.delete(repository));
  return answer;
}

async function ask(repository: Repository, env: NodeJS.ProcessEnv): Promise<UserGit> {
  const { root, commonDir } = repository;
  const [targets, { values: settings, isOn, readPath }] = await Promise.all([
    listRefTargets(repository, BRANCHES, TAGS, ORIGIN_BRANCHES),
    readGitConfig(repository, { env: Object.fromEntries(CONFIG_VARIABLES.map((name) => [name, env[name]])) }),
  ]);
  const remote = [...settings.keys()].find((key) => /^remote\..+\.promisor$/.test(key) && isOn(key));
  const usualFile = join(env.XDG_CONFIG_HOME || join(userHome(env), ".config"), "git/ignore");
  const ignoreFiles = [
    resolve(root, (await readPath("core.excludesfile")) ?? usualFile),
    join(commonDir, "info/exclude"),
  ];
  return {
    refs: new Map([...targets].map(([ref, { object }]) => [ref, object])),
    trunk: chooseDefaultBranch(repository, targets),
    ignoreRules: ignoreFiles.map(readRules).join("\n"),
    promisor: remote?.slice("remote.".length, -".promisor".length) ?? settings.get("extensions.partialclone"),
    firstBranch: settings.get("init.defaultbranch"),
  };
}

/** As for git, a file that cannot be read has no rules. Git skips a byte-order mark only at the very start. */
function readRules(path: string): string {
  try {
    return readFileSync(path, "latin1").replace(/^\xef\xbb\xbf/, "");
  } catch {
    return "";
  }
}
