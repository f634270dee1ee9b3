// A writer that goes on with an edited card is shown the edit, so the text that each writer was given is kept.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Task } from "@lane-stack/gate";
import { paragraphs, tryGit, unlessMissing, writeAtomic } from "@lane-stack/host";
import { ARTIFACT_ENTRIES, RUN_ENTRIES } from "@lane-stack/host/layout";
import type { RunPlace } from "../../core/state/find-run.js";
import type { Progress } from "../../core/work/progress.js";

/** The new text follows in full, so a longer difference adds little. */
const DIFF_BYTES = 16_000;

/** Keeps the card's text, and adds to `progress` how it differs from the one that the last writer had. */
export async function withCardChange(place: RunPlace, task: Task, progress: Progress): Promise<Progress> {
  const locate = (hash: string): string =>
    join(place.dir, RUN_ENTRIES.artifacts, task.id, ARTIFACT_ENTRIES.texts, hash);
  const text = existsSync(locate(task.hash)) ? undefined : unlessMissing(() => readFileSync(task.file ?? "", "utf8"));
  if (text !== undefined) writeAtomic(locate(task.hash), text, { durable: false });

  const earlier = progress.writer?.taskHash ?? progress.mergedHash;
  if (earlier === undefined) return progress;
  if (earlier === task.hash) return { ...progress, changed: progress.changed && "An edit of the card was taken back." };
  const args = ["diff", "--no-index", "--no-color", "--no-ext-diff", "--no-textconv", "--ignore-space-at-eol", "--"];
  const { stdout } = await tryGit(place.root, [...args, locate(earlier), locate(task.hash)], { maxBytes: DIFF_BYTES });
  const hunks = /^@@[^]*/m.exec(stdout)?.[0].trimEnd().replace(/^/gm, "    ");
  const parts = [
    !progress.writer && "The work for its earlier text is merged, and is in the tree.",
    hunks && `The card was edited. Lines with - no longer hold, and lines with + are new:\n\n${hunks}`,
  ];
  return { ...progress, changed: paragraphs(parts) || undefined };
}
