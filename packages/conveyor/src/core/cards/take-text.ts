// Finished work is paid for again only if its card asks for something else.
import type { Task } from "@lane-stack/gate";
import { sha256 } from "@lane-stack/host";
import { applyEvent } from "../state/card-events.js";
import { type CardRecord, type CardText, isOut, newCard, type RunState } from "../state/run-state.js";

/** What a run records of a card's text. */
export function describeText(task: Task): CardText {
  const { id, title, hash, dependsOn } = task;
  const labels = { id: "", title: "", hash: "", file: "", commit: {}, dependsOn: [], lane: "" };
  const gist = sha256(JSON.stringify({ ...task, ...labels }));
  return { id, title, hash, dependsOn, gist };
}

/** The record of a card that the run has not seen. One that is merged or cancelled stays so under a new id. */
export function openRecord({ run, cards }: RunState, text: CardText, present: readonly { id: string }[]): CardRecord {
  const former = run.order
    .flatMap((id) => cards.get(id) ?? [])
    .find((card) => card.gist === text.gist && isOut(card) && !present.some(({ id }) => id === card.id));
  if (!former) return newCard(text);
  const { status, reason, landedAs, undoneAs, progress } = former;
  const { work, report } = progress;
  return { ...newCard(text), status, reason, landedAs, undoneAs, progress: { attempt: 0, failures: 0, work, report } };
}

/** A card after an edit of its file. */
export function takeText(card: CardRecord, text: CardText, lastAttempt: number): CardRecord {
  if (isOut(card) && card.gist === text.gist) return applyEvent(card, { type: "text-restyled", text });
  const edited = applyEvent(card, { type: "text-changed", text, lastAttempt });
  const landing = card.earlierLandings?.at(-1);
  const isTakenBack = card.status !== "merged" && landing && landing.gist === text.gist;
  return isTakenBack ? applyEvent(edited, { type: "landed", commit: landing.commit }) : edited;
}
