import { isFailureLine, isSummaryLine } from "@lane-stack/winnow";
import { EDITING_TOOLS } from "../calls.js";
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

/** What a passage is worth for what it is: recent, an open failure, or output that cannot be produced again. */
export function standingWorth({ role, text, call, age, passages }: Piece, passage: Passage): number {
  const { from, to } = passage;
  let rate = PER_CHAR.any / (1 + age / ERROR_HALF_LIFE_CALLS);
  if (role !== "input" && !EDITING_TOOLS.has(call?.tool ?? "")) {
    rate += PER_CHAR.recent * 0.5 ** (age / RECENT_HALF_LIFE_CALLS);
    const command = call?.input.command;
    const isRepeatable =
      call &&
      REPEATABLE_TOOLS.includes(call.tool) &&
      !(typeof command === "string" && UNREPEATABLE_COMMAND.test(command));
    if (!isRepeatable) rate += PER_CHAR.irreproducible + (from === 0 ? PER_CHAR.opening : 0);
  }
  if (role === "result" && call?.isUnresolved) {
    const tellsFailure = (line: string): boolean => isFailureLine(line) || isSummaryLine(line);
    const isTelling = from === 0 || passage === passages.at(-1) || text.slice(from, to).split("\n").some(tellsFailure);
    if (isTelling) rate += PER_CHAR.unresolvedError * 0.5 ** (age / ERROR_HALF_LIFE_CALLS);
  }
  return rate * (to - from + 1);
}
