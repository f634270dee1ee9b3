import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sha256 } from "@lane-stack/host";
import { RUN_ENTRIES } from "@lane-stack/host/layout";
import { cardFiles, type RunPlace } from "../state/find-run.js";

/** By its name, the hash of each card's file. It tells whether a card has changed, without parsing one. */
export function hashCards(place: RunPlace): Map<string, string> {
  return new Map(cardFiles(place).map((name) => [name, hashCard(join(place.dir, RUN_ENTRIES.cards, name))]));
}

/** Empty for a file that is gone or cannot be read. Whoever parses the cards says why. */
export function hashCard(path: string): string {
  try {
    return sha256(readFileSync(path));
  } catch {
    return "";
  }
}
