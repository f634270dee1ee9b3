import { isFailureLine, isPassLine, isProgressLine, withoutColour } from "../text/signals.js";
import type { Run } from "./choose.js";
import { isComment, isImport } from "./outline.js";
import { PIN } from "./pins.js";
import type { Survey } from "./survey.js";

const TITLE_CHARS = 48;
/** A stub may list more of a larger cut. */
const LIST_CHARS = { least: 40, most: 140, perHiddenChar: 0.03 };
const SAMPLED_ROWS = 400;

/** What a run hides, in a few words: enough to tell whether it is worth recalling. */
export function describeRun({ kind, parts, bare, isRepeat }: Survey, { from, to }: Run, isHeld: boolean): string {
  const hidden = parts.slice(from, to);
  const [first, last] = [hidden[0]!, hidden.at(-1)!];
  const failures = hidden
    .filter(({ pin }) => pin >= PIN.repeatedFailure)
    .flatMap(({ start, end }) => bare.slice(start, end).filter(isFailureLine));
  if (failures.length > 0) return `${failures.length} more failure lines, for which there is no room`;
  if (isRepeat) return "same as earlier output";

  const titles = [...new Set(hidden.flatMap((part) => part.titles))];
  const chars = hidden.reduce((sum, part) => sum + part.chars, 0);
  if (titles.length > 0)
    return listOf(titles, Math.min(LIST_CHARS.most, LIST_CHARS.least + chars * LIST_CHARS.perHiddenChar));

  const lines = bare
    .slice(first.start, Math.min(last.end, first.start + SAMPLED_ROWS))
    .map((line) => line.trim())
    .filter(Boolean);
  const share = (test: (line: string) => boolean): number => lines.filter(test).length / lines.length;
  if (kind === "log") {
    if (share(isPassLine) > 0.6) return "mostly passing tests";
    if (share(isProgressLine) > 0.6) return "mostly progress";
    if (hidden.every(({ isRoutine }) => isRoutine)) return "as above but for ids and numbers";
    return isHeld ? "like earlier output" : `from "${withoutColour(lines[0] ?? "").slice(0, 32)}"`;
  }
  if (kind === "code" && share(isComment) === 1) return "comment";
  if (kind === "code" && share(isImport) > 0.6) return "imports";
  const section = parts[first.section]!.titles.at(-1);
  return section ? `in ${shortened(section)}` : kind;
}

/** As many as fit, and always the last, since the text after the stub may belong to it. */
function listOf(titles: readonly string[], room: number): string {
  const last = shortened(titles.at(-1)!);
  room -= last.length;
  const listed = titles
    .slice(0, -1)
    .map(shortened)
    .filter((title) => (room -= title.length + 2) > 0);
  const left = titles.length - 1 - listed.length;
  return [...listed, ...(left > 0 ? [`${left} more`] : []), last].join(", ");
}

function shortened(title: string): string {
  if (title.length <= TITLE_CHARS) return title;
  return title.includes(" ") ? `${title.slice(0, TITLE_CHARS)}…` : `…${title.slice(-TITLE_CHARS)}`;
}
