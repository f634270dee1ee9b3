import { findHolders } from "../../core/schedule/holders.js";
import type { TaskNode } from "../../core/schedule/pick.js";
import { type CardRecord, listLandsAfter } from "../../core/state/run-state.js";

const SHORTEST_GATHER_MS = 2000;
const LONGEST_GATHER_MS = 5 * 60_000;
/** While writers are at work, the queue waits this many times as long as it tests. */
const GATHER_PER_CHECK_TIME = 10;
/** A batch's test is a small cost for each of this many cards, and a larger batch is slow to halve. */
const AMPLE_BATCH = 16;

export interface QueueState {
  nodes: readonly TaskNode[];
  card(this: void, id: string): CardRecord;
  /** Whether the card must wait for a person. */
  isStuck(this: void, card: CardRecord): boolean;
  /** The user has asked for it to be merged. */
  isWanted(this: void, id: string): boolean;
}

/** The cards that may merge now, in order. Each stands on merged work, or on cards before it in the list. */
export function readyToMerge({ nodes, card, isStuck, isWanted }: QueueState): TaskNode[] {
  const held = findHolders(
    nodes.map(({ id }) => card(id)),
    isStuck,
  );
  const ready = new Map<string, TaskNode>();
  const isAhead = (id: string): boolean => card(id).status === "merged" || ready.has(id);
  const willNotCome = (id: string): boolean => isStuck(card(id)) || held.has(id) || !isWanted(id);
  for (const node of nodes) {
    const dependsOn = listLandsAfter(card(node.id));
    if (card(node.id).status !== "accepted" || !isWanted(node.id) || !dependsOn.every(isAhead)) continue;
    if (node.after.every((id) => isAhead(id) || willNotCome(id))) ready.set(node.id, { ...node, dependsOn });
  }
  return [...ready.values()];
}

/**
 * How long a batch of `size` cards waits for more, while cards are at work. Each batch runs the checks of `repeated`
 * merged cards again. It waits until it is as large as that, so that check runs grow only linearly with the cards.
 */
export function chooseGatherMs(batch: { size: number; repeated: number; checksMs: number }): number {
  if (batch.size < batch.repeated) return Infinity;
  return Math.min(Math.max(batch.checksMs * GATHER_PER_CHECK_TIME, SHORTEST_GATHER_MS), LONGEST_GATHER_MS);
}

/** The wait of the cards that are ready to merge. */
export class Gathering {
  private size = 0;
  private startedAt = 0;
  private grewAt = 0;

  /** Call it with 0 when there is no batch. */
  note(size: number, now: number): void {
    if (this.size === 0) this.startedAt = now;
    if (this.size === 0 || (size > this.size && size <= AMPLE_BATCH)) this.grewAt = now;
    this.size = size;
  }

  /** Each card that joins starts the wait again, since more are likely to follow. */
  endsAt(gatherMs: number): number {
    return Math.min(this.grewAt + gatherMs, this.startedAt + Math.max(gatherMs, LONGEST_GATHER_MS));
  }

  /** For a batch that waits for no further card. */
  get soonestEnd(): number {
    return this.startedAt + SHORTEST_GATHER_MS;
  }
}

/** The batches that might fix a red base: all the cards together, then each with just what it depends on. */
export function listFixBatches(ready: readonly TaskNode[]): TaskNode[][] {
  const needs = new Map<string, Set<string>>();
  for (const { id, dependsOn } of ready) {
    needs.set(id, new Set([id, ...dependsOn.flatMap((dependency) => [...(needs.get(dependency) ?? [])])]));
  }
  return [[...ready], ...[...needs.values()].map((ids) => ready.filter(({ id }) => ids.has(id)))];
}
