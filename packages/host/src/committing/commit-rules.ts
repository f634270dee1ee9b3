import { join, resolve } from "node:path";
import { readGitConfig } from "../git/config.js";
import { git } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { BRANCHES, CARD_TRAILER } from "../layout/refs.js";
import { type Convention, learnConvention, readStatedRules } from "./convention.js";

/** What the user's git and the repository ask of a commit on a branch. */
export interface CommitRules {
  convention: Convention;
  signs: boolean;
  /** The value of the `Signed-off-by` trailer, if `format.signOff` asks for one. */
  signOff?: string;
  /** Where git looks for the `commit-msg` hook. There may be none. */
  hookPath: string;
  /** The branch on a remote that this one follows. */
  upstream?: { remote: string; ref: string };
}

const SUBJECTS_READ = 50;

export async function readCommitRules(
  repository: Repository,
  branch: string,
  env: NodeJS.ProcessEnv,
): Promise<CommitRules> {
  const { root, commonDir } = repository;
  const history = ["log", "--no-show-signature", "--no-merges", `--max-count=${SUBJECTS_READ}`, "--format=%an%x00%s"];
  const peopleOnly = ["--invert-grep", `--grep=^${CARD_TRAILER}: `, "--ignore-missing", BRANCHES + branch, "--"];
  const [{ values: config, isOn, readPath }, log] = await Promise.all([
    readGitConfig(repository, { env, maxAgeMs: 0 }),
    git(root, [...history, ...peopleOnly]),
  ]);
  const hooksPath = await readPath("core.hookspath");
  const hooks = hooksPath ? resolve(root, hooksPath) : join(commonDir, "hooks");
  const [remote, ref] = ["remote", "merge"].map((key) => config.get(`branch.${branch}.${key}`));
  const subjects = log.split("\n").flatMap((line) => (line.includes("[bot]\0") ? [] : (line.split("\0")[1] ?? [])));
  return {
    convention: { ...learnConvention(subjects), ...readStatedRules(root) },
    signs: isOn("commit.gpgsign"),
    signOff:
      isOn("format.signoff") && config.has("user.email")
        ? `${config.get("user.name")} <${config.get("user.email")}>`
        : undefined,
    hookPath: join(hooks, "commit-msg"),
    upstream: remote && ref && remote !== "." ? { remote, ref } : undefined,
  };
}
