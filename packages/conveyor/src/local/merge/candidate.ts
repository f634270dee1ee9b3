import { type Check, isSameCheck, readPolicy, type Task, verifyReceipt } from "@lane-stack/gate";
import { type Change, changedFiles, InputError, laneHome } from "@lane-stack/host";
import { POLICY_PATH, PROJECT_FOLDER } from "@lane-stack/host/layout";
import type { Base } from "../store/base-branch.js";
import type { RunContext } from "../store/run-context.js";
import type { TaskNode } from "../../core/schedule/pick.js";
import { applyWork } from "../../core/work/apply-work.js";
import type { Work } from "../../core/work/progress.js";
import { conflictWith, sendBack } from "../store/send-back.js";
import type { Trial } from "./trial.js";

/** A card in a candidate: `work` as it was accepted, and `commit` as it would be on the base branch. */
export interface StackedCard {
  id: string;
  task: Task;
  work: Work;
  commit: string;
}

/** What the base branch would become, and what must pass first. */
export interface MergeCandidate extends Trial {
  entries: StackedCard[];
  changes: Change[];
  /** Why the policy in this tree cannot be read. */
  policyError?: string;
}

/**
 * Stacks the cards on the base, one commit each, as far as the first that cannot go on. Only work that a receipt
 * names gets in. A card that conflicts with the base itself is sent back.
 */
export async function buildCandidate(
  run: RunContext,
  base: Base,
  batch: readonly TaskNode[],
): Promise<MergeCandidate | undefined> {
  const entries: StackedCard[] = [];
  let commit = base.tip;
  for (const { id } of batch) {
    const task = run.cards.task(id);
    const work = receiptedWork(run, task, base);
    if (!work) break;
    const applied = await applyWork(run.repository, work, commit, run.cards.commitMessage(id, run.branch.rules));
    if (!applied.ok) {
      const why = conflictWith(run.branch.name, applied.conflicts);
      if (entries.length === 0) sendBack(run, { id, work }, why, base.policy);
      break;
    }
    commit = applied.work.commit;
    entries.push({ id, task, work, commit });
  }
  if (entries.length === 0) return undefined;

  const changes = await changedFiles(run.repository, base.tip, commit);
  // A card that lands as the very commit that was judged has passed its own checks on this tree.
  const proven = entries.find(({ work }) => work.commit === commit)?.task.checks ?? [];
  const checks = [...listBaseChecks(run, base), ...entries.flatMap(({ task }) => task.checks)];
  const isProven = (check: Check): boolean =>
    !base.policy.checks.includes(check) && proven.some((own) => isSameCheck(own, check));
  const work = { base: base.tip, tasks: entries.map(({ task }) => task.hash) };
  const unproven = checks.filter((check) => !isProven(check));
  const candidate = { commit, work, entries, changes, policy: base.policy, checks: unproven };
  const isLinked = Boolean(base.policy.ownerTargets?.length);
  const mayChangePolicy = isLinked || changes.some(({ path }) => path === POLICY_PATH || path === PROJECT_FOLDER);
  return mayChangePolicy ? withItsOwnPolicy(run, candidate) : candidate;
}

/** What the base branch is already held to: the project's checks, and those of the run's merged cards. */
export function listBaseChecks(run: RunContext, { policy }: Base): Check[] {
  const merged = run.cards.nodes.filter(({ id }) => run.store.card(id).status === "merged");
  return [...policy.checks, ...merged.flatMap(({ id }) => run.cards.task(id).checks)];
}

function receiptedWork(run: RunContext, task: Task, { policy }: Base): Work | undefined {
  const { progress, status } = run.store.card(task.id);
  if (status !== "accepted") return undefined;
  const verified = verifyReceipt({ laneHome: laneHome(run.env), runDir: run.place.dir, task });
  if (verified.ok && verified.receipt.policy_sha256 === policy.hash) {
    const { base, commit, tree } = verified.receipt;
    if (commit === progress.work?.commit) return { base, commit, tree };
  }
  const why = verified.ok ? "its receipt is for another policy or commit" : verified.reason;
  run.store.apply(task.id, {
    type: "receipt-outdated",
    reason: `to be judged again: ${why}`,
    needsRebase: verified.ok,
  });
  return undefined;
}

/** A change to the policy must pass under the old checks and the new. */
async function withItsOwnPolicy(run: RunContext, candidate: MergeCandidate): Promise<MergeCandidate> {
  try {
    const { setup, checks } = await readPolicy(run.place.root, candidate.commit);
    return { ...candidate, policy: { ...candidate.policy, setup }, checks: [...candidate.checks, ...checks] };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { ...candidate, policyError: error.message };
  }
}
