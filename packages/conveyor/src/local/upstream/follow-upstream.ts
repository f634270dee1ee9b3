import { type Check, checkCommit, describeFailure, readPolicy } from "@lane-stack/gate";
import { branchTip, changedFiles, isAncestor, pushTarget, readRef, RefusalError, runProgram } from "@lane-stack/host";
import { runUnattended } from "@lane-stack/host/committing";
import { BRANCHES } from "@lane-stack/host/layout";
import { acquireWorkspace } from "@lane-stack/lane-dispatch";
import { land } from "../landing/land.js";
import { combine, type Sides } from "./combine.js";

export interface Following extends Sides {
  /** Those of the run's merged cards. They must still pass, as the project's must. */
  checks: readonly Check[];
  notify(this: void, text: string): void;
}

interface Upstream {
  remote: string;
  ref: string;
}

const MOST_PUSHES = 5;
/** A fetch reports its progress, so a silent one has no connection. */
const FETCH_LIMITS = { idleMs: 20_000, totalMs: 30 * 60_000 };

/** Brings the branch up to its upstream before a run, or to what was last fetched of it. True if it has moved. */
export async function followUpstream(following: Following, { willPush = false }): Promise<boolean> {
  const { repository, branch, rules, env, signal } = following;
  const upstream = rules.upstream ?? (willPush ? await pushTarget(repository, branch) : undefined);
  if (!upstream) return false;
  const argv = ["git", ...fetchArguments(upstream, "--progress")];
  const fetched = await runUnattended(argv, { cwd: repository.root, env, signal, ...FETCH_LIMITS });
  if (!fetched.ok && rules.upstream) {
    following.notify(
      `Could not fetch ${name(upstream)}, so ${branch} may be behind it: ${fetched.failure.split("\n")[0]}`,
    );
  }
  return catchUp(following, upstream);
}

/** Pushes as the user would: with their remote, credentials and hooks, and never by force. */
export async function pushBase(following: Following): Promise<void> {
  const { repository, branch, env, signal } = following;
  const target = await pushTarget(repository, branch);
  const options = { cwd: repository.root, env, signal };
  for (let pushes = 1; ; pushes++) {
    const { ok, failure } = await runProgram(
      "git",
      ["push", "--quiet", "--", target.remote, `${BRANCHES}${branch}:${target.ref}`],
      options,
    );
    if (ok) return;
    const isFetched = (await runProgram("git", fetchArguments(target, "--quiet"), options)).ok;
    if (isFetched && pushes < MOST_PUSHES && (await catchUp(following, target))) continue;
    throw new RefusalError(`The work is on ${branch}, but pushing it to ${target.remote} failed:\n${failure}`);
  }
}

/** False if the branch has all that was fetched already. It moves only to the upstream's tip or to a tested commit. */
async function catchUp(following: Following, upstream: Upstream): Promise<boolean> {
  const { repository, branch } = following;
  const ref = trackingRef(upstream);
  const [theirs, tip] = await Promise.all([readRef(repository, ref), branchTip(repository, branch)]);
  if (!theirs || theirs === tip || (await isAncestor(repository, theirs, tip))) return false;
  const hasDiverged = !(await isAncestor(repository, tip, theirs));
  try {
    if (hasDiverged) following.notify(`${name(upstream)} has moved. Testing it together with ${branch}.`);
    const to = hasDiverged ? await combine(following, tip, { ref, tip: theirs }) : theirs;
    if (hasDiverged) await assertGreen(following, to);
    const changes = await changedFiles(repository, tip, to);
    const landed = await land(repository, { branch, from: tip, to, changes, reason: `lane: follow ${name(upstream)}` });
    if (landed.outcome === "obstructed") throw new RefusalError(landed.reason);
    if (landed.outcome === "landed") {
      following.notify(`Brought ${branch} up to date with ${name(upstream)}, at ${to.slice(0, 8)}.`);
      return true;
    }
  } catch (error) {
    if (!(error instanceof RefusalError)) throw error;
    const state = `${branch} ${hasDiverged ? "has diverged from" : "is behind"} ${name(upstream)}, and is left as it was.`;
    throw new RefusalError(`${state} ${error.message}\nBring it up to date with git pull, and run the command again.`, {
      cause: error,
    });
  }
  await catchUp(following, upstream);
  return true;
}

async function assertGreen({ repository, env, signal, checks }: Following, commit: string): Promise<void> {
  const policy = await readPolicy(repository.root, commit);
  const workspace = await acquireWorkspace(repository, { env });
  try {
    const setting = { workspace, policy, signal, mayLand: true };
    const last = (await checkCommit(setting, commit, [...policy.checks, ...checks])).at(-1);
    signal?.throwIfAborted();
    if (last && !last.ok) throw new RefusalError(`Together they fail a check.\n${describeFailure(last)}`);
  } finally {
    await workspace.release();
  }
}

function fetchArguments(upstream: Upstream, verbosity: string): string[] {
  const only = ["--no-tags", "--no-write-fetch-head", "--no-auto-maintenance", "--recurse-submodules=no"];
  const refspec = `+${upstream.ref}:${trackingRef(upstream)}`;
  return ["-c", "core.hooksPath=/dev/null", "fetch", verbosity, ...only, "--", upstream.remote, refspec];
}

function trackingRef(upstream: Upstream): string {
  return `refs/remotes/${name(upstream)}`;
}

function name({ remote, ref }: Upstream): string {
  return `${remote}/${ref.replace(BRANCHES, "")}`;
}
