import type { Message } from "@lane-stack/jev";
import { hasStep, printedPaths } from "../text/command.js";
import { hasTimestamp, isDataRow, isLogRecord, isProgressLine, withoutRunnerPrefix } from "../text/log-lines.js";
import { isSummaryLine, isWarningLine } from "../text/signals.js";
import { markBuiltFiles, markChatter, markLibraryFrames, markWarnings, MIN_STEPS, showUnusualSteps } from "./build.js";
import { findSimilarRows } from "./fold.js";
import type { Output, Reasons } from "./output.js";
import { markPassingTests } from "./passing.js";
import { findRepeats } from "./repeats.js";
import { findSignals } from "./signal.js";
import * as SIGNAL from "./signal-levels.js";
import { asksAboutWarnings, needsEveryRecord, readsEveryLine, type Task } from "./task.js";

export interface LogNoise {
  reasons: Reasons;
  signals: Uint8Array;
  /** It is the output of tests, a build or an installer. */
  isRun: boolean;
}

/** A program or script that tests, builds or installs, alone or started by a package manager or an interpreter. */
const RUN_COMMAND =
  /^(?:(?:\S*\/)?(?:p?np[mx]|yarn|bunx?|deno|node|turbo|cargo|go|python3?|pip3?|uv|poetry|bundle|rake|dotnet|swift|mix|just|git|docker|apt-get|(?:ba)?sh) (?:\S+ ){0,3}?)?(?:\S*\/)?(?:[\w-]*[:_-])?(?:\w*tests?|r?spec|check|verify|lint|build|compile|install|ci|c?make|ninja|jest|mocha|tox|mvnw?|gradlew?|configure|xcodebuild|tsc|commit|push|act)(?:[:_-][\w:-]*)?(?:\.sh)?(?: |$)/;
/** A record in JSON, and a line of a GitHub job's log. */
const NOT_A_TABLE = /^\s*\{|^(?:[^\t]*\t){2}\S+Z /;
/** Any script may number its results like this. */
const BARE_COUNTER = /^\s*\[ *\d+\/\d+\] (?![A-Z]\w+ing |CC |CXX )/;
const LOG_COMMAND = /^(?!git )(?:\S+ ){0,3}?(?:logs?|journalctl|dmesg)(?: |$)/;

/**
 * The rows of a command's output that are known to be noise. Any other row stays, so output that is not recognised
 * stays whole.
 */
export function findLogNoise(output: Output, task: Task, messages: readonly Message[], lossless: boolean): LogNoise {
  const { lines } = output;
  const isLossless = lossless || readsEveryLine(task);
  const texts = lines.map(withoutRunnerPrefix);
  let reasons: Reasons = texts.map((text) => (isProgressLine(text) ? "progress" : undefined));
  markPassingTests(lines, texts, reasons);
  const signals = findSignals(lines, reasons);

  // A list of ticks could as well be a checklist or a report, so the command or a summary must show a run.
  const steps = texts.filter((text, row) => reasons[row] === "progress" && !BARE_COUNTER.test(text)).length;
  const passes = reasons.filter((reason) => reason === "passing").length;
  const hasRunnerMarks = (): boolean =>
    lines.some((line) => isSummaryLine(line) || /^=== RUN|::test| > .*\dms$|^TAP /.test(line));
  const isRun = hasStep(output, RUN_COMMAND) || steps >= MIN_STEPS || (passes >= MIN_STEPS && hasRunnerMarks());
  // Any other output that comes again is being worked on, and is best read in one place.
  const isPassingRun = passes >= MIN_STEPS && !output.isError;
  if (!isRun || isLossless) reasons = lines.map(() => undefined);

  const isLog = hasStep(output, LOG_COMMAND) || printedPaths(output).some((path) => /\.log\b/.test(path));
  const isTable = (row: number): boolean => isDataRow(lines, row) && !NOT_A_TABLE.test(lines[row]!);
  if (!isLossless) {
    showUnusualSteps(lines, texts, reasons);
    if (isRun) markBuiltFiles(texts, reasons);
    if (isRun) markChatter(texts, reasons, signals);
    const isRecord = (line: string): boolean =>
      (isLog ? hasTimestamp(line) : isLogRecord(line)) || (isRun && /^\[[\w -]+\] /.test(line));
    const records = [...lines.keys()].filter(
      (row) => !reasons[row] && !signals[row] && isRecord(lines[row]!) && !isTable(row),
    );
    if (!needsEveryRecord(task)) for (const row of findSimilarRows(lines, records)) reasons[row] = "similar";
  }
  if (isRun || isLog)
    findRepeats(lines, isPassingRun ? messages : []).forEach((isRepeat, row) => {
      // That a warning is still there is news.
      if (isRepeat && !reasons[row] && !isWarningLine(lines[row]!)) reasons[row] = "repeat";
    });

  for (let row = 0; row < lines.length; row++) {
    if (reasons[row] && (signals[row] !== SIGNAL.none || (reasons[row] === "repeat" && isTable(row)))) {
      reasons[row] = undefined;
    }
    // The last step before a failure says where it happened. A crashed test has no other name.
    if (signals[row] === SIGNAL.failure && reasons[row - 1] === "progress") reasons[row - 1] = undefined;
  }
  // The only noise that is hidden even right after a failure.
  if ((isRun || isLog) && !isLossless) markLibraryFrames(texts, reasons, signals);
  if (isRun && !isLossless && !asksAboutWarnings(task) && !hasStep(output, /lint|clippy/))
    markWarnings(lines, reasons, signals);
  texts.forEach((text, row) => {
    if (text.trim() === "" && !signals[row]) reasons[row] ??= reasons[row - 1];
  });
  return { reasons, signals, isRun };
}
