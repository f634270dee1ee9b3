import { changedFiles, countChangedLines, diffText, paragraphs } from "@lane-stack/host";
import type { Verdict } from "../../review/verdict.js";
import { askOwner } from "../api/ask-owner.js";
import { GitHubError } from "../api/client.js";
import { persist } from "../api/persist.js";
import { describePull, openPull } from "../api/pulls.js";
import { asLanes, type Remote } from "../api/remote.js";
import { pushWithNewWorkflows } from "../api/push-work.js";
import { markHeard } from "../contract/heard.js";
import { WORKFLOWS } from "../contract/names.js";
import { readMergeBase } from "../decision/history.js";
import { type CheapEvidence, postRecords } from "../decision/records.js";
import { renewLease } from "../state/leases.js";
import type { Lease } from "../state/shared-state.js";
import { fileLaneFollowUp } from "./follow-up.js";
import { LANE_SAYS, pullBody, readLabelled } from "./pull-body.js";
import type { WorkItem } from "./read-work.js";

/** What a Lane has to show. `blocked`: the writer has used its rounds or its tokens, or has a question. */
export type FinishedWork =
  | { result: "written"; commit: string; report: string; heard?: readonly string[] }
  | { result: "reviewed"; evidence: CheapEvidence; verdicts: readonly Verdict[] }
  | { result: "blocked"; reason: string; isQuestion?: boolean; commit?: string };

/** The issue that holds what was left undone, or why it could not be filed. */
type FollowUpResult = { issue: number } | { fault: string };

export type Publication =
  | { result: "pushed"; pull: number; commit: string; changedLines: number; followUp?: FollowUpResult }
  /** `judged` identifies the commit, task and policy that the records cover. */
  | { result: "posted"; head: string; judged: string; followUp?: FollowUpResult }
  /** The owner was asked; or the work is no longer wanted; or it is not what the lease was for. */
  | { result: "needs-owner" | "dropped" | "invalid"; reason: string };

const MAX_PATCH_BYTES = 16_000;

/** Puts finished work on GitHub, if its lease still holds. It runs no code of the pull request's, and is safe to repeat. */
export async function publish(
  remote: Remote,
  lease: Lease,
  item: WorkItem | undefined,
  work: FinishedWork,
): Promise<Publication> {
  if (!(await renewLease(remote, lease)))
    return { result: "dropped", reason: "its lease expired, and the work has passed on" };
  if (work.result === "blocked") {
    const why = work.isQuestion
      ? "The lane cannot do the issue as it is written."
      : "The lane has used its rounds or its tokens.";
    await askOwner(
      remote,
      lease.issues,
      work.commit ? `${why} Its work so far is ${locateCommit(work.commit)}. The next writer goes on from it.` : why,
      work.reason,
    );
    return { result: "needs-owner", reason: work.reason.split("\n")[0] ?? "" };
  }
  if (!item) return { result: "dropped", reason: "its issue or pull request changed meanwhile" };
  // The lease says what kind of job this was, so a writer's job cannot hand in a verdict.
  if (work.result === "written" && lease.kind === "write") return pushWork(remote, lease, item, work);
  if (work.result !== "reviewed" || lease.kind !== "review" || !lease.pull)
    return { result: "invalid", reason: "handed in what it was not asked for" };
  await postRecords(remote, lease.pull, item.assignment.task, work.evidence, work.verdicts);
  const hashes = [lease.pull.head, lease.taskHash, work.evidence.policyHash];
  const judged = hashes.map((hash) => hash.slice(0, 12)).join(" ");
  // A second chance for a follow-up that could not be filed with the work.
  const undone = item.snapshot?.form.notDone;
  const followUp = undone?.startsWith(LANE_SAYS)
    ? await leaveFollowUp(remote, item, lease.pull.number, undone.slice(LANE_SAYS.length))
    : undefined;
  return { result: "posted", head: lease.pull.head, judged, followUp };
}

async function pushWork(
  remote: Remote,
  lease: Lease,
  item: WorkItem,
  { commit, report, heard = [] }: FinishedWork & { result: "written" },
): Promise<Publication> {
  const { assignment, snapshot, title } = item;
  const { repository } = remote;
  const lanesApp = asLanes(remote);
  const base = await readMergeBase(repository, item.base, commit);
  const branch = snapshot?.pull.branch ?? nameBranch(lease, title, commit);
  const [changes, changedLines] = await Promise.all([
    changedFiles(repository, base, commit),
    countChangedLines(repository, base, commit),
  ]);
  const body = paragraphs([
    pullBody(assignment, item.rules.policy, changes, report, snapshot?.form.needsOwner),
    markHeard(heard),
  ]);
  // Before the push, so that the new commit is never judged by the old description.
  if (snapshot && body !== snapshot.pull.body) await describePull(lanesApp, snapshot.pull.number, body);

  const { commit: pushed, rejection } = await pushWithNewWorkflows(remote, lanesApp, {
    commit,
    branch,
    expected: lease.pull?.head,
  });
  if (rejection !== undefined) {
    if (!changes.some(({ path }) => path.startsWith(`${WORKFLOWS}/`))) throw new GitHubError(rejection);
    const { text } = await diffText(repository, base, commit, MAX_PATCH_BYTES);
    const why = `Lanes may not push workflows. Their change is ${locateCommit(commit)}.`;
    await askOwner(remote, lease.issues, why, text);
    return { result: "needs-owner", reason: "Lanes may not push workflows" };
  }
  const pull = snapshot?.pull.number ?? (await openPull(lanesApp, { title, body, head: branch, base: item.branch }));
  const undone = readLabelled(report, "not done");
  const followUp = undone ? await leaveFollowUp(remote, item, pull, undone) : undefined;
  return { result: "pushed", pull, commit: pushed, changedLines, followUp };
}

/** The description says the same, so a follow-up that cannot be filed must not undo the delivery. */
function leaveFollowUp(remote: Remote, item: WorkItem, pull: number, undone: string): Promise<FollowUpResult> {
  return persist(remote, () => fileLaneFollowUp(remote, item, pull, undone)).then(
    (issue) => ({ issue }),
    (error: unknown) => ({ fault: (error as Error).message }),
  );
}

function locateCommit(commit: string): string {
  return `commit ${commit}, in the checkout or the artifact of the job that made it`;
}

/** The same work gets the same branch, under whichever lease it is delivered. */
function nameBranch({ issues }: Lease, title: string, commit: string): string {
  const words = title.toLowerCase().match(/[a-z0-9]+/g) ?? ["task"];
  return `issue-${issues[0]}-${words.slice(0, 5).join("-").slice(0, 40)}-${commit.slice(0, 4)}`;
}
