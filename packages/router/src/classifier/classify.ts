import type { Concept } from "../lexicon/concepts.js";
import { firstAt } from "../lexicon/scan.js";
import type { Task } from "../task.js";
import { type Features, featuresOf, weightOf } from "./features.js";
import { type Model, probability, sumOf } from "./model.js";
import { PROMPT_CHARS, type Reading } from "./reading.js";
import { isDelicate, riskOf } from "./risk.js";
import { stemsOf } from "./stems.js";

/** From this probability a second opinion is not worth the wait. */
const SURE_FROM = 0.7;
/** Work is called routine only well below the bar for hard work. Between the two, nothing changes. */
const ROUTINE_BELOW_SHARE = 0.75;
/** A brief with more words than this has more in it than a chore. */
const MAX_CHORE_BRIEF_WORDS = 200;

/** Being short is not enough to be called mechanical, or routine: the prompt must say so. */
const CHORE_SIGNS = ["vcs", "chore", "docs", "run", "done", "exactText", "onlyRepo", "smallNamedEdit"];
/** Or its words must, by adding this much to the log odds. */
const CHORE_WORDS_FROM = 0.8;
const LONG_ANSWER_CHARS = 1500;
const ROUTINE_SIGNS = [...CHORE_SIGNS, "edit", "add", "build", "feature", "test", "fix", "ask", "destroy", "repo"];

/** The first of these that a prompt shows is given as the reason. */
const HARD_REASONS: ReadonlyArray<readonly [feature: string, reason: string]> = [
  ["hard", "architecture or a hard class of problem"],
  ["replyToHard", "architecture or a hard class of problem"],
  ["stuck", "a fault with no known cause"],
  ["plan", "design or planning"],
  ["review", "a review"],
  ["resume", "carries on substantial work"],
];

export interface Verdict {
  task: Task;
  reason: string;
  isSure: boolean;
  /** Mentions production, data, security or the like, and so is never routed down. */
  isDelicate: boolean;
  /** The classifier's probabilities. */
  scores: { mechanical: number; hard: number };
  /** The concepts that were found in the prompt, or in the proposal that it accepts. */
  signals: Concept[];
}

export function classify(
  reading: Reading,
  model: Model,
  features: Features = featuresOf(reading),
  stems: Features = stemsOf(reading),
): Verdict {
  const choreWords = sumOf(model.stems, stems);
  const scores = {
    mechanical: probability(sumOf(model.mechanical, features) + choreWords),
    hard: probability(sumOf(model.hard, features)),
  };
  const delicate = isDelicate(reading);
  const found = new Set([...reading.own.concepts.keys(), ...(reading.offer?.concepts.keys() ?? [])]);
  const verdict = (task: Task, reason: string, isSure = false): Verdict => ({
    task,
    reason: reading.isReply && task !== "unsure" ? `${reason}, going by what came before` : reason,
    isSure,
    isDelicate: delicate,
    scores,
    signals: [...found].filter((concept) => concept !== "filler"),
  });
  const shows = (signs: string[]): boolean => !delicate && signs.some((sign) => features[sign]);

  const risk = riskOf(reading);
  if (risk) return verdict("risky", risk, true);
  if (!delicate && isLookup(reading)) return verdict("standard", "a search");
  if (scores.hard >= model.hardFrom) {
    const [, reason = "a large or open-ended task"] = HARD_REASONS.find(([feature]) => features[feature]) ?? [];
    return verdict("hard", reason, scores.hard >= SURE_FROM);
  }
  const soundsLikeChore =
    shows(CHORE_SIGNS) || (!delicate && !followsLongAnswer(reading) && choreWords >= CHORE_WORDS_FROM);
  if (soundsLikeChore && scores.mechanical >= model.mechanicalFrom && !features.secondThoughts && !hidesMore(reading)) {
    const reason = features.vcs && !features.chore ? "routine version control" : "mechanical work";
    return verdict("mechanical", reason, scores.mechanical >= SURE_FROM);
  }
  if (shows(ROUTINE_SIGNS) && scores.hard < model.hardFrom * ROUTINE_BELOW_SHARE)
    return verdict("standard", "routine work");
  return verdict("unsure", "no clear sign of how hard this is");
}

/** After a long answer, a few light words such as "kick it off" may start all that it describes. */
function followsLongAnswer({ saidChars }: Reading): boolean {
  return saidChars > LONG_ANSWER_CHARS;
}

/** Whether there may be more to a prompt than its chore: real work beside it, or text unread or not understood. */
function hidesMore({ prompt, own, whole }: Reading): boolean {
  if (prompt.length > PROMPT_CHARS) return true;
  const isForeign = own.unknown > 5 && own.unknown > own.words * 0.7;
  const isLongBrief = whole !== undefined && (whole.words > MAX_CHORE_BRIEF_WORDS || weightOf(whole) > 0.4);
  const choreAt = Math.min(firstAt(own, "vcs"), firstAt(own, "chore"));
  const verbs = ["feature", "build", "edit", "add"] as const;
  const isFeature = own.concepts.has("feature") && verbs.some((verb) => firstAt(own, verb) < choreAt);
  return isFeature || isForeign || isLongBrief || own.concepts.has("plan") || own.concepts.has("stuck");
}

/** Whether a subagent is only sent to find or read something. */
function isLookup({ own, whole }: Reading): boolean {
  const asksForThought = (["stuck", "depth", "review", "doubt"] as const).some((concept) => own.concepts.has(concept));
  return whole !== undefined && firstAt(own, "ask") <= 1 && !asksForThought;
}
