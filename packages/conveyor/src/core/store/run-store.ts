import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { appendRecord, trimLog, writeState } from "@lane-stack/host";
import { RUN_ENTRIES } from "@lane-stack/host/layout";
import { applyEvent, type CardEvent } from "../state/card-events.js";
import { controllerPath, type RunPlace } from "../state/find-run.js";
import { appendJournal, rewriteJournal } from "../state/journal.js";
import { STATE_VERSION } from "../state-version.js";
import type { CardRecord, RunRecord, RunState } from "../state/run-state.js";
import { isAtWork, toActivityLine, type WorkingCard, writeActivity } from "../view/activity.js";
import { controllerPid } from "../view/read-run.js";
import { viewRun } from "../view/run-view.js";
import type { RunEvent, RunEventBody } from "../state/events.js";
import { readPause } from "../state/pause.js";

/** The summary looks at every card, so a burst of changes shares one, and a larger run waits longer for it. */
const SUMMARY_DELAY_MS = { least: 200, perCard: 1 };
const ACTIVITY_DELAY_MS = 1000;
const SUMMARY_NEEDS = 5;
/** A controller can live for weeks. After this many changes, and more for each card, it shortens its files. */
const SHORTEN_AFTER = { changes: 1000, perCard: 20 };

/**
 * A run's state, for the holder of its lock. Each change is on disk when the call returns. A write that fails throws
 * nothing, since it may come from any callback: it aborts `failed` instead.
 */
export class RunStore {
  private readonly failure = new AbortController();
  readonly failed: AbortSignal = this.failure.signal;
  private changesSinceShortened = 0;
  private summaryTimer: NodeJS.Timeout | undefined;
  private activityTimer: NodeJS.Timeout | undefined;
  /** Each card's latest line in its present step. */
  private readonly activity = new Map<string, string>();

  constructor(
    readonly place: RunPlace,
    readonly state: RunState,
    private readonly onEvent?: (event: RunEvent) => void,
  ) {}

  card(id: string): CardRecord {
    const card = this.state.cards.get(id);
    if (!card) throw new Error(`Card ${id} is not in the run ${this.place.slug}.`);
    return card;
  }

  /** The one way to change a card. It throws if the card's status does not allow the event. */
  apply(id: string, event: CardEvent): void {
    const old = this.card(id);
    const card = applyEvent(old, event);
    const { status, reason, progress } = card;
    const isNews = status !== old.status || card.attempts.length !== old.attempts.length;
    if (isNews) this.activity.delete(id);
    this.load(isNews ? { ...card, since: new Date().toISOString() } : card);
    if (isNews) this.emit({ type: "card", id, status, attempt: progress.attempt || undefined, reason });
  }

  /** Takes in a new card, or one that an earlier controller left, without announcing it. */
  load(card: CardRecord): void {
    this.state.cards.set(card.id, card);
    this.record((at) => appendJournal(this.place, { at, card }));
  }

  updateRun(changes: Partial<RunRecord>): void {
    const { run } = this.state;
    if (Object.entries(changes).every(([key, value]) => run[key as keyof RunRecord] === value)) return;
    Object.assign(run, changes);
    this.record((at) => appendJournal(this.place, { at, run }));
  }

  emit(body: RunEventBody): void {
    const event = { at: new Date().toISOString(), ...body };
    const path = controllerPath(this.place, "events");
    if (event.type !== "activity") {
      this.tryWrite(() => appendRecord(path, STATE_VERSION, event));
      this.countChange();
    } else {
      this.activity.set(event.id, event.text);
      this.activityTimer ??= setTimeout(() => this.showActivity(this.listWorking()), ACTIVITY_DELAY_MS).unref();
    }
    this.onEvent?.(event);
  }

  private listWorking(): WorkingCard[] {
    return [...this.state.cards.values()]
      .filter(({ status }) => isAtWork(status))
      .map(({ id, status, since }) => ({
        id,
        status,
        since,
        activity: toActivityLine(this.activity.get(id) ?? "") || undefined,
      }));
  }

  private showActivity(working: readonly WorkingCard[]): void {
    clearTimeout(this.activityTimer);
    this.activityTimer = undefined;
    this.tryWrite(() => writeActivity(this.place, working));
  }

  /** Also wakes whoever watches the run. */
  summariseSoon(): void {
    const delayMs = Math.max(SUMMARY_DELAY_MS.least, this.state.cards.size * SUMMARY_DELAY_MS.perCard);
    this.summaryTimer ??= setTimeout(() => this.summarise(process.pid), delayMs);
  }

  /** For a process that does not hold the run's lock, in place of `close`. */
  flush(): void {
    if (this.summaryTimer) this.summarise(controllerPid(this.place));
  }

  close(): void {
    this.state.run.port = undefined;
    this.shortenFiles();
    this.summarise(undefined);
  }

  private countChange(): void {
    const due = SHORTEN_AFTER.changes + SHORTEN_AFTER.perCard * this.state.cards.size;
    if (++this.changesSinceShortened > due) this.shortenFiles();
  }

  private shortenFiles(): void {
    this.changesSinceShortened = 0;
    this.tryWrite(() => {
      rewriteJournal(this.place, this.state);
      trimLog(controllerPath(this.place, "events"));
    });
  }

  private summarise(pid: number | undefined): void {
    clearTimeout(this.summaryTimer);
    this.summaryTimer = undefined;
    this.showActivity(this.listWorking());
    this.tryWrite(() => {
      const { state, place } = this;
      const view = viewRun(place, { state, pid, isPaused: readPause(place.root) !== undefined, files: [] });
      const { slug, status, line, total, counts, needs, next, costUsd, updatedAt } = view;
      const summary = {
        slug,
        status,
        line,
        total,
        counts,
        needs: needs.slice(0, SUMMARY_NEEDS),
        next,
        costUsd,
        pid,
        updatedAt,
      };
      writeState(controllerPath(place, "summary"), STATE_VERSION, summary, { durable: false });
    });
  }

  private record(append: (at: string) => void): void {
    this.state.updatedAt = new Date().toISOString();
    this.tryWrite(() => append(this.state.updatedAt));
    this.countChange();
    this.summariseSoon();
  }

  /** Runs a write, and aborts `failed` if it throws. */
  tryWrite(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.failure.abort(error);
    }
  }
}

/** Makes the folders that a run writes to. Each hides itself from git, so the project needs no ignore rule. */
export function makeRunFolders(place: RunPlace): void {
  for (const folder of [controllerPath(place), join(place.dir, RUN_ENTRIES.artifacts)]) {
    mkdirSync(folder, { recursive: true });
    const rules = join(folder, ".gitignore");
    if (!statSync(rules, { throwIfNoEntry: false })?.size) writeFileSync(rules, "*\n");
  }
  mkdirSync(controllerPath(place, "requests"), { recursive: true });
}
