import { findCommits, missingCommits, resolveTree } from "@lane-stack/host";
import { runRefPrefix } from "@lane-stack/host/layout";
import { withdrawReceipt } from "../store/send-back.js";
import type { RunContext } from "../store/run-context.js";
import { type CardRecord, isOut } from "../../core/state/run-state.js";

/** A record can outlive its commit, after a power cut or in a run's folder that was copied to another clone. */
export async function forgetMissingWork({ store, cards: { nodes }, repository, place }: RunContext): Promise<void> {
  const cards = nodes
    .map(({ id }) => store.card(id))
    .filter(({ status, progress }) => status !== "merged" && progress.work);
  const missing = await missingCommits(
    repository,
    cards.flatMap(({ progress }) => progress.work?.commit ?? []),
  );
  for (const { id } of cards.filter(({ progress }) => missing.has(progress.work?.commit ?? ""))) {
    withdrawReceipt(place, id);
    store.apply(id, { type: "commit-lost", reason: "its commit is not in this repository" });
  }
}

/**
 * Attempts' refs outlive a run's state, as after `git clean -X`. Each one that is later than the card's stored record,
 * and that was written for the card's present text, counts against its limit. The next writer goes on from the last.
 * An earlier ref was weighed by an earlier controller, and must not take back a retry since.
 */
export async function countUnrecordedAttempts(
  run: RunContext,
  refs: readonly string[],
  stored: ReadonlyMap<string, CardRecord>,
): Promise<void> {
  const { store, cards, repository, place } = run;
  for (const { id } of refs.length > 0 ? cards.nodes : []) {
    const card = store.card(id);
    const lastKnown = stored.get(id)?.progress.attempt ?? 0;
    const prefix = runRefPrefix(place.slug, id);
    const unrecorded = refs
      .flatMap((ref) => (ref.startsWith(prefix) ? { ref, number: Number(ref.slice(prefix.length)) } : []))
      .filter(({ number }) => number > lastKnown && !card.attempts.some((known) => known.number === number))
      .sort((a, b) => a.number - b.number);
    for (const { ref, number } of isOut(card) ? [] : unrecorded) {
      const [found] = await findCommits(repository, "", `${ref}^`, ref);
      if (!found?.parent || !found.message.includes(cards.trailer(id))) continue;
      const work = { base: found.parent, commit: found.commit, tree: await resolveTree(repository, found.commit) };
      const at = new Date().toISOString();
      const attempt = { number, startedAt: at, endedAt: at, tokens: 0, costUsd: 0, work };
      store.apply(id, { type: "attempt-found", attempt });
    }
  }
}
