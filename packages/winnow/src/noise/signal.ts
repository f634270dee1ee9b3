import { isLogRecord, isProgressLine, isTestFrame, withoutRunnerPrefix } from "../text/log-lines.js";
import { isFailureLine, isSummaryLine } from "../text/signals.js";
import type { Reasons } from "./output.js";
import * as SIGNAL from "./signal-levels.js";

/** A failure's message, values and first frames follow it. */
export const CONTEXT_ROWS = 8;
const BAD_OUTCOME =
  /(?:\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S+|HTTP\/[\d.]+"?) +[45]\d\d\b|status(?:_?code)?"?[=:] ?"?[45]\d\d\b|\b(?:exit(?:_?code)?|rc)"?[=: ] ?-?[1-9]/i;
/** Mocha, RSpec and PHPUnit mark a failed test with nothing but a number. */
const NUMBERED_FAILURE = /^\s{0,40}\d{1,4}\) \S/;
const DIFF_START = /^(?:diff --git |@@ -\d|--- \S+(?:\t|$)|\d+(?:,\d+)?[acd]\d+(?:,\d+)?$)/;
const DIFF_LINE = /^(?:[-+ @\\<>]|$|index |(?:new|deleted|old) (?:file )?mode |rename |similarity )/;

/** The signal of each row. `reasons` tells which rows belong to passing tests, whatever those look like. */
export function findSignals(lines: readonly string[], reasons: Reasons): Uint8Array {
  const signals = new Uint8Array(lines.length);
  let [contextEnd, isInDiff] = [0, false];
  lines.forEach((line, row) => {
    isInDiff = DIFF_START.test(line) || (isInDiff && DIFF_LINE.test(line) && !/^--- (?:PASS|FAIL)/.test(line));
    // The first line that is not part of it may look like one of its unchanged lines.
    if (isInDiff && !/^ +[✓✔]/.test(line)) signals[row] = SIGNAL.diff;
    else if (reasons[row] === "passing") contextEnd = 0;
    else if (reportsFailure(line)) {
      if (isTestFrame(withoutRunnerPrefix(line)) || isHarmlessStep(line)) return;
      signals[row] = isSummaryLine(line) ? SIGNAL.summary : SIGNAL.failure;
      contextEnd = row + 1 + CONTEXT_ROWS;
    } else if (isSummaryLine(line)) signals[row] = SIGNAL.summary;
    else if (row < contextEnd && endsContext(line)) contextEnd = 0;
    else if (row < contextEnd) signals[row] = SIGNAL.context;
  });
  // Git's diffs hold lines of too many forms to tell for sure where one ends.
  const firstDiff = lines.findIndex((line) => line.startsWith("diff --git "));
  for (let row = firstDiff; row >= 0 && row < lines.length; row++) signals[row] ||= SIGNAL.diff;
  return signals;
}

export function reportsFailure(line: string): boolean {
  return isFailureLine(line) || NUMBERED_FAILURE.test(line) || BAD_OUTCOME.test(line.slice(0, 1000));
}

function endsContext(line: string): boolean {
  const text = withoutRunnerPrefix(line);
  return isLogRecord(line) || isProgressLine(text) || isTestFrame(text);
}

/** A package may be called "error", and a compiler's flags hold the word too. */
function isHarmlessStep(line: string): boolean {
  return isProgressLine(withoutRunnerPrefix(line)) && !isFailureLine(line.replace(/\S*=\S*|\berror(?= v?\d)/g, ""));
}
