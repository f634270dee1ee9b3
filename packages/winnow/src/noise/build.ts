import { isWarningLine } from "../text/signals.js";
import { findUnusual } from "./fold.js";
import { addToGroup, findRanges, type Reasons } from "./output.js";
import * as SIGNAL from "./signal-levels.js";

/** Fewer passing tests or steps than this are read one by one. */
export const MIN_STEPS = 10;
const MAX_CHATTER_ROWS = 3;
const LIBRARY_FRAME =
  /^\s*(?:at|❯) (?:.*(?:node_modules[\\/]|node:\w|\/rustc\/)|(?:java|javax|jdk|sun|org\.(?:junit|apache\.maven|gradle))\.)/;
const BUILT_FILE = /^\s*\S+\.\w+\s+([\d.,]+) (k|Ki|M|Mi)?B\b/;
const WARNING = /^(?:\S+:\d+(?::\d+)?: )?warning: (.*)/;
const WARNING_DETAIL = /^\s*(?:\d+ |\.\.\. +)?\||^\s+(?:-->|:::|=) |^(?:\S+: )?(?:note|help): /;
const WARNINGS_OF_A_KIND = 5;
/** A word that this share of the steps have in one place is their usual outcome. */
const USUAL_SHARE = 0.95;
const COMPARED_WORDS = 12;

/** A bundler lists what it wrote. The largest and the smallest stay. */
export function markBuiltFiles(lines: readonly string[], reasons: Reasons): void {
  const files = lines.flatMap((line, row) => {
    const [, amount, unit = ""] = BUILT_FILE.exec(line) ?? [];
    return amount
      ? [{ row, bytes: Number(amount.replaceAll(",", "")) * ({ k: 1e3, K: 1e3, M: 1e6 }[unit[0]!] ?? 1) }]
      : [];
  });
  if (files.length < MIN_STEPS) return;
  const kept = new Set(findUnusual(files.map(({ bytes }) => String(bytes))));
  files.forEach(({ row }, index) => kept.has(index) || (reasons[row] = "progress"));
}

/** Of a compiler's warnings with one flag or wording, the first few stay with their source lines. */
export function markWarnings(lines: readonly string[], reasons: Reasons, signals: Uint8Array): void {
  const kinds = new Map<string, number[]>();
  lines.forEach((line, row) => {
    const message = WARNING.exec(line)?.[1];
    if (message) addToGroup(kinds, message.replace(/[‘'"`][^’'"`]*[’'"`]|\d+/g, ""), row);
  });
  for (const row of [...kinds.values()].flatMap((rows) => rows.slice(WARNINGS_OF_A_KIND))) {
    let end = row + 1;
    while (WARNING_DETAIL.test(lines[end] ?? "")) end++;
    // Without a place or source lines it may be any program's message, and each may say something else.
    if (end === row + 1 && lines[row]!.startsWith("warning")) continue;
    if (signals.subarray(row, end).some(Boolean)) continue;
    if (lines[end] === "") end++;
    reasons.fill("warning", /: In function/.test(lines[row - 1] ?? "") ? row - 1 : row, end);
  }
}

/** Lines of a wording that keeps turning up between steps of progress are progress too, whichever tool prints them. */
export function markChatter(lines: readonly string[], reasons: Reasons, signals: Uint8Array): void {
  const byOpening = new Map<string, number[]>();
  for (const { start, end } of findRanges(lines.length, (row) => !reasons[row])) {
    if (end - start > MAX_CHATTER_ROWS || reasons[start - 1] !== "progress" || reasons[end] !== "progress") continue;
    for (let row = start; row < end; row++) {
      const opening = /^\s*([A-Za-z][\w[\]:]* [A-Za-z]+) /.exec(lines[row]!)?.[1];
      if (opening && !signals[row] && !isWarningLine(lines[row]!)) addToGroup(byOpening, opening, row);
    }
  }
  for (const rows of byOpening.values())
    if (rows.length >= MIN_STEPS) for (const row of rows) reasons[row] = "progress";
}

/** Of a run of stack frames in libraries and the runtime, the first stays. The project's own frames all do. */
export function markLibraryFrames(lines: readonly string[], reasons: Reasons, signals: Uint8Array): void {
  const isFrame = (row: number): boolean => signals[row] !== SIGNAL.diff && LIBRARY_FRAME.test(lines[row]!);
  for (const { start, end } of findRanges(lines.length, isFrame)) reasons.fill("frames", start + 1, end);
}

/**
 * A step often ends with its outcome: "yes", "done", a figure. One whose outcome is rare or extreme stays, and so does
 * one that differs in a word on which nearly all the others agree.
 */
export function showUnusualSteps(lines: readonly string[], texts: readonly string[], reasons: Reasons): void {
  const byVerb = new Map<string | undefined, number[]>();
  texts.forEach((text, row) => {
    if (reasons[row] === "progress") addToGroup(byVerb, /[A-Za-z]+/.exec(text)?.[0], row);
  });
  for (const rows of byVerb.values()) {
    if (rows.length < MIN_STEPS) continue;
    // A path is what the step works on, and no outcome.
    const outcomes = rows.map((row) => {
      const last = lines[row]!.trimEnd().split(/[\s=]/).at(-1)!;
      return last.includes("/") ? `#${row}` : last;
    });
    for (const index of findUnusual(outcomes)) reasons[rows[index]!] = undefined;

    const words = rows.map((row) =>
      texts[row]!.replace(/^\s*\[.*?\]/, "")
        .trim()
        .split(/\s+/, COMPARED_WORDS),
    );
    for (let place = 0; place < COMPARED_WORDS; place++) {
      const byWord = new Map<string | undefined, number[]>();
      rows.forEach((row, index) => addToGroup(byWord, words[index]![place], row));
      const groups = [...byWord.values()].sort((a, b) => b.length - a.length);
      if (groups[0]!.length >= rows.length * USUAL_SHARE)
        for (const row of groups.slice(1).flat()) reasons[row] = undefined;
    }
  }
}
