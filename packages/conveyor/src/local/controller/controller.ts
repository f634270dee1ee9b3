import { mkdirSync, watch } from "node:fs";
import { debugLog } from "@lane-stack/host";
import { SHARED_ENTRIES } from "@lane-stack/host/layout";
import { Gathering, readyToMerge } from "../merge/batches.js";
import { sharedPath } from "../../core/state/git-folders.js";
import { MergeQueue } from "../merge/merge-queue.js";
import { undoCard } from "../merge/undo-card.js";
import { testBase } from "../merge/red-base.js";
import { pickTasks, type TaskState, type TaskNode } from "../../core/schedule/pick.js";
import { controllerPath } from "../../core/state/find-run.js";
import { canBeBuiltOn, type CardRecord, needsPerson } from "../../core/state/run-state.js";
import { nextStatus } from "../../core/state/transitions.js";
import type { Allowance } from "./allowance.js";
import { CardPool } from "./card-pool.js";
import { readPause } from "../../core/state/pause.js";
import { findWithdrawnWork, settleApprovals } from "../store/approvals.js";
import { applyRequest, type CardRequest, type RunRequest, takeRequests } from "../store/requests.js";
import type { RunContext } from "../store/run-context.js";
import { withdrawReceipt } from "../store/send-back.js";

/** A run that is over by now gains nothing from a test of its base, unless a check fails. */
const BASE_TEST_DELAY_MS = 1000;
/** Timers stand still while a laptop sleeps, so a long wait is taken in steps. */
const LONGEST_TIMER_MS = 60_000;
/** How long a run that has nothing else to do waits for an invalid card to be mended. */
const MENDING_WAIT_MS = 30_000;

export interface ControllerOptions {
  merge: boolean;
  allowance: Allowance;
  limits: { writers: number; checkers: number };
  /** Aborts the context's signal. */
  stop(this: void): void;
}

/** Decides what to do next whenever something has happened, and sleeps in between. */
export class Controller {
  private readonly pool: CardPool;
  private readonly queue: MergeQueue;
  /** Cards that `lane merge` has asked a running controller for. */
  private readonly asked = new Set<string>();
  private folderTouchedAt = 0;
  private isMerging = false;
  private readonly gathering = new Gathering();
  private baseTestAt: number | undefined = Date.now() + BASE_TEST_DELAY_MS;
  private baseTest: Promise<void> | undefined;
  private readonly baseTestStop = new AbortController();
  private faults: unknown[] = [];
  private wake = (): void => {};

  constructor(
    private readonly run: RunContext,
    private readonly options: ControllerOptions,
  ) {
    this.pool = new CardPool(run, options.limits, (fault) => this.ended(fault));
    this.queue = new MergeQueue(run);
  }

  /** Resolves when nothing more can be done. After a fault, the writers that are at work may finish first. */
  async drive(): Promise<void> {
    const { place, signal, store, cards } = this.run;
    const wake = (): void => this.wake();
    mkdirSync(sharedPath(place.root), { recursive: true });
    const watchers = [
      watch(controllerPath(place, "requests"), wake),
      watch(sharedPath(place.root), (_, name) => name === SHARED_ENTRIES.pause && (store.summariseSoon(), wake())),
      cards.folder.start(() => ((this.folderTouchedAt = Date.now()), wake())),
    ];
    cards.noticeChanges();
    signal.addEventListener("abort", wake);
    try {
      for (let until = this.step(); until !== undefined; until = this.step()) {
        const timer = setTimeout(wake, Math.min(until - Date.now(), LONGEST_TIMER_MS));
        await new Promise<void>((resolve) => (this.wake = resolve));
        clearTimeout(timer);
      }
    } finally {
      for (const watcher of watchers) watcher.close();
      this.pool.endWatches();
      this.baseTestStop.abort();
      await this.baseTest;
    }
    if (this.faults.length > 0) throw this.faults[0];
  }

  /** Starts what can start. Returns when to look again at the latest, or nothing if the run is over. */
  private step(): number | undefined {
    const { pool, run } = this;
    let until: number | undefined;
    try {
      takeRequests(run.place, (request) => this.obey(request));
      this.followFolder();
      this.passOnNotes();
      if (!run.signal.aborted && this.faults.length === 0) until = this.advance();
    } catch (fault) {
      this.faults.push(fault);
    }
    const isInVain = (id: string): boolean =>
      run.store.card(id).status === "cancelled" ||
      run.cards.isWithdrawn(id) ||
      this.awaitsNote(id) ||
      findWithdrawnWork(run.store, id) !== undefined;
    pool.stop((id) => run.signal.aborted || isInVain(id));
    return until ?? (pool.size > 0 || this.isMerging ? Infinity : undefined);
  }

