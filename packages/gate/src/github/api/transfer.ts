import { join } from "node:path";
import {
  fetchFromServer,
  type GitServer,
  isAncestor,
  isShallow,
  missingCommits,
  pushToServer,
  withLock,
} from "@lane-stack/host";
import { BRANCHES, FETCHED_REFS, GITHUB_LOCKS } from "@lane-stack/host/layout";
import { GitHubError } from "./client.js";
import { gitLogin } from "./identity.js";
import type { Remote } from "./remote.js";

/** Brings in the commits that the checkout lacks. `wanted` maps a name below `FETCHED_REFS` to a commit. */
export async function fetchCommits(remote: Remote, wanted: Record<string, string | undefined>): Promise<void> {
  const entries = Object.entries(wanted).filter((entry): entry is [string, string] => Boolean(entry[1]));
  const absent = await missingCommits(
    remote.repository,
    entries.map(([, commit]) => commit),
  );
  const missing = entries.filter(([, commit]) => isShallow(remote.repository) || absent.has(commit));
  if (missing.length > 0)
    await fetchRefs(
      remote,
      missing.map(([name, commit]) => `+${commit}:${FETCHED_REFS}/${name}`),
    );
}

export async function fetchRefs(remote: Remote, refspecs: readonly string[]): Promise<void> {
  const { repository } = remote;
  const failure = await withLock(join(repository.commonDir, GITHUB_LOCKS.fetch), async () =>
    fetchFromServer(repository, await signIn(remote), refspecs),
  );
  if (failure !== undefined) throw new GitHubError(`git could not fetch from ${remote.name}: ${failure}`);
}

/**
 * Moves a branch forward, and never by force. With `expected`, only if it is still there.
 * Resolves with GitHub's reason if it rejects the push. A push that got no answer is an error.
 */
export async function pushBranch(
  remote: Remote,
  commit: string,
  branch: string,
  expected?: string,
): Promise<string | undefined> {
  if (expected && !(await isAncestor(remote.repository, expected, commit)))
    throw new GitHubError(`${commit} was not pushed, because it would drop ${expected} from ${branch}.`);
  return pushRef(remote, commit, BRANCHES + branch, expected);
}

/** As `pushBranch`, for any ref. An empty `commit` deletes it. */
export async function pushRef(
  remote: Remote,
  commit: string,
  ref: string,
  expected?: string,
): Promise<string | undefined> {
  const result = await pushToServer(remote.repository, await signIn(remote), { commit, ref, expected });
  if (result.outcome === "failed") throw new GitHubError(`git could not push to ${remote.name}: ${result.reason}`);
  return result.outcome === "rejected" ? result.reason : undefined;
}

async function signIn({ address, name, client }: Remote): Promise<GitServer> {
  const login = gitLogin(await client.token());
  return { url: `${address.serverUrl}/${name}.git`, authorization: `Basic ${login}` };
}
