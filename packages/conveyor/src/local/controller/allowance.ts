import { awaitsMerge, type CardRecord, listLandsAfter, type RunState } from "../../core/state/run-state.js";

/** The cards that the user has asked a controller to spend on: all of the run's, or just some. */
export class Allowance {
  private constructor(
    private readonly state: RunState,
    private readonly ids?: Set<string>,
    private readonly followsEdits = false,
  ) {}

  static forAll(state: RunState): Allowance {
    return new Allowance(state);
  }

  /** For `lane merge`: what is accepted, what the queue has sent back, and what only lacks a judgement. */
  static forMerging(state: RunState): Allowance {
    const isUpForMerge = (card: CardRecord): boolean =>
      awaitsMerge(card) ||
      (card.progress.unjudged === true && !card.progress.isReceiptLost) ||
      card.attempts.some((one) => one.outcome === "sent-back");
    return new Allowance(state, new Set([...state.cards.values()].filter(isUpForMerge).map(({ id }) => id)));
  }

  static forCards(state: RunState, ids: readonly string[]): Allowance {
    const allowance = new Allowance(state, new Set(), true);
    allowance.add(ids);
    return allowance;
  }

  /** For a commit that the user has handed back: that card, and the accepted work below it. */
  static forJudging(state: RunState, id: string): Allowance {
    const ids = new Set([id]);
    for (const wanted of ids) {
      const card = state.cards.get(wanted);
      if (card && (wanted === id || awaitsMerge(card))) for (const below of listLandsAfter(card)) ids.add(below);
      else ids.delete(wanted);
    }
    return new Allowance(state, ids);
  }

  static forNone(state: RunState): Allowance {
    return new Allowance(state, new Set());
  }

  has(id: string): boolean {
    return this.ids?.has(id) ?? true;
  }

  /** To add or edit a card while `lane run` is at work asks for it to be written. */
  addEdited(ids: readonly string[]): void {
    if (this.followsEdits) this.add(ids);
  }

  /** Takes in these cards and what they need, and also what waits for them, unless the user has stopped the run. */
  add(asked: readonly string[]): void {
    if (!this.ids || asked.length === 0) return;
    const { run, cards } = this.state;
    const records = run.order.flatMap((id) => cards.get(id) ?? []);
    const reached = new Set(asked);
    for (const card of run.ended ? [] : records) {
      if (listLandsAfter(card).some((id) => reached.has(id))) reached.add(card.id);
    }
    // Accepted work may have waited for these cards only to be merged.
    if (!run.ended) for (const { id } of records.filter(awaitsMerge)) reached.add(id);
    for (const card of records.toReversed()) {
      if (reached.has(card.id)) for (const id of listLandsAfter(card)) reached.add(id);
    }
    for (const id of reached) this.ids.add(id);
  }
}
