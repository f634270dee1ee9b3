// What follows from the user's answer to work that waits for approval.
import { join } from "node:path";
import { judgementSchema, writeReceipt } from "@lane-stack/gate";
import { laneHome, readCache, writeState } from "@lane-stack/host";
import { ARTIFACT_ENTRIES } from "@lane-stack/host/layout";
import { attemptFolder, type RunPlace } from "../../core/state/find-run.js";
import type { CardRecord, UnapprovedWork } from "../../core/state/run-state.js";
import type { RunStore } from "../../core/store/run-store.js";
import { JUDGEMENT_VERSION } from "../../core/work/progress.js";
import { withdrawReceipt } from "./send-back.js";

interface ApprovalSetting {
  place: RunPlace;
  store: RunStore;
  /** Left out where it is not known whose key signs the receipts. The next controller then writes them. */
  env?: NodeJS.ProcessEnv;
}

/** Accepts what was approved, and drops what was built on work that will never land. Cards at work are left alone. */
export function settleApprovals(setting: ApprovalSetting, isAtWork: (id: string) => boolean = () => false): void {
  const { place, store } = setting;
  for (const id of store.state.run.order.filter((card) => !isAtWork(card))) {
    const withdrawn = findWithdrawnWork(store, id);
    if (withdrawn) {
      // Its own change may quote or copy that work, so none of it is carried into the next attempt.
      withdrawReceipt(place, id);
      const reason = `to be written again: it was built on work of ${withdrawn.id} that will not land`;
      store.apply(id, { type: "prerequisite-withdrawn", reason });
    } else {
      acceptIfApproved(setting, store.card(id));
    }
  }
}

export function findWithdrawnWork({ state }: RunStore, id: string): UnapprovedWork | undefined {
  const { order } = state.run;
  return state.cards.get(id)?.builtOn?.find((below) => {
    const card = state.cards.get(below.id);
    if ((card?.withdrawals ?? 0) !== below.withdrawals) return true;
    return card?.status !== "merged" && !order.slice(0, order.indexOf(id)).includes(below.id);
  });
}

/** Approval is the judge's last step, so all else has passed on this very commit, and nothing needs to run again. */
function acceptIfApproved({ place, store, env }: ApprovalSetting, card: CardRecord): void {
  const { id, hash, status, progress, attempts } = card;
  const { attempt, approved, work, unjudged, report = "" } = progress;
  if (!env || status !== "pending" || !unjudged || !approved || approved !== work?.commit) return;
  const path = join(attemptFolder(place, id, attempt), ARTIFACT_ENTRIES.judgement);
  // A judgement that a power cut has damaged is made again.
  const waiting = readCache(path, JUDGEMENT_VERSION, judgementSchema);
  if (waiting?.outcome !== "needs-approval") return;
  const { evidence } = waiting;
  if (evidence.commit !== approved || evidence.taskHash !== hash) return;

  if (evidence.baseTests?.passed === false) evidence.baseTests.approvedBy ??= "user";
  const reason = `${evidence.passedBeforeReview}, approved by the user`;
  const judgement = { outcome: "accepted", reason, evidence } as const;
  const { capacity: provider, model } = attempts.at(-1) ?? {};
  writeReceipt({ laneHome: laneHome(env), runDir: place.dir, task: card, judgement, attempt, report, provider, model });
  writeState(path, JUDGEMENT_VERSION, judgement, { durable: false });
  store.apply(id, { type: "judging-ended", result: { outcome: "accepted", reason }, progress });
  store.apply(id, { type: "accepted", progress });
}
