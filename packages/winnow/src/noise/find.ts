import type { Message } from "@lane-stack/jev";
import type { ToolResult } from "../text/calls.js";
import { hasStep, singleFile } from "../text/command.js";
import { kindOf } from "../text/kind.js";
import { isDataRow } from "../text/log-lines.js";
import { hasLongLine, isFragment } from "../text/rows.js";
import { isWarningLine } from "../text/signals.js";
import { findLogNoise } from "./log.js";
import { findRanges, type Output, type Range, type Reasons } from "./output.js";
import { findSignals } from "./signal.js";
import { findUnrelatedFunctions } from "./source.js";
import { readsEveryLine, readsEverything, type Task } from "./task.js";

export interface Noise {
  reasons: Reasons;
  /** Ranges that are probably not needed, but not known to be noise. Only a high strength or Jev hides them. */
  doubtful: Range[];
  /** Of a log only. */
  signals?: Uint8Array;
}

export interface NoiseOptions {
  messages: readonly Message[];
  strength: number;
  lossless: boolean;
}

/** A smaller source file is cheaper to read whole than to come back to. Divided by the strength. */
const LARGE_SOURCE_CHARS = 30_000;
/** Enough of a generated file to show what it is. A lock file lists the project's own packages first. */
const GENERATED_HEAD_CHARS = 2000;
const FIRST_LOG_ROWS = 10;
const LAST_LOG_ROWS = 20;
const DOUBTFUL_LOG_ROWS = 20;
/** A filter picked these lines, so each is a search hit. */
const FILTER =
  /(?:^|[ /])(?:[efz]?grep|rg|ag|ack) (?!(?:.* )?-(?:[a-zA-Z]*v|-invert))|^(?:awk |jq .*select\(|journalctl .*(?:-g|--grep)\b)/;

/** False if no conversation could make anything in the result noise. That spares fetching the conversation. */
export function mayHoldNoise(result: ToolResult, strength: number): boolean {
  const kind = kindOf(result);
  if (kind === "prose" || kind === "data") return false;
  if (kind !== "code" && kind !== "search") return true;
  return (kind === "code" && isLargeSource(result, strength)) || hasLongLine(result.output);
}

function isLargeSource({ output }: ToolResult, strength: number): boolean {
  return output.length >= LARGE_SOURCE_CHARS / strength;
}

/** What may be hidden of an output. Prose, data, diffs and search hits have no noise but minified lines. */
export function findNoise(output: Output, task: Task, { messages, strength, lossless }: NoiseOptions): Noise {
  const { kind, lines, rows } = output;
  // A failed test may print a diff, which does not make the whole run one.
  const isRunWithDiff = kind === "diff" && output.tool === "Bash" && !hasStep(output, /^(?:git|gh|diff|cat)\b/);
  let noise: Noise = { reasons: lines.map(() => undefined), doubtful: [] };
  if ((kind === "log" || isRunWithDiff) && !hasStep(output, FILTER)) {
    const { reasons, signals, isRun } = findLogNoise(output, task, messages, lossless);
    const isPlain = (row: number): boolean =>
      row >= FIRST_LOG_ROWS &&
      row < lines.length - LAST_LOG_ROWS &&
      !signals[row] &&
      !isWarningLine(lines[row]!) &&
      !isDataRow(lines, row);
    noise = {
      reasons,
      signals,
      doubtful: isRun && !lossless && !readsEveryLine(task) ? findRanges(lines.length, isPlain).flatMap(split) : [],
    };
  }
  if (kind === "log") noise.signals ??= findSignals(lines, noise.reasons);
  if (lossless || kind === "prose" || kind === "diff" || kind === "data") return noise;

  const isWanted = readsEverything(task);
  if (kind === "generated" && !isWanted) {
    noise.reasons = rows.map(({ offset }) => (offset < GENERATED_HEAD_CHARS ? undefined : "generated"));
  } else if (kind === "code" && !isWanted && singleFile(output)) {
    noise.doubtful = findUnrelatedFunctions(lines, task, false);
    for (const { start, end } of isLargeSource(output, strength) ? findUnrelatedFunctions(lines, task, true) : []) {
      noise.reasons.fill("unrelated", start, end);
    }
  }
  if (kind !== "generated") markMinified(output, noise);
  return noise;
}

/** The middle of a very long line of minified code or base64. A long line of JSON or of words is data, and stays. */
function markMinified({ rows }: Output, { reasons, signals }: Noise): void {
  const isInner = (row: number): boolean =>
    isFragment(rows[row]!) && rows[row - 1]?.line === rows[row]!.line && rows[row + 1]?.line === rows[row]!.line;
  for (const { start, end } of findRanges(rows.length, isInner)) {
    const sample = rows
      .slice(start, Math.min(end, start + 20))
      .map(({ text }) => text)
      .join("");
    const share = (pattern: RegExp): number => (sample.match(pattern)?.length ?? 0) / sample.length;
    const isCode = share(/[;{}]|[\w)]=[\w![]/g) > 0.02 && share(/":/g) < 0.005 && share(/ /g) < 0.1;
    if (!isCode && !/^[\w+/=]+$/.test(sample)) continue;
    for (let row = start; row < end; row++) if (!signals?.[row]) reasons[row] = "minified";
  }
}

function split({ start, end }: Range): Range[] {
  return Array.from({ length: Math.ceil((end - start) / DOUBTFUL_LOG_ROWS) }, (_, index) => ({
    start: start + index * DOUBTFUL_LOG_ROWS,
    end: Math.min(end, start + (index + 1) * DOUBTFUL_LOG_ROWS),
  }));
}
