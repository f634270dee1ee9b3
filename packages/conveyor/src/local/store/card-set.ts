import { isDeepStrictEqual } from "node:util";
import type { Task } from "@lane-stack/gate";
import { interruptibly } from "@lane-stack/host";
import { type CommitRules, type Description, listMessages, wordMessage } from "@lane-stack/host/committing";
import { compareFolder, nameFile } from "../../core/cards/compare-folder.js";
import { hashCard, hashCards } from "../../core/cards/hash-cards.js";
import { nearestOverlaps, orderTasks } from "../../core/schedule/order.js";
import type { TaskNode } from "../../core/schedule/pick.js";
import { attemptRef } from "../../core/state/find-run.js";
import { cardTrailers } from "../../core/state/landings.js";
import { isOut } from "../../core/state/run-state.js";
import { FolderWatch } from "./folder-watch.js";
import { reconcileCard, type ReconcileSetting } from "./reconcile.js";

/** A run's cards as this controller has read them, and their order. It follows the run's folder. */
export class CardSet {
  nodes: readonly TaskNode[] = [];
  readonly folder: FolderWatch;
  /** Also those that were deleted, which work that is under way may still ask for. */
  private readonly tasks = new Map<string, Task>();
  /** The cards in the order of their files. */
  private current: Task[] = [];
  private hashes = new Map<string, string>();
  /** Edited or deleted while they were at work. They keep their text until that work has stopped. */
  private readonly overtaken = new Set<string>();
  /** The files that a change of branch wrote or removed, which is no change of plan. */
  private readonly fromOtherBranch = new Set<string>();

  constructor(private readonly setting: ReconcileSetting) {
    this.folder = new FolderWatch(setting.place);
  }

  task(id: string): Task {
    const task = this.tasks.get(id);
    if (!task) throw new Error(`Card ${id} is not in the run ${this.setting.place.slug}.`);
    return task;
  }

  /** Takes the cards as a controller first reads them, when all are valid. */
  adopt({ tasks }: { tasks: Task[] }): void {
    this.hashes = new Map(tasks.map((task) => [nameFile(task), task.hash]));
    this.replace(tasks);
    this.setting.store.updateRun({ invalid: undefined });
  }

  /** Takes in what was edited, added or deleted, once it is due or `now`. Returns the cards whose new text calls for work. */
  follow(isAtWork: (id: string) => boolean, { now = false } = {}): string[] {
    const { place, store } = this.setting;
    const hasStopped = [...this.overtaken].some((id) => !isAtWork(id));
    if (!now && (this.folder.dueAt ?? (hasStopped ? 0 : Infinity)) > Date.now()) return [];
    const isByCheckout = this.folder.settle();
    const hashes = hashCards(place);
    if (!hasStopped && isDeepStrictEqual(hashes, this.hashes)) return [];
    const { fromOtherBranch } = this;
    for (const name of new Set([...hashes.keys(), ...this.hashes.keys()])) {
      const hash = hashes.get(name);
      if (hash === this.hashes.get(name)) continue;
      if (isByCheckout(name) && !this.current.some((task) => task.hash === hash)) fromOtherBranch.add(name);
      else fromOtherBranch.delete(name);
    }
    this.hashes = hashes;
    const own = new Map([...hashes].filter(([name]) => !fromOtherBranch.has(name)));
    const { cards, invalid } = compareFolder(place, own, this.current, (task) => fromOtherBranch.has(nameFile(task)));

    this.overtaken.clear();
    const read = new Map(cards.map((task) => [task.id, task]));
    for (const old of this.current) {
      if (read.get(old.id)?.hash === old.hash) continue;
      if (isAtWork(old.id)) {
        this.overtaken.add(old.id);
        read.set(old.id, old);
      } else if (!read.has(old.id)) this.announceDeletion(old.id);
    }
    for (const { id, reason } of invalid) {
      const isNews = !store.state.run.invalid?.some((known) => known.id === id && known.reason === reason);
      if (isNews) store.emit({ type: "notice", text: `${id} is held: ${reason}` });
    }
    store.updateRun({ invalid: invalid.length > 0 ? invalid : undefined });
    const before = new Set(this.current.map(({ id }) => id));
    const changed = this.replace([...read.values()]);
    for (const id of changed) store.emit({ type: "notice", text: `${id} was ${before.has(id) ? "edited" : "added"}.` });
    return changed.filter((id) => !isOut(store.card(id)));
  }

  /** Looks at every file, for a change that no event told of. */
  noticeChanges(): void {
    if (!isDeepStrictEqual(hashCards(this.setting.place), this.hashes)) this.folder.touch();
  }

  /** Nothing may be spent on the card as this controller knows it, or be merged for it. */
  isWithdrawn(id: string): boolean {
    return this.overtaken.has(id) || this.setting.store.state.run.invalid?.some((card) => card.id === id) === true;
  }

  /** Like `isWithdrawn`, but it looks at the file, for the last moment before a Lane starts or work lands. */
  isOutdated(id: string): boolean {
    const task = this.task(id);
    if (hashCard(task.file ?? "") === (this.hashes.get(nameFile(task)) ?? ""))
      return this.isWithdrawn(id) || !this.current.includes(task);
    this.folder.touch();
    return true;
  }

  /** The message of the card's commit, followed by others that a hook may prefer. */
  commitMessages(id: string, rules: CommitRules): string[] {
    return listMessages(rules, this.describe(id));
  }

  commitMessage(id: string, rules: CommitRules): string {
    return wordMessage(rules, this.describe(id));
  }

  trailer(id: string): string {
    return cardTrailers(this.setting.place.slug, this.task(id)).trim();
  }

  private describe(id: string): Description {
    const { commit, objective, scope } = this.task(id);
    return { ...commit, objective, paths: scope.owns, trailer: this.trailer(id) };
  }

  private replace(tasks: Task[]): string[] {
    const { store } = this.setting;
    const known = new Map(this.current.map(({ id, hash }) => [id, hash]));
    const changed = tasks.filter(({ id, hash }) => known.get(id) !== hash);
    this.current = tasks;
    for (const task of tasks) this.tasks.set(task.id, task);
    for (const task of changed) reconcileCard(this.setting, task, tasks);
    this.nodes = interruptibly(() => orderTasks(tasks));
    store.updateRun({
      order: this.nodes.map(({ id }) => id),
      files: [...this.hashes.keys()].sort(),
      after: nearestOverlaps(this.nodes),
    });
    return changed.map(({ id }) => id);
  }

  private announceDeletion(id: string): void {
    const { store, place } = this.setting;
    const { attempts, status } = store.card(id);
    const last = status === "merged" ? undefined : attempts.findLast(({ work }) => work);
    const kept = last ? ` Its work is kept at ${attemptRef(place, id, last.number)}` : "";
    store.emit({ type: "notice", text: `${id} was deleted, and has left the run.${kept}` });
  }
}
