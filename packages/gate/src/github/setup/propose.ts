import { commitTree, editFiles, listFileVersions, RefusalError, sha256 } from "@lane-stack/host";
import { signCommit } from "@lane-stack/host/committing";
import * as z from "zod";
import type { RepositoryOverview } from "../api/read-overview.js";
import type { Remote } from "../api/remote.js";
import { fetchCommits, pushBranch } from "../api/transfer.js";
import type { PlannedFile } from "./plan-files.js";

/** A pull request with our files. It is the one way onto the default branch that every protection allows. */
export interface Proposal {
  number: number;
  branch: string;
  head: string;
}

export const PROPOSALS = {
  setUp: {
    prefix: "lanes-setup-",
    title: "Set up the gate",
    body: "Written by `lane gate init`. Its check `lanes/checks` tries the project's checks on a runner: if a tool is missing, add it to `.github/workflows/lanes-checks.yml` on this branch.\n\nOnce this is merged, `lane gate init --apply` finishes the set-up. `lane gate remove` takes it off again.",
  },
  removal: {
    prefix: "lanes-remove-",
    title: "Take the gate off",
    body: "Written by `lane gate remove`. It deletes the files that `lane gate init` added.",
  },
};
type Kind = (typeof PROPOSALS)[keyof typeof PROPOSALS];

const LINK_MODE = "120000";

/** The one that an earlier run left open, with its head brought in. */
export async function findProposal(
  remote: Remote,
  { pulls }: RepositoryOverview,
  { prefix }: Kind,
): Promise<Proposal | undefined> {
  const open = pulls.find(({ headRefName, isCrossRepository }) => !isCrossRepository && headRefName.startsWith(prefix));
  await fetchCommits(remote, { proposal: open?.headRefOid });
  return open && { number: open.number, branch: open.headRefName, head: open.headRefOid };
}

/**
 * Commits the files on top of the open pull request, or else on the default branch in a new one. The checkout is not
 * touched. `pusher` may differ from `remote`, since a person's token often may not change workflows.
 */
export async function propose(
  remote: Remote,
  kind: Kind,
  request: { base: string; branch: string; open: Proposal | undefined; files: readonly PlannedFile[]; pusher?: Remote },
): Promise<Proposal> {
  const { base, open, pusher = remote } = request;
  const files = request.files.filter(({ action }) => action !== "keep");
  if (open && files.length === 0) return open;
  const { repository } = remote;
  const parent = open?.head ?? base;
  const versions = await listFileVersions(repository, parent);
  const isLink = (path: string): boolean => versions.get(path)?.startsWith(LINK_MODE) ?? false;
  const linked = files.find(({ path }) =>
    path.split("/").some((_, at, parts) => isLink(parts.slice(0, at + 1).join("/"))),
  );
  if (linked)
    throw new RefusalError(
      `${linked.path} lies behind a symbolic link, which this would replace. Commit the file itself.`,
    );

  const tree = await editFiles(repository, parent, files);
  const unsigned = await commitTree(repository, { tree, parents: [parent], message: kind.title });
  const head = await signCommit(repository, unsigned, remote);
  const branch = open?.branch ?? kind.prefix + sha256(parent + tree).slice(0, 7);
  const rejection = await pushBranch(pusher, head, branch);
  // Git itself rejects it where an interrupted run has left the same files on that branch.
  if (rejection && (open || !rejection.startsWith("[rejected]"))) {
    const remedy = /workflow/.test(rejection) ? " Run `gh auth refresh --scopes workflow`, then this again." : "";
    throw new RefusalError(`GitHub refused the branch ${branch}: ${rejection}${remedy}`);
  }
  if (open) return { ...open, head };
  const pull = { title: kind.title, body: kind.body, head: branch, base: request.branch };
  const { number } = await remote.client.read(
    "POST /repos/{owner}/{repo}/pulls",
    pull,
    z.object({ number: z.number() }),
  );
  return { number, branch, head };
}
