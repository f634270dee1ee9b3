import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { join } from "node:path";
import { gitFolder } from "../../core/state/git-folders.js";

const CHECKOUT_MS_PER_FILE = 0.05;
/** A worktree that costs less than this is not worth waiting to avoid. */
const CHEAP_CHECKOUT_MS = 500;
/** The first card has a worktree to make and a setup to run before its writer starts. */
const PREPARATION_FACTOR = 4;

/**
 * In a large repository a new worktree costs more than a quick card does. So a run keeps to one worktree until a card
 * has held it for as long as another would take to make, and from then on uses as many as it may.
 */
export class RampUp {
  private readonly checkoutMs: number;
  private wideAt: number;

  constructor(root: string) {
    this.checkoutMs = countTrackedFiles(root) * CHECKOUT_MS_PER_FILE;
    this.wideAt = this.checkoutMs < CHEAP_CHECKOUT_MS ? 0 : Date.now() + this.checkoutMs * PREPARATION_FACTOR;
  }

  /** When the limit on workspaces lifts. Undefined once it has. */
  get narrowUntil(): number | undefined {
    return Date.now() < this.wideAt ? this.wideAt : undefined;
  }

  writerStarted(): void {
    if (this.narrowUntil !== undefined) this.wideAt = Date.now() + this.checkoutMs;
  }
}

/** Git's index opens with a signature, a version and the number of its entries, four bytes each. */
function countTrackedFiles(root: string): number {
  const index = join(gitFolder(root), "index");
  if (!existsSync(index)) return 0;
  const header = Buffer.alloc(12);
  const file = openSync(index, "r");
  readSync(file, header);
  closeSync(file);
  return header.readUInt32BE(8);
}
