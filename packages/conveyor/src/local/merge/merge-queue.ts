import { type Check, isSameCheck } from "@lane-stack/gate";
import { RefusalError } from "@lane-stack/host";
import { readCommitRules } from "@lane-stack/host/committing";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { readPause } from "../../core/state/pause.js";
import { laneCommand } from "../../core/view/advice.js";
import type { Base } from "../store/base-branch.js";
import { reopenRedCards } from "../store/reconcile.js";
import type { RunContext } from "../store/run-context.js";
import type { TaskNode } from "../../core/schedule/pick.js";
import { chooseGatherMs, type Gathering, listFixBatches } from "./batches.js";
import { buildCandidate, type MergeCandidate, type StackedCard, listBaseChecks } from "./candidate.js";
import { listEndangeredChecks } from "./earlier-checks.js";
import { land } from "../landing/land.js";
import { rejudgeIfTestsAreLost } from "./lost-tests.js";
import { testWithOtherRuns } from "./other-runs.js";
import { sendBack } from "../store/send-back.js";
import type { TrialFailure } from "../store/trial-log.js";
import { failureOnBase } from "./red-base.js";
import { sealCandidate } from "./seal.js";
import { runTrial } from "./trial.js";
import { uncommittedPolicy } from "../landing/uncommitted-policy.js";

/** Tests accepted cards in batches, lands those that pass, and halves a batch that fails until one card is left. */
export class MergeQueue {
  /** After a batch has failed: how many cards at the head of the queue may have caused it. */
  private suspects = 0;
  /** The base is red at `tip`, and these batches do not mend it. */
  private red: { tip: string; tried: Set<string> } | undefined;
  private isObstructed = false;
  /** The cards whose message the user's hook rejects, each with what to tell the user. */
  private readonly rejections = new Map<string, string>();
  private mayHaveNewRules = false;

  constructor(private readonly run: RunContext) {}

  /** The cards to try next, out of those that may merge. */
  nextBatch(offered: readonly TaskNode[]): readonly TaskNode[] {
    const stopped = new Set(this.rejections.keys());
    for (const { id, dependsOn, after } of offered) {
      if ([...dependsOn, ...after].some((earlier) => stopped.has(earlier))) stopped.add(id);
    }
    const ready = offered.filter(({ id }) => !stopped.has(id));
    if (this.isObstructed || ready.length === 0) return [];
    const tried = this.red?.tried;
    if (tried) return listFixBatches(ready).find((batch) => !tried.has(this.batchKey(batch))) ?? [];
    return this.suspects > 0 ? ready.slice(0, Math.ceil(this.suspects / 2)) : ready;
  }

  /** Until when the batch should wait for the cards that are still at work. */
  gathersUntil(batch: readonly TaskNode[], gathering: Gathering): number {
    if (this.suspects > 0 || this.red) return gathering.soonestEnd;
    const { cards, store, trials } = this.run;
    const merged = cards.nodes.filter(({ id }) => store.card(id).status === "merged");
    const describe = ({ id }: TaskNode): string => JSON.stringify(cards.task(id).checks);
    const repeated = new Set(merged.map(describe));
    for (const node of batch) repeated.delete(describe(node));
    const checksMs = trials.projectChecksMs;
    return gathering.endsAt(chooseGatherMs({ size: batch.length, repeated: repeated.size, checksMs }));
  }

  /** The user has seen to whatever stopped the queue. */
  reopen(): void {
    this.rejections.clear();
    this.mayHaveNewRules = true;
    this.resume();
  }

  private resume(): void {
    this.isObstructed = false;
    this.red = undefined;
    this.run.store.updateRun({ reason: [...this.rejections.values()].join("\n") || undefined });
  }

  async merge(batch: readonly TaskNode[]): Promise<void> {
    const { run } = this;
    const base = await run.branch.read();
    if (this.red && this.red.tip !== base.tip) this.resume();
    this.red?.tried.add(this.batchKey(batch));
    const stacked = await buildCandidate(run, base, batch);
    const candidate = stacked && (await this.seal(base, stacked));
    if (!candidate) return;
    const { entries } = candidate;
    for (const { id } of entries) if (this.isStill(id, "accepted")) run.store.apply(id, { type: "merge-started" });
    run.store.emit({ type: "testing", ids: entries.map(({ id }) => id) });
    try {
      const failure = await this.test(base, candidate);
      if (!failure && (await rejudgeIfTestsAreLost(run, base, candidate))) return;
      if (!failure) await this.land(base, candidate);
      else if (this.red) return;
      else if (entries[0] && entries.length === 1) await this.blame(base, entries[0], failure);
      else this.suspects = entries.length;
    } finally {
      for (const { id } of entries) if (this.isStill(id, "merging")) run.store.apply(id, { type: "merge-put-off" });
    }
  }

  private async seal(base: Base, candidate: MergeCandidate): Promise<MergeCandidate | undefined> {
    const { run } = this;
    if (this.mayHaveNewRules) run.branch.rules = await readCommitRules(run.repository, run.branch.name, run.env);
    this.mayHaveNewRules = false;
    const again = `Then: ${laneCommand("merge", run.place.slug)}`;
    try {
      const sealed = await sealCandidate(run, base, candidate);
      if ("candidate" in sealed) return sealed.candidate;
      const text = `${sealed.rejected} is not merged. ${sealed.reason}\nMend the hook, or give the card a commit_message. ${again}`;
      this.rejections.set(sealed.rejected, text);
      run.store.updateRun({ reason: [...this.rejections.values()].join("\n") });
      run.store.emit({ type: "notice", text });
    } catch (error) {
      if (!(error instanceof RefusalError)) throw error;
      this.obstruct(`${error.message} The work is kept. ${again}`);
    }
    return undefined;
  }

