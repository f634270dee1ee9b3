// What the cards at work are doing. It changes every second, so it has a small file of its own beside the journal.
import { describeDuration, oneLine, readCache, shorten, writeState } from "@lane-stack/host";
import { terminalText } from "@lane-stack/host/cli";
import * as z from "zod/mini";
import { STATE_VERSION } from "../state-version.js";
import { controllerPath, type RunPlace } from "../state/find-run.js";
import { type CardStatus, cardStatusSchema } from "../state/run-state.js";

const ACTIVITY_CHARACTERS = 120;

const workingSchema = z.object({
  id: z.string(),
  status: cardStatusSchema,
  since: z.optional(z.string()),
  activity: z.optional(z.string()),
});

export type WorkingCard = z.output<typeof workingSchema>;

export function isAtWork(status: CardStatus): boolean {
  return status === "writing" || status === "judging" || status === "merging" || status === "waiting";
}

export function writeActivity(place: RunPlace, working: readonly WorkingCard[]): void {
  writeState(controllerPath(place, "activity"), STATE_VERSION, { working }, { durable: false });
}

/** The file is only for show, so a damaged one reads as empty. */
export function readActivity(place: RunPlace): WorkingCard[] {
  const schema = z.object({ working: z.array(workingSchema) });
  return readCache(controllerPath(place, "activity"), STATE_VERSION, schema)?.working ?? [];
}

/** A Lane's words, already redacted, as one short line that is safe to print. */
export function toActivityLine(text: string): string {
  return shorten(oneLine(terminalText(text)), ACTIVITY_CHARACTERS);
}

export function describeElapsed(since: string | undefined): string {
  return since ? describeDuration(Date.now() - Date.parse(since)) : "";
}
