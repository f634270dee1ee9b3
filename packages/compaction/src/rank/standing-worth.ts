import { isFailureLine, isSummaryLine } from "@lane-stack/winnow";
import { type Call, EDITING_TOOLS } from "../calls.js";
import type { Passage } from "../passages.js";
import type { Piece } from "../pieces.js";

/**
 * The networks learn only from what gets quoted again. These rates, in needed facts for each character, stand for
 * what is read without being quoted. In a typical conversation the last passage to fit is worth about 2e-5.
 */
const PER_CHAR = {
  recent: 1e-4,
  unresolvedError: 1e-3,
  irreproducible: 1.5e-5,
  opening: 1e-5,
  any: 1e-6,
};
const RECENT_HALF_LIFE_CALLS = 2;
const ERROR_HALF_LIFE_CALLS = 30;
/** These look at the working tree, so calling them again gives the text back. */
const REPEATABLE_TOOLS = ["Read", "Grep", "Glob", "LS", "Bash"];
/** Commands whose output depends on the moment, or on another machine. */
const UNREPEATABLE_COMMAND = /\b(?:curl|wget|gh|ssh|kubectl|docker|psql|mysql|sqlite3|aws|gcloud|journalctl|mktemp)\b/;

/** What each passage is worth for what it is: recent, an open failure, or output that cannot be produced again. */
export function standingWorth({ role, text, call, age, passages }: Piece): (passage: Passage) => number {
  const isOutput = role !== "input" && !EDITING_TOOLS.has(call?.tool ?? "");
  const isUnique = isOutput && !isRepeatable(call);
  const rate =
    PER_CHAR.any / (1 + age / ERROR_HALF_LIFE_CALLS) +
    (isOutput ? PER_CHAR.recent * 0.5 ** (age / RECENT_HALF_LIFE_CALLS) : 0) +
    (isUnique ? PER_CHAR.irreproducible : 0);
  const isOpenFailure = role === "result" && call?.isUnresolved;
  const failureRate = PER_CHAR.unresolvedError * 0.5 ** (age / ERROR_HALF_LIFE_CALLS);

  return (passage) => {
    const { from, to } = passage;
    const tellsFailure =
      isOpenFailure && (from === 0 || passage === passages.at(-1) || text.slice(from, to).split("\n").some(isVerdict));
    return (
      (to - from + 1) * (rate + (isUnique && from === 0 ? PER_CHAR.opening : 0) + (tellsFailure ? failureRate : 0))
    );
  };
}

function isRepeatable(call?: Call): boolean {
  const command = call?.input.command;
  if (typeof command === "string" && UNREPEATABLE_COMMAND.test(command)) return false;
  return REPEATABLE_TOOLS.includes(call?.tool ?? "");
}

function isVerdict(line: string): boolean {
  return isFailureLine(line) || isSummaryLine(line);
}
