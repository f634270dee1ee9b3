import * as z from "zod";
import type { Actor } from "../contract/readiness.js";
import { type Client, GitHubError } from "./client.js";
import {
  REPOSITORY_STATUS,
  type RepositoryStatus,
  repositoryStatusFields,
  toRepositoryStatus,
} from "./read-repository.js";
import { ACTOR, actor, inRepository, MORE, nodes, oid, page, STATUS, type Status, status, target } from "./shapes.js";

export interface Pull {
  id: string;
  number: number;
  title: string;
  body: string;
  isOpen: boolean;
  isDraft: boolean;
  author: Actor;
  baseBranch: string;
  branch: string;
  head: string;
  isFork: boolean;
  /** Oldest first. */
  reviews: PullReview[];
  /** By the repository's own rules. GitHub does not always say so for a ruleset. */
  lacksRequiredReview: boolean;
  /** The last time that it entered or left the merge queue. */
  queueEvent?: z.output<typeof queueEvent>;
}

export type PullReview = z.output<typeof review>;

/** Why a failed job of Actions may not be the code's fault. `run` is the id of its workflow's run. */
export type JobDoubt =
  | { kind: "failed-once" | "workflow-running" | "never-started"; run: number }
  | { kind: "lacks-program"; run: number; program: string };

/** A check run, or a commit status. */
export interface CheckReport {
  name: string;
  /** `pending`, `success`, or however else it ended. */
  state: string;
  /** The App that made a check run. Nobody else can alter it. */
  appId?: number;
  /** Of a check run. For Actions, it is also the id of the job. */
  id?: number;
  suite?: number;
  doubt?: JobDoubt;
  /** An earlier attempt of this job failed on the same commit. */
  hasFailedBefore?: boolean;
  /** Who posted a status. */
  creator?: Actor;
  summary: string;
  text: string;
}

/** How a job of Actions ends when it fails. */
export const FAILED_STATES: readonly string[] = ["failure", "timed_out"];

const MAX_REVIEW_PAGES = 20;

const QUERY = `query Pull($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    ${REPOSITORY_STATUS}
    pullRequest(number: $number) {
      id number title body state isDraft author ${ACTOR} baseRefName headRefName headRefOid isCrossRepository
      reviews(first: 100, after: $after) { ${MORE} nodes {
        id author ${ACTOR} state body lastEditedAt commit { oid } comments(first: 100) { nodes { id replyTo { id } } }
      } }
      reviewDecision
      dismissals: timelineItems(last: 100, itemTypes: [REVIEW_DISMISSED_EVENT]) { nodes {
        ... on ReviewDismissedEvent { review { id } previousReviewState pullRequestCommit { id } }
      } }
      queueEvents: timelineItems(last: 1, itemTypes: [ADDED_TO_MERGE_QUEUE_EVENT, REMOVED_FROM_MERGE_QUEUE_EVENT]) { nodes {
        __typename ... on RemovedFromMergeQueueEvent { createdAt reason actor ${ACTOR} }
      } }
    }
  }
}`;

const review = z
  .object({
    id: z.string(),
    author: actor,
    state: z.enum(["APPROVED", "CHANGES_REQUESTED", "COMMENTED", "DISMISSED", "PENDING"]),
    body: z.string(),
    lastEditedAt: z.string().nullable(),
    commit: target.nullable(),
    comments: nodes(z.object({ id: z.string(), replyTo: z.unknown() })),
  })
  .transform(({ comments, ...rest }) => ({
    ...rest,
    /** The ids of its comments on lines, apart from replies. */
    threads: comments.flatMap(({ id, replyTo }) => (replyTo ? [] : id)),
  }));

const dismissal = z.object({
  review: z.object({ id: z.string() }).nullable(),
  previousReviewState: z.string(),
  /** Set when a push dismissed it, and not a person. */
  pullRequestCommit: z.object({}).nullable(),
});

const queueEvent = z.discriminatedUnion("__typename", [
  z.object({ __typename: z.literal("AddedToMergeQueueEvent") }),
  z.object({
    __typename: z.literal("RemovedFromMergeQueueEvent"),
    createdAt: z.string(),
    reason: z.string().nullable(),
    actor,
  }),
]);

const answer = inRepository(
  repositoryStatusFields.extend({
    pullRequest: z.object({
      id: z.string(),
      number: z.number(),
      title: z.string(),
      body: z.string(),
      state: z.string(),
      isDraft: z.boolean(),
      author: actor,
      baseRefName: z.string(),
      headRefName: z.string(),
      headRefOid: oid,
      isCrossRepository: z.boolean(),
      reviews: page(review),
      reviewDecision: z.string().nullable(),
      dismissals: nodes(dismissal),
      queueEvents: nodes(queueEvent),
    }),
  }),
);

