import { InputError, type Repository } from "@lane-stack/host";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { pathsInClass } from "../../policy/path-classes.js";
import { readBlockers, readIssues, readWriters } from "../api/read-issues.js";
import { selectRuns } from "../api/read-jobs.js";
import {
  type CheckReport,
  type Pull,
  readCheckRuns,
  readCheckRunsWithPast,
  readPull,
  readStatuses,
  statusReport,
} from "../api/read-pull.js";
import { type RepositoryStatus, wasPausedAt } from "../api/read-repository.js";
import { type ReviewRules, readReviewRules, readTeamMembers, type TeamMembers } from "../api/read-review-rules.js";
import { readWords, type Words } from "../api/read-words.js";
import type { Remote } from "../api/remote.js";
import { fetchCommits } from "../api/transfer.js";
import { MAX_ISSUES_A_LANE } from "../contract/assignment.js";
import { parseIssue } from "../contract/issue.js";
import { GATE_STATUS } from "../contract/names.js";
import { mayBeLane, type PullRequestForm, parsePullRequest } from "../contract/pull-request.js";
import { type GitHubIssue, listPeople } from "../contract/readiness.js";
import { type History, readHistory } from "./history.js";
import { isApprovalOrVeto, listApprovers } from "./approvals.js";
import { isRemark, listObjections } from "./objections.js";
import { listTeams } from "./owner-rule.js";
import { type GateRecord, recordsIn } from "./records.js";
import { type Rules, readRules, rulesAt } from "./rules-of-branch.js";

/** All that a decision rests on, as plain data. Every list in it is whole. */
export interface PullSnapshot {
  /** `owner/name`. */
  repository: string;
  repoStatus: RepositoryStatus;
  rules: Rules;
  pull: Pull;
  form: PullRequestForm;
  history: History;
  /** What would be wrong with the rules once this is merged. */
  brokenRules?: string;
  issues: GitHubIssue[];
  openBlockers: number[];
  /** Why some blockers will never be done. */
  lostBlockers: string[];
  /** The repository's own rules. They are read for every pull request but a lane's. */
  reviewRules?: ReviewRules;
  /** Of those who have approved, who is in each team that owns something here. */
  teams: TeamMembers;
  /** A person took it out of the merge queue, and nobody has put it back. `by` is unknown until the timeline shows it. */
  takenOutOfQueue?: { by?: string; at?: string };
  /** Of any check on the head, required or not. */
  hasRunningChecks: boolean;
  /** Of the people who matter here, those who can write. */
  writers: string[];
  /** What they have said and not resolved. It is read only where one of them objects to a lane's pull request. */
  words: Words[];
  /** The runs of required checks that count, and the statuses. */
  checks: CheckReport[];
  /** The gate's own records for `history.sameWork`, newest commit first. */
  records: GateRecord[];
}

/** A snapshot is complete, or there is only the reason why it could not be read. */
export type Gathered = PullSnapshot | { unread: string };

const readBefore = new WeakMap<Repository, { base: string; histories: Map<string, History> }>();

/** Three rounds of requests: the pull request; then its commits, issues and checks; then people and blockers. */
export async function gather(
  remote: Remote,
  number: number,
  knownRules?: () => Promise<ReviewRules>,
): Promise<Gathered> {
  try {
    return await readSnapshot(remote, number, knownRules);
  } catch (error) {
    return { unread: error instanceof Error ? error.message : String(error) };
  }
}

