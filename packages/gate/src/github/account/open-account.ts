import { InputError, paragraphs, readRef, RefusalError, type Repository } from "@lane-stack/host";
import { BRANCHES, FETCHED_REFS } from "@lane-stack/host/layout";
import * as z from "zod";
import { unless } from "../api/client.js";
import { userClient } from "../api/identity.js";
import { persist } from "../api/persist.js";
import { type BranchPull, describePull, findPull, openPull } from "../api/pulls.js";
import { readWords, type Words } from "../api/read-words.js";
import { type GateOptions, openCheckout, type Remote } from "../api/remote.js";
import { fetchCommits, fetchRefs, pushBranch } from "../api/transfer.js";
import { pullUrl } from "../api/write.js";
import { heardKey, markHeard, readHeard } from "../contract/heard.js";
import { type Filing, filePlan, type Plan } from "../plan/file-plan.js";
import { fileCardFollowUp, type UndoneCard } from "../work/follow-up.js";
import { quoteWords } from "../work/peoples-words.js";
import { type CheckOutcome, settleChecks } from "./failed-checks.js";
import { refusesPush } from "./protection.js";

/** One repository on GitHub, as the user's own login reaches it. It needs no App and no ruleset. */
export interface Account {
  repository: Repository;
  /** `owner/name`. */
  name: string;
  hasGate: boolean;
  /** Whether GitHub's rules keep this user from pushing to the branch. */
  refusesPush(branch: string): Promise<boolean>;
  /** Brings in a branch, and resolves with its tip if it is there. */
  fetchBranch(branch: string): Promise<string | undefined>;
  /** Moves a branch forward, never by force. Resolves with GitHub's reason if it rejects that. */
  push(commit: string, branch: string): Promise<string | undefined>;
  deleteBranch(branch: string): Promise<void>;
  /** The branch's open pull request, or else its newest, whose head is then in the repository. */
  findPull(branch: string): Promise<(BranchPull & { url: string; heard: string[] }) | undefined>;
  /** Opens the branch's pull request, or replaces our part of its description if that has changed. */
  publishPull(request: PullText, open: BranchPull | undefined): Promise<{ number: number; url: string }>;
  /** What people with write access have said there. `key` names it among those heard, and `quote` is for a brief. */
  readWords(pull: number): Promise<Array<Words & { key: string; quote: string }>>;
  /** The checks that fail on `head`. A job's first failure is run again, since it may be a flake. */
  settleChecks(head: string, base: string): Promise<CheckOutcome[]>;
  filePlan(plan: Plan, onFiled?: (filing: Filing) => void): Promise<Filing[]>;
  /** Files what a writer's report names as not done, once for the card. Resolves with the issue, if this call filed it. */
  fileFollowUp(undone: UndoneCard): Promise<number | undefined>;
}

interface PullText {
  head: string;
  base: string;
  title: string;
  text: string;
  /** The keys of the comments and failures that have been acted on. */
  heard: readonly string[];
}

const OURS = { start: "<!-- lanes:report -->", end: "<!-- /lanes:report -->" };

const access = z.object({
  owner: z.object({ login: z.string() }),
  archived: z.boolean().optional(),
  permissions: z.object({ push: z.boolean() }).optional(),
});

/** Signs in, and throws unless the user may write to the repository. */
export async function openAccount(options: Pick<GateOptions, "cwd" | "env" | "wait">): Promise<Account> {
  const remote = await signIn(options);
  const { repository, client } = remote;
  return {
    repository,
    name: remote.name,
    hasGate: remote.apps.gate_app !== undefined,
    refusesPush: (branch) => refusesPush(client, branch),
    fetchBranch: (branch) => persist(remote, () => fetchBranch(remote, branch)),
    push: (commit, branch) => persist(remote, () => pushBranch(remote, commit, branch)),
    deleteBranch: (branch) =>
      client
        .send("DELETE /repos/{owner}/{repo}/git/refs/{ref}", { ref: `heads/${branch}` })
        .catch(unless(403, 404, 409, 422)),
    async findPull(branch) {
      const pull = await findPull(remote, branch);
      if (pull) await persist(remote, () => fetchCommits(remote, { [`runs/${pull.number}`]: pull.head }));
      return pull && { ...pull, url: pullUrl(remote, pull.number), heard: readHeard(pull.body) };
    },
    async publishPull({ text, heard, ...request }, open) {
      const body = replaceOurs(open?.body ?? "", paragraphs([OURS.start, text, markHeard(heard), OURS.end]));
      if (open && body !== open.body.replaceAll("\r\n", "\n")) await describePull(remote, open.number, body);
      const number = open?.number ?? (await openPull(remote, { ...request, body }));
      return { number, url: pullUrl(remote, number) };
    },
    readWords: async (pull) =>
      (await readWords(client, pull)).map((words) => ({ ...words, key: heardKey(words.id), quote: quoteWords(words) })),
    settleChecks: (head, base) => settleChecks(client, head, base),
    filePlan: (plan, onFiled) => filePlan(remote, plan, onFiled),
    fileFollowUp: (undone) => fileCardFollowUp(remote, undone),
  };
}

async function signIn(options: GateOptions): Promise<Remote> {
  const checkout = await openCheckout(options);
  const client = await userClient(checkout);
  const remedy = "Run `gh auth login`, or set GH_TOKEN.";
  if (!client) throw new InputError(`There is no login for GitHub. ${remedy}`);
  const found = await client.read("GET /repos/{owner}/{repo}", {}, access).catch(unless(401, 404));
  if (!found) throw new InputError(`Your login for GitHub has expired, or cannot see ${checkout.name}. ${remedy}`);
  if (found.archived) throw new RefusalError(`${checkout.name} is archived. Unarchive it in its settings.`);
  if (found.permissions?.push === false)
    throw new RefusalError(
      `Your login may not write to ${checkout.name}. Ask for write access, or make origin your fork.`,
    );
  // GitHub follows a repository that has moved, but filters pull requests by its present owner.
  return { ...checkout, client, address: { ...checkout.address, owner: found.owner.login } };
}

async function fetchBranch(remote: Remote, branch: string): Promise<string | undefined> {
  const kept = `${FETCHED_REFS}/heads/${branch}`;
  // Git takes a pattern that matches nothing, and prunes by it, where a missing name would be an error.
  await fetchRefs(remote, [`+${BRANCHES}${branch}*:${kept}*`]);
  return readRef(remote.repository, kept);
}

/** What people wrote around our part stays. */
function replaceOurs(earlier: string, ours: string): string {
  const body = earlier.replaceAll("\r\n", "\n");
  const [start, end] = [body.indexOf(OURS.start), body.lastIndexOf(OURS.end)];
  if (start < 0 || end < start) return `${body}\n\n${ours}`.trimStart();
  return body.slice(0, start) + ours + body.slice(end + OURS.end.length);
}
