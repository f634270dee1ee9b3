import type { PullSummary } from "../api/read-overview.js";
import { isPosted, ownStatus, postGateStatus, pullUrl } from "../api/write.js";
import { rerunCommand } from "../decision/check-rules.js";
import { decide, type GateDecision } from "../decision/decide.js";
import { gather, type PullSnapshot } from "../decision/gather.js";
import { isRefused } from "../decision/merge-rules.js";
import { OBJECTIONS } from "../decision/objections.js";
import { holdsOthers } from "./one-at-a-time.js";
import type { Judged, Pass } from "./pass.js";
import { tellIfRefused } from "./refusals.js";
import { listStatuses, type PullProgress, type SettledPulls } from "./settled.js";
import { requestReview, tellOfFlakes, tellOnce } from "./tell.js";

export function toProgress({ next, awaitsApproval, state, reason, findings }: GateDecision): PullProgress {
  return { next: awaitsApproval ? "approve" : next, hasFailed: state === "failure" || isRefused(findings), reason };
}

/** Decides, tells whoever must act, and posts `lanes/gate` on the commit that was judged if it says something new. */
export async function judgePull(pass: Pass, settled: SettledPulls, summary: PullSummary): Promise<Judged> {
  const { remote } = pass;
  const { number } = summary;
  const gathered = await gather(remote, number, () => settled.reviewRules());
  const decision = decide(gathered);
  const snapshot = "unread" in gathered ? undefined : gathered;
  if (snapshot?.pull.isOpen === false) return { decision, snapshot };
  const head = snapshot?.pull.head ?? summary.headRefOid;
  const posted = head === summary.headRefOid ? ownStatus(listStatuses(summary), pass.self) : undefined;
  const isNews = !isPosted(decision, posted);

  const hasActed =
    snapshot && (await pass.guard(`#${number}`, () => act(pass, snapshot, decision, isNews).then(() => true)));
  // The overview does not show that a person has put it back in the queue, or has resolved a thread.
  const hasOpenWords = decision.findings.some(({ rule, calls }) => rule === OBJECTIONS && calls === "fix");
  const isSettled = hasActed && !snapshot.takenOutOfQueue && !hasOpenWords && !holdsOthers({ decision, snapshot });
  const mark = isSettled ? await settled.mark(summary, toProgress(decision).next, decision, snapshot) : "";
  if (await postGateStatus(remote, head, decision, pullUrl(remote, number) + mark, posted)) {
    pass.justPosted.add(number);
    pass.note(`#${number}: ${decision.state}, ${decision.reason}`);
  }
  // While a required check runs, new words will soon carry a mark, which saves a push.
  else if (mark && !snapshot?.checks.some(({ id, state }) => id && state === "pending")) settled.keep(number, mark);
  return { decision, snapshot };
}

async function act(pass: Pass, snapshot: PullSnapshot, decision: GateDecision, isNews: boolean): Promise<void> {
  const { pull, reviewRules } = snapshot;
  const { notice, next, findings } = decision;
  if (notice && !reviewRules) await tellOnce(pass, snapshot, notice);
  // People's pull requests get no comment, and a request for a review only where they cannot merge without one.
  else if (notice?.reviewers && reviewRules?.needsGate && isNews) await requestReview(pass, pull, notice.reviewers);
  if (decision.assignment && pull.author?.isBot) await tellOfFlakes(pass, snapshot);

  for (const run of new Set(next === "rerun" ? findings.flatMap(({ rerun }) => rerun ?? []) : [])) {
    const byHand = rerunCommand(run);
    await tellIfRefused(pass, snapshot, { action: "run the failed jobs again for", byHand, hasPassed: false }, () =>
      pass.remote.client.send("POST /repos/{owner}/{repo}/actions/runs/{run_id}/rerun-failed-jobs", { run_id: run }),
    );
    pass.isStale = true;
    pass.note(`#${pull.number}: its failed jobs are run again before a writer is called`);
  }
}