  private async test(base: Base, candidate: MergeCandidate): Promise<TrialFailure | undefined> {
    if (candidate.policyError) return { name: `reading ${POLICY_PATH}`, details: candidate.policyError };
    return testWithOtherRuns(this.run, base, candidate, { earlier: listEndangeredChecks(this.run, base, candidate) });
  }

  private async land({ tip }: Base, { entries, commit, changes }: MergeCandidate): Promise<void> {
    const { run } = this;
    const { store, repository } = run;
    const branch = run.branch.name;
    const uncommitted = await uncommittedPolicy(repository, branch);
    if (uncommitted) return this.obstruct(uncommitted);
    const ids = entries.map(({ id }) => id);
    await run.branch.hold(async () => {
      const isCurrent = ({ id, task, work }: StackedCard): boolean =>
        this.isStill(id, "merging") &&
        !run.cards.isOutdated(id) &&
        run.cards.task(id).hash === task.hash &&
        store.card(id).progress.work?.commit === work.commit;
      if (readPause(run.place.root) || !entries.every(isCurrent)) return this.red?.tried.clear();
      // Work that is on the base already needs no commit.
      const to = changes.length > 0 ? commit : tip;
      const landedAs = (entry: StackedCard): string => (to === tip ? tip : entry.commit);
      for (const entry of entries) store.apply(entry.id, { type: "landing-started", commit: landedAs(entry) });
      run.signal.throwIfAborted();
      const landed = await land(repository, { branch, from: tip, to, changes, reason: `lane merge ${run.place.slug}` });
      if (landed.outcome === "obstructed") return this.obstruct(landed.reason);
      if (landed.outcome === "moved") {
        this.red = undefined;
        return store.emit({ type: "notice", text: `${branch} has moved. Testing again.` });
      }
      // The branch has moved, whatever the user asked for a card in that moment.
      for (const entry of entries) store.apply(entry.id, { type: "landed", commit: landedAs(entry) });
      if (store.state.run.seenTip === tip) store.updateRun({ seenTip: to });
      this.suspects = Math.max(0, this.suspects - ids.length);
      this.resume();
      store.emit({ type: "landed", ids, branch, commit: to });
      reopenRedCards(store, branch, to);
    });
  }

  private async blame(base: Base, culprit: StackedCard, failure: TrialFailure): Promise<void> {
    const { run } = this;
    this.suspects = 0;
    const red = await this.failureOfBase(base, culprit, failure);
    if ((await run.branch.read()).tip !== base.tip) return;
    if (!red) {
      const remedy = failure.remedy ? `. ${failure.remedy}` : "";
      const reason = `${failure.name} fails once it is merged into ${run.branch.name}${remedy}`;
      return sendBack(run, culprit, { reason, details: failure.details }, base.policy);
    }
    this.red = { tip: base.tip, tried: new Set([this.batchKey([culprit])]) };
    const reason = `${run.branch.name} is already red: ${red.name} fails on it at ${base.tip.slice(0, 8)}. Merging is paused, and only a card that mends it can land. Mend ${run.branch.name}, or add such a card.${this.whoseCheck(base, red)}`;
    run.store.updateRun({ reason });
    run.store.emit({ type: "notice", text: `${reason}\n${red.details}` });
  }

  private async failureOfBase(
    base: Base,
    { work }: StackedCard,
    { check }: TrialFailure,
  ): Promise<TrialFailure | undefined> {
    const { run } = this;
    const { tip: commit, policy } = base;
    const baseChecks = listBaseChecks(run, base);
    // It was the setup that failed, and any check will run that.
    if (!check)
      return failureOnBase(run, { commit, policy, checks: [{ command: "true", cwd: "", timeoutSeconds: 60 }] });
    const position = baseChecks.findIndex((other) => isSameCheck(other, check));
    const checks = baseChecks.slice(0, Math.max(position + 1, policy.checks.length));
    if (position >= 0) return failureOnBase(run, { commit, policy, checks });
    // A card's own check is expected to fail without the card. It shows a red base only if it used to pass.
    const onBase = await failureOnBase(run, { commit, policy, checks: [check] });
    return onBase && !(await runTrial(run, { commit: work.base, policy, checks: [check] })) ? onBase : undefined;
  }

  /** A later change may break a merged card's check on purpose. The user is told which card to remove. */
  private whoseCheck({ policy }: Base, { check }: TrialFailure): string {
    const { run } = this;
    const has = (checks: readonly Check[]): boolean => checks.some((other) => check && isSameCheck(other, check));
    const card = run.cards.nodes.find(
      ({ id }) => run.store.card(id).status === "merged" && has(run.cards.task(id).checks),
    );
    if (!card || has(policy.checks)) return "";
    return ` It is a check of the merged card ${card.id}: if it no longer applies, take that card out of the run's folder.`;
  }

  private obstruct(reason: string): void {
    this.isObstructed = true;
    this.run.store.updateRun({ reason });
    this.run.store.emit({ type: "notice", text: reason });
  }

  private isStill(id: string, status: "accepted" | "merging"): boolean {
    return this.run.store.card(id).status === status;
  }

  private batchKey(batch: readonly { id: string }[]): string {
    return batch.map(({ id }) => this.run.store.card(id).progress.work?.commit).join();
  }
}
