import type { Concept } from "../lexicon/concepts.js";
import { type Scan, standsNear } from "../lexicon/scan.js";
import { namesWork, type Reading } from "./reading.js";

/** Two concepts belong to one thought when at most this many words lie between them. */
const NEAR_WORDS = 10;

/** A concept, what must stand near it if anything, and the reason to give. */
const RULES: ReadonlyArray<readonly [Concept, readonly Concept[], string]> = [
  ["danger", [], "could lose work or cause an outage"],
  ["live", ["chore", "vcs", "run", "edit", "fix", "stuck", "destroy", "data", "migrate", "ship"], "touches production"],
  ["data", ["destroy", "migrate"], "could lose data"],
  ["security", [], "bears on security"],
  ["auth", ["destroy", "edit", "build", "fix"], "bears on security"],
  ["money", ["destroy", "edit", "fix", "stuck", "live"], "touches payments"],
];

/** A prompt that mentions one of these is never routed down, even where no rule calls it risky. */
const DELICATE: readonly Concept[] = ["danger", "live", "data", "security", "auth", "money", "migrate", "ship", "hard"];

/** Why the work is risky, if it is. Risk is decided by rule, so that no weight can outvote it. */
export function riskOf(reading: Reading): string | undefined {
  for (const subject of subjectsOf(reading)) {
    const rule = RULES.find(([concept, partners]) =>
      partners.length === 0 ? subject.concepts.has(concept) : standsNear(subject, concept, partners, NEAR_WORDS),
    );
    if (rule) return rule[2];
  }
  return undefined;
}

export function isDelicate(reading: Reading): boolean {
  return subjectsOf(reading).some(({ concepts }) => DELICATE.some((concept) => concepts.has(concept)));
}

/** "Shall I proceed?" and "Shall I delete it?" point further back, and "continue" points at the last request. */
function subjectsOf({ own, whole, offer, said, asked }: Reading): Scan[] {
  if (!offer) return whole ? [own, whole] : [own];
  const standsAlone = namesWork(offer) && !offer.concepts.has("destroy") && !offer.concepts.has("run");
  return [own, standsAlone ? offer : said, ...(own.concepts.has("resume") ? [asked] : [])];
}
