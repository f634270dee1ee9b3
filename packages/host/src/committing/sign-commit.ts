import { readGitConfig } from "../git/config.js";
import { git } from "../git/git.js";
import type { Repository } from "../git/repository.js";
import { makeCommit } from "./make-commit.js";

/** The commit, made again with a signature if git is set to sign and it has none. If that fails, this refuses. */
export async function signCommit(
  repository: Repository,
  commit: string,
  options: { env: NodeJS.ProcessEnv; signal?: AbortSignal },
): Promise<string> {
  const { root } = repository;
  if (!(await readGitConfig(repository, { env: options.env })).isOn("commit.gpgsign")) return commit;
  const [head = "", ...body] = (await git(root, ["cat-file", "commit", commit])).split("\n\n");
  if (/^gpgsig/m.test(head)) return commit;
  const parents = head.match(/(?<=^parent )\w+$/gm) ?? [];
  const content = { tree: `${commit}^{tree}`, parents, message: `${body.join("\n\n").trimEnd()}\n` };
  return makeCommit(repository, content, { ...options, signs: true });
}
