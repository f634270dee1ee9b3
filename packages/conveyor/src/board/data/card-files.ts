import { readRunFolder, type Task } from "@lane-stack/gate";
import { formatProblems } from "@lane-stack/host/user-files";
import { orderTasks } from "../../core/schedule/order.js";
import type { CardView, RunView } from "../../core/view/run-view.js";

/** A run's cards as their files read now, which is ahead of the run's record when the user has added or edited one. */
export interface CardFiles {
  tasks: readonly Task[];
  /** What keeps the run from starting, a line each. */
  errors: string[];
  /** Worked out when a page first needs it, since it compares every card with every other. */
  nodes?: ReadonlyMap<string, { place: number; after: readonly string[] }>;
}

export function readCardFiles(dir: string, root: string): CardFiles {
  try {
    const { tasks, problems } = readRunFolder(dir, root);
    const errors = problems.filter(({ severity }) => severity === "error");
    return { tasks, errors: errors.map((error) => formatProblems([error])) };
  } catch (error) {
    return { tasks: [], errors: [(error as Error).message] };
  }
}

/** Whether `withEveryOverlap` could add anything. */
export function needsCardFiles({ status, cards }: RunView): boolean {
  return status === "new" || cards.some(({ after }) => after.length > 0);
}

/**
 * A run's cards in the order in which they are worked on, each with every earlier card whose paths it shares. The record
 * shortens long lists of those, and a run that has not begun has none.
 */
export function withEveryOverlap(run: RunView, files: CardFiles): RunView {
  const isNew = run.status === "new";
  files.nodes ??= new Map(orderTasks(files.tasks).map((node, place) => [node.id, { ...node, place }]));
  const { nodes } = files;
  const findPlace = ({ id }: CardView): number => nodes.get(id)?.place ?? nodes.size;
  const earlier = new Set<string>();
  const cards = (isNew ? run.cards.toSorted((a, b) => findPlace(a) - findPlace(b)) : run.cards).map((card) => {
    const after = [...new Set([...(nodes.get(card.id)?.after ?? []), ...card.after])].filter((id) => earlier.has(id));
    earlier.add(card.id);
    return { ...card, after };
  });
  return { ...run, cards };
}