  private advance(): number | undefined {
    const { pool, run } = this;
    // Nothing starts while cards are being saved.
    const { dueAt } = run.cards.folder;
    if (dueAt !== undefined) return dueAt;
    settleApprovals(run, (id) => pool.has(id));
    pool.releaseWaiting();
    const { narrowUntil } = pool.rampUp;
    const { start } = pickTasks(run.cards.nodes, this.taskState, pool.freeSlots);
    const card = (id: string): CardRecord => run.store.card(id);
    const isStuck = ({ id, status }: CardRecord): boolean =>
      status === "needs-approval" || this.taskState(id) === "stuck";
    const isWanted = (id: string): boolean =>
      !run.cards.isWithdrawn(id) && ((this.options.merge && this.options.allowance.has(id)) || this.asked.has(id));
    const queueState = { nodes: run.cards.nodes, card, isStuck, isWanted };
    const undo = this.isMerging ? undefined : run.cards.nodes.find(({ id }) => card(id).isUndoing);
    const batch = this.isMerging || undo ? [] : this.queue.nextBatch(readyToMerge(queueState));
    if ((undo || start.length + batch.length > 0) && readPause(run.place.root)) return Infinity;

    // Without the undone card, a base that was red may take merges again.
    if (undo) this.occupyQueue(undoCard(run, undo.id).then(() => this.queue.reopen()));
    pool.start(start);
    const baseTestAt = pool.size > 0 && narrowUntil === undefined ? this.testBaseWhenDue() : undefined;
    this.gathering.note(batch.length, Date.now());
    const mergeAt = batch.length > 0 ? this.chooseMergeTime(batch) : undefined;
    const mergesNow = mergeAt !== undefined && mergeAt <= Date.now();
    if (mergesNow) this.occupyQueue(this.queue.merge(batch));
    const times = [
      baseTestAt,
      mergesNow ? undefined : mergeAt,
      pool.size > 0 ? narrowUntil : undefined,
      pool.nextRefillAt,
    ].filter((time) => time !== undefined);
    if (times.length > 0) return Math.min(...times);
    return pool.size > 0 || this.isMerging ? undefined : this.awaitLastEdits();
  }

  /** With nothing left to do: when to look again, if a card has just changed or is still to be mended. */
  private awaitLastEdits(): number | undefined {
    const { cards, store } = this.run;
    cards.noticeChanges();
    const mendedBy = this.folderTouchedAt + MENDING_WAIT_MS;
    return cards.folder.dueAt ?? (store.state.run.invalid && Date.now() < mendedBy ? mendedBy : undefined);
  }

  private followFolder(options?: { now: boolean }): void {
    const isAtWork = (id: string): boolean => {
      const { status, isUndoing } = this.run.store.card(id);
      return this.pool.has(id) || status === "merging" || isUndoing === true;
    };
    this.options.allowance.addEdited(this.run.cards.follow(isAtWork, options));
  }

  /** Returns when the test is due, if it has yet to start. */
  private testBaseWhenDue(): number | undefined {
    if (this.baseTestAt === undefined || Date.now() < this.baseTestAt) return this.baseTestAt;
    this.baseTestAt = undefined;
    const signal = AbortSignal.any([this.run.signal, this.baseTestStop.signal]);
    // Whatever stops this test will meet the cards too, and is reported there.
    this.baseTest = testBase({ ...this.run, signal }).catch((error: unknown) =>
      debugLog("base not tested", { error: String(error) }),
    );
    return undefined;
  }

  private chooseMergeTime(batch: readonly TaskNode[]): number {
    const { pool, queue, gathering } = this;
    if (pool.size === 0) return 0;
    const isAsked = batch.some(({ id }) => this.asked.has(id));
    return Math.max(
      isAsked ? gathering.soonestEnd : queue.gathersUntil(batch, gathering),
      pool.rampUp.narrowUntil ?? 0,
    );
  }

  private readonly taskState = (id: string): TaskState => {
    const card = this.run.store.card(id);
    if (this.pool.has(id) || card.status === "waiting") return "busy";
    if (card.status === "merged") return "done";
    if (this.run.cards.isWithdrawn(id)) return "stuck";
    if (canBeBuiltOn(card)) return "done";
    return needsPerson(card) || !this.options.allowance.has(id) ? "stuck" : "ready";
  };

  private occupyQueue(work: Promise<void>): void {
    this.isMerging = true;
    this.gathering.note(0, Date.now());
    const end = (fault?: unknown): void => {
      this.isMerging = false;
      this.ended(fault);
    };
    work.then(() => end(), end);
  }

  private ended(fault: unknown): void {
    if (fault !== undefined && !this.run.signal.aborted) this.faults.push(fault);
    this.wake();
  }

  private obey(request: RunRequest): void {
    if (request.action === "stop" || request.action === "abandon") {
      applyRequest(this.run.store, request);
      return this.options.stop();
    }
    if ("id" in request) {
      if (request.action === "hand-back") this.options.allowance.add([request.id]);
      // A card that is being started is the writer's, and whoever asked finds that it was not taken.
      return this.pool.has(request.id) ? undefined : applyRequest(this.run.store, request);
    }
    if (request.action !== "cancel") this.options.allowance.add(request.ids);
    // The user may have mended what made the base red without a commit.
    this.run.trials.bases.clear();
    if (request.action === "merge") {
      for (const id of request.ids) this.asked.add(id);
      return this.queue.reopen();
    }
    // A card is often mended just before it is retried.
    this.followFolder({ now: true });
    this.steer(request);
  }

  private steer(request: CardRequest): void {
    const { store } = this.run;
    const { note } = request;
    for (const id of request.ids) {
      if (note && this.pool.has(id)) store.apply(id, { type: "note-left", note });
      else applyRequest(store, { ...request, ids: [id] });
    }
  }

  private passOnNotes(): void {
    const { store, place } = this.run;
    for (const id of store.state.run.order) {
      if (!this.awaitsNote(id) || this.pool.has(id) || !nextStatus(store.card(id).status, "retry")) continue;
      withdrawReceipt(place, id);
      store.apply(id, { type: "retry" });
    }
  }

  /** Its writer is stopped, so that it can be told the user's note. A later cancel or take-over has the last word. */
  private awaitsNote(id: string): boolean {
    const { untoldNote, status, taken } = this.run.store.card(id);
    return untoldNote !== undefined && status !== "cancelled" && !taken;
  }
}