async function readSnapshot(
  remote: Remote,
  number: number,
  knownRules?: () => Promise<ReviewRules>,
): Promise<PullSnapshot> {
  const { client, name: repository } = remote;
  const { root } = remote.repository;
  const { pull, repoStatus } = await readPull(client, number);
  const form = parsePullRequest(pull.body, repository);
  const isLaneBranch = mayBeLane(pull.branch, pull.isFork);

  const [[rules, history], issues, runs, statuses] = await Promise.all([
    readFromGit(remote, repoStatus.base, pull),
    readIssues(client, isLaneBranch ? form.closes.slice(0, MAX_ISSUES_A_LANE) : []),
    readCheckRunsWithPast(client, pull.head),
    readStatuses(client, pull.head),
  ]);

  const blockedBy = issues
    .map(({ body }) => parseIssue(body))
    .flatMap((parsed) => (parsed.ok ? parsed.task.blockedBy : []));
  const isLane = isLanePull({ pull, issues });
  const reviewRules = isLane ? undefined : await (knownRules?.() ?? readReviewRules(client, repoStatus));
  const people = [
    ...issues.flatMap(listPeople),
    ...pull.reviews
      .filter((review) => isApprovalOrVeto(review) || (isLane && isRemark(review)))
      .map(({ author }) => author),
    ...(reviewRules?.approvals || reviewRules?.needsCodeOwners ? [pull.author] : []),
  ];
  const paths = history.changes.map(({ path }) => path);
  const readRecordsAt = async (commit: string): Promise<GateRecord[]> =>
    recordsIn(commit === pull.head ? runs : await readCheckRuns(client, commit), rules.settings.gate_app?.id, {
      repository,
      pull: number,
      commit,
    });
  const [writers, blockers, recordLists, brokenRules, requiredRuns, takenOutOfQueue] = await Promise.all([
    readWriters(client, people),
    readBlockers(client, [...new Set(blockedBy)]),
    Promise.all((issues.length > 0 ? history.sameWork : []).map(({ commit }) => readRecordsAt(commit))),
    pathsInClass(rules.policy, "owner", paths).length > 0 ? findPolicyFault(root, pull.head) : undefined,
    // Only a lane's jobs are ever run again: never a fork's, or a person's.
    selectRuns(client, pull.head, runs, rules.settings.required_checks, isLane && pull.author?.isBot),
    isLane ? readRemoval(remote, pull, repoStatus) : undefined,
  ]);

  const records = recordLists.flat();
  const approvers = listApprovers({ pull, writers, history, records });
  const reported = statuses.map(statusReport);
  const isContested = isLane && Object.values(listObjections(pull.reviews, writers)).flat().length > 0;
  return {
    repository,
    repoStatus,
    rules,
    pull,
    form,
    history,
    brokenRules,
    issues,
    openBlockers: blockers.filter(({ isDone }) => !isDone).map((blocker) => blocker.number),
    lostBlockers: blockers.flatMap(({ lost }) => lost ?? []),
    reviewRules,
    teams: approvers.length > 0 ? await readTeamMembers(client, listTeams(rules, paths), approvers) : {},
    takenOutOfQueue,
    hasRunningChecks: [...runs, ...reported].some(({ name, state }) => state === "pending" && name !== GATE_STATUS),
    writers,
    words: isContested ? await readWords(client, number) : [],
    checks: [...requiredRuns, ...reported],
    records,
  };
}

/** A person's branch that happens to be named for an ordinary issue is not a lane's. */
export function isLanePull({ pull, issues }: Pick<PullSnapshot, "pull" | "issues">): boolean {
  return (
    mayBeLane(pull.branch, pull.isFork) &&
    (pull.author?.isBot !== false || issues.some(({ body }) => parseIssue(body).ok))
  );
}

/** `lane pause` empties the queue in a person's name, which is not a word against any one pull request. */
async function readRemoval(
  { client }: Remote,
  { number, queueEvent: event }: Pull,
  { queue }: RepositoryStatus,
): Promise<PullSnapshot["takenOutOfQueue"]> {
  if (!event || !queue || queue.some(({ pull }) => pull === number)) return undefined;
  if (event.__typename === "AddedToMergeQueueEvent") return {};
  const isByHand = event.actor?.isBot !== true && (event.reason ?? "manual").toLowerCase() === "manual";
  return isByHand && !(await wasPausedAt(client, event.createdAt))
    ? { by: event.actor?.login, at: event.createdAt }
    : undefined;
}

/** Two commits always give the same answer, so it is kept until the default branch moves. */
async function readFromGit(remote: Remote, base: string, { number, head }: Pull): Promise<[Rules, History]> {
  const { repository } = remote;
  const kept = readBefore.get(repository);
  const histories = kept?.base === base ? kept.histories : new Map<string, History>();
  const seen = histories.get(head);
  if (!seen) await fetchCommits(remote, { base, [`pull/${number}`]: head });
  const [rules, history] = await Promise.all([rulesAt(remote, base), seen ?? readHistory(repository, base, head)]);
  readBefore.set(repository, { base, histories: histories.set(head, history) });
  return [rules, history];
}

/** A faulty policy on the default branch would stop every pull request, the one that fixes it included. */
async function findPolicyFault(root: string, commit: string): Promise<string | undefined> {
  try {
    const { settings } = await readRules(root, commit);
    return settings.gate_app ? undefined : `${POLICY_PATH} would name no github.gate_app`;
  } catch (error) {
    if (error instanceof InputError) return error.message;
    throw error;
  }
}
