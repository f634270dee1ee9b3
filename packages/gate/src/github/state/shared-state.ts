import { join } from "node:path";
import { commitTree, readBlob, readRef, RefusalError, withLock, writeFlatTree } from "@lane-stack/host";
import { BRANCHES, FETCHED_REFS, GITHUB_LOCKS, STATE_BRANCH } from "@lane-stack/host/layout";
import * as z from "zod";
import { GitHubError } from "../api/client.js";
import type { Remote } from "../api/remote.js";
import { oid } from "../api/shapes.js";
import { fetchCommits, fetchRefs, pushBranch } from "../api/transfer.js";

const VERSION = 1;
const STATE_FILE = "state.json";
const MAX_TRIES = 8;
/** For hosts that build every branch. Vercel reads this file, and most others read the commit's message. */
const NO_BUILD = { prefix: "[skip ci]", files: { "vercel.json": '{ "git": { "deploymentEnabled": false } }\n' } };

const count = z.number().int().nonnegative();

/** Work that an Actions job left unfinished, and the head of the pull request that it was written for. */
const keptSchema = z.object({ commit: oid, head: oid.optional() });

/** The sole right, for a limited time, to write for some issues or to judge one commit of their pull request. */
const leaseSchema = z.object({
  id: z.string().regex(/^[0-9a-f]{12}$/),
  kind: z.enum(["write", "review"]),
  issues: z.array(count).min(1),
  /** The issues must still say what they said when the lease was granted. */
  taskHash: z.string(),
  pull: z.object({ number: count, head: oid }).optional(),
  roundsLeft: count,
  /** The model that wrote the commit to judge, which reviewers avoid. */
  writerModel: z.string().optional(),
  tokensLeft: count,
  kept: keptSchema.optional(),
  /** In Actions, the part of each role's daily cap that is reserved for it, from 0 to 1. */
  share: z.number().optional(),
  expires: z.iso.datetime(),
});

export const holderSchema = z.object({ host: z.string(), pid: count, started: z.string() });

/** The history of the work on one issue, or on a batch of them. */
const workRecordSchema = z.object({
  issues: z.array(count),
  pull: count.optional(),
  rounds: count,
  /** Infrastructure failures in a row: leases that ended with no result, through no fault of the writer. */
  mishaps: count,
  /** Tokens used since the owner last renewed the budget. `totalTokens` is never reset. */
  tokens: count,
  totalTokens: count,
  changedLines: count,
  /** The model that last wrote for it. */
  writerModel: z.string().optional(),
  kept: keptSchema.optional(),
  /** It waits for the owner, who gives it a new budget by removing the label. */
  gaveUp: z.boolean(),
  /** The commit, task and policy that were last judged. Being asked to judge them again is an infrastructure failure. */
  judged: z.string().optional(),
  /** The current lease. Only the first release stored its holder here. */
  claim: z.object({ order: leaseSchema, holder: holderSchema.optional() }).optional(),
});

const stateSchema = z.object({
  lanes: z.array(workRecordSchema),
  /** The part of the daily caps that jobs in Actions have spent on this day (UTC). */
  spent: z.object({ day: z.string(), share: z.number() }).optional(),
  /** When each cooldown ends, by place and kind of work, as in `actions write`. */
  rests: z.record(z.string(), z.iso.datetime()),
  /** When each capacity that jobs in Actions have found spent refills, by a hash of its name. */
  refills: z.record(z.string(), z.iso.datetime()).optional(),
  /** By pull request: the head that we last put in the merge queue, and how often it has been there. */
  queued: z.record(z.string(), z.object({ head: oid, times: count })),
  /** By pull request: what it was last decided on, where its status does not say. */
  marks: z.record(z.string(), z.string()).optional(),
});

export type Holder = z.output<typeof holderSchema>;
export type Lease = z.output<typeof leaseSchema>;
export type WorkRecord = z.output<typeof workRecordSchema>;
/** What all machines share. It is one file on a branch that only the gate App can push to. */
export type SharedState = z.output<typeof stateSchema>;

export async function readSharedState(remote: Remote, commit: string | undefined): Promise<SharedState> {
  if (!commit) return { lanes: [], rests: {}, queued: {} };
  await fetchCommits(remote, { [STATE_BRANCH]: commit });
  const where = `${STATE_FILE} on the branch ${STATE_BRANCH}`;
  const text = (await readBlob(remote.repository, commit, STATE_FILE)) ?? "";
  try {
    const stored = z.looseObject({ version: count }).parse(JSON.parse(text));
    if (stored.version > VERSION)
      throw new RefusalError(
        `${where} was written by a newer version. Update this copy, and run \`lane gate init\` again.`,
      );
    return stateSchema.parse(stored);
  } catch (cause) {
    if (cause instanceof RefusalError) throw cause;
    throw new RefusalError(
      `${where} is damaged. Revert its last commit, or delete the branch to forget claims and budgets.`,
      { cause },
    );
  }
}

/**
 * Changes the state atomically. A push that is no fast-forward is refused, so when another machine got there first,
 * `change` runs again on what that one wrote.
 */
export function updateSharedState<T>(remote: Remote, message: string, change: (state: SharedState) => T): Promise<T> {
  const { repository } = remote;
  return withLock(join(repository.commonDir, GITHUB_LOCKS.state), async () => {
    let failure: string | undefined;
    for (let tries = 0; tries < MAX_TRIES; tries++) {
      // A pattern, so that a branch that does not exist yet is no error.
      await fetchRefs(remote, [`+${BRANCHES}${STATE_BRANCH}*:${FETCHED_REFS}/${STATE_BRANCH}*`]);
      const parent = await readRef(repository, `${FETCHED_REFS}/${STATE_BRANCH}`);
      const state = await readSharedState(remote, parent);
      const before = JSON.stringify(state);
      const result = change(state);
      if (JSON.stringify(state) === before) return result;
      const tree = await writeFlatTree(repository, {
        ...NO_BUILD.files,
        [STATE_FILE]: `${JSON.stringify({ version: VERSION, ...state })}\n`,
      });
      const commit = await commitTree(repository, {
        tree,
        parents: parent ? [parent] : [],
        message: `${NO_BUILD.prefix} ${message}`,
      });
      failure = await pushBranch(remote, commit, STATE_BRANCH).catch((error: unknown) =>
        error instanceof GitHubError ? error.message : Promise.reject(error),
      );
      if (failure === undefined) return result;
    }
    throw new GitHubError(`The branch ${STATE_BRANCH} could not be updated: ${failure}`);
  });
}
