import type { Repository } from "@lane-stack/host";
import { askOwner } from "./api/ask-owner.js";
import { persist } from "./api/persist.js";
import { readMergedAt } from "./api/read-pull.js";
import { readRepositoryStatus } from "./api/read-repository.js";
import { asLanes, type GateOptions, openAsGate, openAsUser } from "./api/remote.js";
import { addLabels, dispatchWorkflow, removeLabel } from "./api/write.js";
import { GATE_WORKFLOW, LABELS, WORK_WORKFLOW } from "./contract/names.js";
import { decide, type GateDecision } from "./decision/decide.js";
import { gather } from "./decision/gather.js";
import { type Reconciled, type ReconcileOptions, reconcile } from "./reconcile/reconcile.js";
import { acquireLease, type LeaseRequest, type LeaseResult, markGivenUp, releaseLease } from "./state/leases.js";
import { type GateState, readGateState } from "./state/read-state.js";
import type { Lease } from "./state/shared-state.js";
import { findWork, type OpenWork, releaseAnswered } from "./work/find-work.js";
import { fetchKeptWork, keepWork } from "./work/kept-work.js";
import { type FinishedWork, type Publication, publish } from "./work/publish.js";
import { readWork, type WorkItem, type WorkTarget } from "./work/read-work.js";

/** One repository on GitHub, reached from a checkout of it. */
export interface Gate {
  repository: Repository;
  env: NodeJS.ProcessEnv;
  /** What `lanes/gate` says of a pull request, rule by rule. It changes nothing. */
  decide(pull: number): Promise<GateDecision>;
  /** Checks the task issues, posts `lanes/gate`, and merges what has passed. */
  reconcile(options?: ReconcileOptions): Promise<Reconciled>;
  /** The open issues that pause the repository. */
  readPause(): Promise<number[]>;
  /** The leases and records: as they are now, or as that reconcile saw them. */
  readState(reconciled?: Reconciled): Promise<GateState>;
  /** When a pull request was merged. Null if it was not. */
  readMergedAt(pull: number): Promise<string | null>;
  /** Takes `needs-owner` off the issues where the owner has answered, and names those. */
  releaseAnswered(reconciled: Reconciled): Promise<number[]>;
  findWork(reconciled: Reconciled, state: GateState, only?: readonly number[]): Promise<OpenWork>;
  /** What a Lane is to do, read afresh, or why there is nothing to do. */
  readWork(target: WorkTarget): Promise<WorkItem | string>;
  /** Undefined if another machine was first, or all Lanes are taken. */
  claim(request: LeaseRequest): Promise<Lease | undefined>;
  /** Pushes a writer's commit, or posts a review, if the lease still holds. */
  publish(lease: Lease, item: WorkItem | undefined, work: FinishedWork): Promise<Publication>;
  /** Keeps a commit that reached no pull request for the next writer, and resolves with what was kept. `base` is the default branch's tip. */
  keepWork(lease: Lease, work?: { commit: string; base: string }): Promise<string | undefined>;
  fetchKeptWork(lease: Lease, base: string): ReturnType<typeof fetchKeptWork>;
  release(lease: Lease, result: LeaseResult): Promise<void>;
  /** Hands the issues to the owner. `asked` are those that get the label and the comment: all, by default. */
  giveUp(issues: readonly number[], why: string, more?: { asked?: readonly number[]; details?: string }): Promise<void>;
  /** Starts the Actions job for a lease. With no lease, it starts the gate's own workflow. */
  startWorkflow(branch: string, lease?: Lease): Promise<void>;
}

/** Asks nothing of GitHub until a method is called. */
export async function openGate(options: GateOptions): Promise<Gate> {
  const remote = await (options.signInAs === "user" ? openAsUser(options) : openAsGate(options));
  if (options.willPush) asLanes(remote);
  const { repository, env, client } = remote;
  return {
    repository,
    env,
    decide: async (pull) => decide(await gather(remote, pull)),
    reconcile: (more) => reconcile(remote, more),
    readPause: async () => (await readRepositoryStatus(client)).pausedBy,
    readState: async (reconciled) =>
      readGateState(remote, reconciled?.overview.repoStatus ?? (await readRepositoryStatus(client))),
    readMergedAt: (pull) => readMergedAt(client, pull),
    releaseAnswered: (reconciled) => releaseAnswered(remote, reconciled),
    findWork: (reconciled, state, only) => findWork(remote, reconciled, state, only),
    readWork: (target) => persist(remote, () => readWork(remote, target)),
    async claim(request) {
      const lease = await acquireLease(remote, request);
      // The label is only for people to see, so the work goes on without it.
      for (const issue of lease?.issues ?? []) await addLabels(remote, issue, [LABELS.running]).catch(() => {});
      return lease;
    },
    publish: (lease, item, work) => persist(remote, () => publish(remote, lease, item, work)),
    keepWork: (lease, work) => persist(remote, () => keepWork(remote, lease, work)),
    fetchKeptWork: (lease, base) => persist(remote, () => fetchKeptWork(remote, lease, base)),
    async release(lease, result) {
      if (!(await persist(remote, () => releaseLease(remote, lease, result)))) return;
      for (const issue of lease.issues) await removeLabel(remote, issue, LABELS.running);
    },
    async giveUp(issues, why, { asked = issues, details } = {}) {
      await askOwner(remote, asked, why, details);
      await markGivenUp(remote, issues);
    },
    startWorkflow: (branch, lease) =>
      lease
        ? dispatchWorkflow(remote, WORK_WORKFLOW, branch, { order: lease.id })
        : dispatchWorkflow(remote, GATE_WORKFLOW, branch),
  };
}