export async function readPull(client: Client, number: number): Promise<{ pull: Pull; repoStatus: RepositoryStatus }> {
  const reviews: PullReview[] = [];
  let after: string | undefined;
  for (let pages = 0; pages < MAX_REVIEW_PAGES; pages++) {
    const repository = await client.graphql(QUERY, { number, after }, answer);
    const {
      state,
      baseRefName,
      headRefName,
      headRefOid,
      isCrossRepository,
      reviews: read,
      reviewDecision,
      dismissals,
      queueEvents,
      ...rest
    } = repository.pullRequest;
    reviews.push(...read.nodes);
    after = read.next;
    if (after) continue;
    const where = { baseBranch: baseRefName, branch: headRefName, head: headRefOid, isFork: isCrossRepository };
    // An approval is of one commit, and the gate decides itself which pushes void it.
    for (const { review: dismissed, previousReviewState, pullRequestCommit } of dismissals) {
      const stale = reviews.find(({ id }) => id === dismissed?.id);
      if (stale && pullRequestCommit && previousReviewState === "APPROVED") stale.state = "APPROVED";
    }
    const merging = { lacksRequiredReview: reviewDecision === "REVIEW_REQUIRED", queueEvent: queueEvents[0] };
    return {
      pull: { ...rest, ...where, ...merging, isOpen: state === "OPEN", reviews },
      repoStatus: toRepositoryStatus(repository),
    };
  }
  throw new GitHubError(`#${number} has more than ${MAX_REVIEW_PAGES * 100} reviews. Open it anew.`);
}

/** Null unless the pull request was merged. */
export async function readMergedAt(client: Client, number: number): Promise<string | null> {
  const query = `query Merged($owner: String!, $repo: String!, $number: Int!) {
    repository(owner: $owner, name: $repo) { pullRequest(number: $number) { mergedAt } }
  }`;
  const schema = z.object({ pullRequest: z.object({ mergedAt: z.string().nullable() }) });
  return (await client.graphql(query, { number }, inRepository(schema))).pullRequest.mergedAt;
}

/** The newest status of each name. GitHub gives them all at once. */
export async function readStatuses(client: Client, commit: string): Promise<Status[]> {
  const query = `query Statuses($owner: String!, $repo: String!, $commit: GitObjectID!) {
    repository(owner: $owner, name: $repo) { object(oid: $commit) { ... on Commit { status { contexts ${STATUS} } } } }
  }`;
  const schema = z.object({ object: z.object({ status: z.object({ contexts: z.array(status) }).nullable() }) });
  return (await client.graphql(query, { commit }, inRepository(schema))).object.status?.contexts ?? [];
}

const checkRun = z
  .object({
    id: z.number(),
    name: z.string(),
    status: z.string(),
    conclusion: z.string().nullable(),
    app: z.object({ id: z.number() }).nullable(),
    check_suite: z.object({ id: z.number() }).nullable(),
    output: z.object({ title: z.string().nullable(), summary: z.string().nullable(), text: z.string().nullable() }),
  })
  .transform(
    ({ id, name, status, conclusion, app, check_suite, output }): CheckReport => ({
      id,
      name,
      state: status === "completed" ? (conclusion ?? "unknown") : "pending",
      appId: app?.id,
      suite: check_suite?.id,
      summary: [output.title, output.summary].filter(Boolean).join("\n"),
      text: output.text ?? "",
    }),
  );

export function readCheckRuns(client: Client, commit: string, filter = "latest"): Promise<CheckReport[]> {
  return client.list("GET /repos/{owner}/{repo}/commits/{ref}/check-runs", { ref: commit, filter }, checkRun);
}

/** The newest run of each name in each suite, as `readCheckRuns` gives them, and whether it replaced a failed one. */
export async function readCheckRunsWithPast(client: Client, commit: string): Promise<CheckReport[]> {
  const runs = await readCheckRuns(client, commit, "all");
  return runs.flatMap((run) => {
    const attempts = runs.filter(
      ({ name, suite, appId }) => name === run.name && suite === run.suite && appId === run.appId,
    );
    if (attempts.some(({ id = 0 }) => id > (run.id ?? 0))) return [];
    return { ...run, hasFailedBefore: attempts.some((other) => other !== run && FAILED_STATES.includes(other.state)) };
  });
}

export function statusReport({ context, state, creator, description }: Status): CheckReport {
  return {
    name: context,
    state: state === "expected" ? "pending" : state,
    creator,
    summary: description ?? "",
    text: "",
  };
}
