// While a writer's work exists only in the tree, a note beside the tree says so. Whoever next wants to reuse the tree
// finds the note, in this process or after a crash, and commits the work first.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { commitTree, readState, resolveTree, setRef, writeState } from "@lane-stack/host";
import { NOT_WHOLE, rescueRef } from "@lane-stack/host/layout";
import * as z from "zod/mini";
import { readProvided } from "./provided.js";
import type { Slot } from "./slot.js";
import { writeTree } from "./snapshot.js";

const VERSION = 1;

const unsavedWork = z.object({ job: z.string(), parent: z.string(), since: z.optional(z.number()) });
type UnsavedWork = z.output<typeof unsavedWork>;

export function readUnsavedWork(slot: Slot): UnsavedWork | undefined {
  return readState(notePath(slot), VERSION, unsavedWork);
}

export function noteUnsavedWork(slot: Slot, note: UnsavedWork): void {
  writeState(notePath(slot), VERSION, note, { durable: false });
}

export function noteWorkSaved(slot: Slot): void {
  rmSync(notePath(slot), { force: true });
}

export async function rescueUnsavedWork(slot: Slot): Promise<void> {
  const note = readUnsavedWork(slot);
  if (!note) return;
  const { tree, leftOut } = await writeTree(slot, readProvided(slot), note);
  slot.snapshot = undefined;
  if (leftOut || tree !== (await resolveTree(slot.repository, note.parent))) {
    const message = `Unfinished work of job ${note.job}${leftOut ? `\n\n${NOT_WHOLE}${leftOut}` : ""}`;
    const commit = await commitTree(slot.repository, { tree, parents: [note.parent], message });
    await setRef(slot.repository, rescueRef(note.job), commit);
  }
  noteWorkSaved(slot);
}

function notePath(slot: Slot): string {
  return join(slot.folder, "unsaved.json");
}
