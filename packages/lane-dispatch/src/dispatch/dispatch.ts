import { existsSync, realpathSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import {
  InputError,
  isInside,
  missingCommits,
  openRepository,
  paragraphs,
  readRef,
  type Repository,
  resolveCommit,
} from "@lane-stack/host";
import { BRANCHES, jobBranch, rescueRef } from "@lane-stack/host/layout";
import { loadUserContext, type UserContext } from "../config/user-context.js";
import { CANCELLED, Job } from "../jobs/job.js";
import { mayRun, noCapacity, type PlannedJob, planSpec } from "../jobs/planning.js";
import { readSession } from "../jobs/saved-session.js";
import type { JobSpec } from "../jobs/types.js";
import { walkPlan } from "../jobs/walk-plan.js";
import { requireSandbox } from "../sandbox/sandbox.js";
import { findUnsavedTree, takeWorkspace } from "../workspace/pool.js";
import type { PrepareOptions } from "../workspace/types.js";
import { suggestRemedy } from "./advice.js";
import { cleanJobsDaily } from "./clean-jobs.js";
import { gatherEvidence, tagUnfinished } from "./evidence.js";
import { readPreparation } from "../config/remembered.js";
import { readBranchTip, readRequest, storeRequest } from "./stored-request.js";
import type { DispatchEnd, DispatchRequest, DispatchResult } from "./types.js";

const READ_ONLY_ROLES = ["plan", "review"];

export interface PlannedDispatch extends PlannedJob {
  request: DispatchRequest;
  spec: JobSpec;
  owner: UserContext;
  repository: Repository;
  base: string;
  preparation: PrepareOptions;
}

/** Runs one job in a workspace of its own, and leaves its work on a branch. The user's checkout is not touched. */
export async function dispatch(request: DispatchRequest): Promise<DispatchResult> {
  return runDispatch(await planDispatch(request));
}

/** Everything that can be known and checked before launch. */
export async function planDispatch(request: DispatchRequest): Promise<PlannedDispatch> {
  const { cwd, env = process.env, role = "implement", readOnly = READ_ONLY_ROLES.includes(role) } = request;
  if (request.accept?.trim() === "") throw new InputError("The accept command is empty. Give one, or leave it out.");
  const [repository, owner] = await Promise.all([openRepository(cwd), loadUserContext(env, request.config)]);
  const base = request.base === undefined ? repository.head : await resolveCommit(repository, request.base);
  const files = (request.files ?? []).map((file) => fromRoot(repository, cwd, file));
  const additions = [
    files.length > 0 && `Read these first: ${files.join(", ")}`,
    request.accept &&
      `This command must pass on a clean checkout of your work:\n\n${request.accept.replace(/^/gm, "    ")}`,
  ];
  // An empty brief stays empty, so that it is refused.
  const brief = request.brief.trim() && paragraphs([request.brief, ...additions]);
  const spec = { ...request, role, readOnly, files, brief };
  const planned = await planSpec(spec, owner, repository.root);
  const willRun = mayRun(planned.plan);
  const [preparation] = await Promise.all([
    willRun ? readPreparation(env, repository, base) : {},
    willRun && owner.config.sandbox === "on" && requireSandbox(env),
  ]);
  return { ...planned, request, spec, owner, repository, base, preparation };
}

export function runDispatch(planned: PlannedDispatch, id?: string): Promise<DispatchResult> {
  const job = new Job(planned.spec, planned.owner, planned.repository.root, id);
  return job.record(async () => {
    storeRequest(job, planned.request, planned.base);
    if (!mayRun(planned.plan)) return tagUnfinished(noCapacity(planned.plan));
    return (await job.acquirePermit()) ? work(job, planned) : tagUnfinished(CANCELLED);
  });
}

async function work(job: Job, planned: PlannedDispatch): Promise<DispatchEnd> {
  const { repository, owner, base, spec, request } = planned;
  const earlier = spec.resume?.job;
  const workspace = await takeWorkspace(repository, owner, earlier && readSession(owner.env, earlier)?.workspace);
  try {
    const unsaved = earlier && findUnsavedTree(repository, owner.env, earlier);
    if (unsaved) {
      const message = `The work of job ${earlier} could not be committed yet, and is still in ${unsaved}. Try again.`;
      return tagUnfinished({ status: "refused", message, reasons: [] });
    }
    const start = await findEarlierWork(repository, owner.env, earlier);
    await workspace.checkout(start?.commit ?? base);
    const preparation = { ...planned.preparation, signal: job.signal };
    const prepared = await workspace.prepare(preparation);
    if (!prepared.ok) {
      if (prepared.setup.cancelled) return tagUnfinished(CANCELLED);
      const message = `The project's setup (${preparation.setup}) failed, so no Lane was started:\n${prepared.setup.output}`;
      return { status: "refused", message, reasons: [], ok: false, outcome: "setup-failed" };
    }
    const unseen = spec.files?.find((file) => !existsSync(join(workspace.path, file)));
    if (unseen && !earlier) {
      const message = `${unseen} is not committed, so a Lane cannot see it. Commit it, or put its text in the brief.`;
      return tagUnfinished({ status: "refused", message, reasons: [] });
    }
    const end = await walkPlan(job, workspace, planned);
    if (spec.readOnly && owner.config.sandbox === "off") await workspace.checkout(workspace.commit ?? base);
    // Work that never reached a branch may hold a secret, so its commit stays out of the new one's history.
    const parents = start && !start.isOnBranch ? [base] : undefined;
    const judged = await gatherEvidence(job, workspace, end, { base, accept: request.accept, preparation, parents });
    const setting = { hasSetup: Boolean(preparation.setup), isSandboxed: owner.config.sandbox === "on" };
    return { ...judged, advice: suggestRemedy(judged, { ...setting, job: job.id }) };
  } finally {
    await workspace.release();
    if (!job.signal.aborted) await cleanJobsDaily(repository, owner.env);
  }
}

/** The tip of a job's branch, or what was rescued after its process died, or else the work that it went on from. */
async function findEarlierWork(
  repository: Repository,
  env: NodeJS.ProcessEnv,
  job: string | undefined,
): Promise<{ commit: string; isOnBranch: boolean } | undefined> {
  if (!job) return undefined;
  const tip = await readRef(repository, BRANCHES + jobBranch(job));
  const commit = tip ?? (await readRef(repository, rescueRef(job)));
  if (commit) return { commit, isOnBranch: commit === tip };
  // A branch is pruned once it is merged.
  const merged = readBranchTip(env, job);
  if (merged && (await missingCommits(repository, [merged])).size === 0) return { commit: merged, isOnBranch: true };
  return findEarlierWork(repository, env, readRequest(env, job)?.resume?.job);
}

function fromRoot({ root }: Repository, cwd: string, file: string): string {
  const path = resolve(realpathSync(cwd), file);
  if (!existsSync(path)) throw new InputError(`The file ${file} does not exist. Name it from ${cwd}.`);
  if (isInside(path, root)) return relative(root, path) || ".";
  throw new InputError(
    `The file ${file} is outside the repository, where a Lane cannot see it. Put its text in the brief.`,
  );
}
