import {
  applyFilters,
  changedFiles,
  deleteRefs,
  diffText,
  readGitConfig,
  RefusalError,
  renameRef,
  type Repository,
  writeAtomic,
} from "@lane-stack/host";
import { BRANCHES, jobBranch, rescueRef } from "@lane-stack/host/layout";
import { headOf } from "@lane-stack/jev";
import type { Job } from "../jobs/job.js";
import type { JobEnd } from "../jobs/types.js";
import type { PrepareOptions, Workspace } from "../workspace/types.js";
import type { DispatchEnd, JobEvidence } from "./types.js";

const MAX_DIFF_BYTES = 16 * 2 ** 20;
const SUBJECT_CHARACTERS = 72;

interface EvidenceOptions {
  base: string;
  accept: string | undefined;
  preparation: PrepareOptions;
  /** In place of the commit that the Lane started from. */
  parents?: readonly string[];
}

/** Commits what the Lane left, however it ended, and judges that commit. */
export async function gatherEvidence(
  job: Job,
  workspace: Workspace,
  end: JobEnd,
  { base, accept, preparation, parents }: EvidenceOptions,
): Promise<DispatchEnd> {
  const { repository } = workspace;
  // The work is safe under this ref, which `git push --all` leaves out, until it is known to be fit for a branch.
  const kept = rescueRef(job.id);
  const { commit, tree, leftOut, ignored } = await workspace.snapshot(commitMessage(job), { ref: kept, parents });
  const evidence: JobEvidence = {
    base,
    commit,
    tree,
    branch: undefined,
    files: [],
    unfiltered: [],
    ...(ignored && { ignored }),
  };
  if (commit !== base || leftOut) {
    const [changes, diff] = await Promise.all([
      changedFiles(repository, base, commit),
      diffText(repository, base, commit, MAX_DIFF_BYTES),
    ]);
    const [{ unfiltered, loosened }, secrets] = await Promise.all([
      applyFilters(repository, base, commit, changes),
      workspace.findSecrets({ copy: preparation.copy ?? [], base, commit, changes }),
    ]);
    const reasons = [
      ...(leftOut ? [leftOut] : []),
      ...unfiltered.map(({ path, reason }) => `${path} ${reason}`),
      ...loosened.map((path) => `${path} loses a git filter`),
      ...secrets.map(({ path, origin }) => `${path} holds the value of ${origin}`),
    ];
    Object.assign(evidence, { files: changes, unfiltered: unfiltered.map(({ path }) => path) });
    const tip = reasons.length > 0 ? { reasons } : await signForBranch(repository, commit, job.owner.env);
    if ("reasons" in tip) evidence.withheld = { ref: kept, ...tip };
    else {
      Object.assign(evidence, { ...tip, branch: jobBranch(job.id), diffFile: job.files.diff });
      await renameRef(repository, kept, BRANCHES + jobBranch(job.id), tip.commit);
      writeAtomic(job.files.diff, job.log.maskExactly(diff.text), { durable: false });
    }
  } else await deleteRefs(repository, [kept]);
  const { branch } = evidence;
  if (end.status !== "done") return { ...tagUnfinished(end), branch, evidence };
  const finished = { ...end, branch, evidence };
  if (end.question) return { ...finished, ok: false, outcome: "blocked" };
  if (evidence.withheld) return { ...finished, ok: false, outcome: "withheld" };
  if (evidence.files.length === 0 && !job.spec.readOnly) return { ...finished, ok: false, outcome: "empty" };
  if (!accept) return { ...finished, ok: true, outcome: "done" };

  job.log.tell({ type: "notice", text: `Running ${accept}` });
  await workspace.checkout(commit);
  const prepared = await workspace.prepare({ ...preparation, base, forChecks: true });
  evidence.accept = prepared.ok ? await workspace.exec(accept, { signal: job.signal }) : prepared.setup;
  job.log.relay({ type: "text", text: evidence.accept.output }, { live: false });
  if (evidence.accept.ok) return { ...finished, ok: true, outcome: "done" };
  return { ...finished, ok: false, outcome: evidence.accept.cancelled ? "cancelled" : "accept-failed" };
}

/** The commit as the branch gets it, or why it cannot have one. */
async function signForBranch(
  repository: Repository,
  commit: string,
  env: NodeJS.ProcessEnv,
): Promise<{ commit: string } | { reasons: string[] }> {
  // As it was read for the checkout.
  if (!(await readGitConfig(repository, { env, maxAgeMs: Infinity })).isOn("commit.gpgsign")) return { commit };
  const { signCommit } = await import("@lane-stack/host/committing");
  try {
    return { commit: await signCommit(repository, commit, { env }) };
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    return { reasons: [`it is unsigned. ${error.message.replace(/\.$/, "")}`] };
  }
}

/** Adds `ok` and `outcome` to the end of a job whose Lane did not finish. */
export function tagUnfinished(end: Exclude<JobEnd, { status: "done" }>): DispatchEnd {
  switch (end.status) {
    case "failed":
      return { ...end, ok: false, outcome: end.kind };
    case "exhausted":
      return { ...end, ok: false, outcome: "exhausted" };
    case "refused":
      return { ...end, ok: false, outcome: "refused" };
  }
}

function commitMessage({ id, title, launches }: Job): string {
  return `${headOf(title, SUBJECT_CHARACTERS)}\n\nLane-Job: ${id}\nLane-Model: ${launches.at(-1)?.model ?? "none"}`;
}
