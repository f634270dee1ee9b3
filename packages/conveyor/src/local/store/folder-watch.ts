import { existsSync, type FSWatcher, readFileSync, statSync, watch } from "node:fs";
import { dirname, join } from "node:path";
import { unlessMissing } from "@lane-stack/host";
import { isCardFile, RUN_ENTRIES } from "@lane-stack/host/layout";
import type { RunPlace } from "../../core/state/find-run.js";
import { gitFolder } from "../../core/state/git-folders.js";

/** An editor saves in several steps, and a change of plan is often several files. */
const QUIET_MS = 200;
/** A folder that keeps changing is read after this long anyway. */
const LONGEST_WAIT_MS = 2000;
/** Only when git has finished can its changes be told from the user's. */
const LONGEST_CHECKOUT_MS = 10_000;

/** Knows when a run's cards were touched, and when they have been still for long enough to be read. */
export class FolderWatch {
  private touched: { first: number; last: number } | undefined;
  private onTouch = (): void => {};
  private readonly folder: string;
  private readonly headPath: string;
  private head: string | undefined;

  constructor(private readonly place: RunPlace) {
    this.folder = join(place.dir, RUN_ENTRIES.cards);
    this.headPath = join(gitFolder(place.root), "HEAD");
    this.head = this.readHead();
  }

  /** When to read the folder, if it was touched. */
  get dueAt(): number | undefined {
    if (!this.touched) return undefined;
    const { first, last } = this.touched;
    if (existsSync(join(dirname(this.headPath), "index.lock")))
      return Math.min(Date.now() + QUIET_MS, first + LONGEST_CHECKOUT_MS);
    return Math.min(last + QUIET_MS, first + LONGEST_WAIT_MS);
  }

  start(onTouch: () => void): { close(): void } {
    this.onTouch = onTouch;
    let inner: FSWatcher | undefined;
    const watchCards = (): void => {
      inner?.close();
      inner = unlessMissing(() => watch(this.folder, (_, name) => (!name || isCardFile(name)) && this.touch()));
      inner?.on("error", () => this.touch());
    };
    // The folder itself may be removed and made again.
    const outer = watch(this.place.dir, (_, name) => name === RUN_ENTRIES.cards && (watchCards(), this.touch()));
    watchCards();
    return { close: () => [outer, inner].forEach((watcher) => watcher?.close()) };
  }

  touch(): void {
    this.touched = { first: this.touched?.first ?? Date.now(), last: Date.now() };
    this.onTouch();
  }

  /** Called as the folder is read. Returns the test of whether a change of branch wrote or removed the file of that name. */
  settle(): (name: string) => boolean {
    this.touched = undefined;
    const before = this.head;
    this.head = this.readHead();
    const writtenAt = (path: string): number | undefined => statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    // Git writes HEAD after the files of the branch that it checks out.
    const switchedAt = (this.head !== before && writtenAt(this.headPath)) || 0;
    return (name) => (writtenAt(join(this.folder, name)) ?? writtenAt(this.folder) ?? 0) <= switchedAt;
  }

  private readHead(): string | undefined {
    return unlessMissing(() => readFileSync(this.headPath, "utf8"));
  }
}
