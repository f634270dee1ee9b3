import { isPassLine, isProgressLine, withoutColour } from "./signals.js";

/** What a line of a log is, among the others. */
export const ROLE = {
  plain: 0,
  /** It says nothing that another line has not said, but for its times, ids and numbers. */
  routine: 1,
  /** Printed by a Go test that passed, so no failure, whatever it looks like. */
  passed: 2,
  /** In a log that is mostly routine, the first line of its form. */
  novel: 3,
  /** A row of a table that is short enough to be read. Its numbers are the point. */
  figures: 4,
} as const;

const FORM_CHARS = 240;
/** A time of day, an epoch, a duration or a size. A listing has none, and its lines are all wanted. */
const MEASURED = /\d\d:\d\d:\d\d|\b1\d{9}|\d ?(?:[mµ]s|[kKM]i?B)\b/;
const VARIABLE = /(?<![\w.:+-])[A-Za-z_.:+-]*\d[\w.:+-]*/g;
/** The numbers that change what a line means. */
const SLOW = /\d{4}(?:\.\d{1,9})? ?ms\b/;
const BAD_STATUS =
  /(?:(?:\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \S+|HTTP\/[\d.]+"?) +|status(?:_?code)?"?[=:] ?)([45]\d\d)\b/i;
const TABLE_ROW = / \| [^|]* \| |^[^\p{L}\d]*\d+[^\p{L}\d]+\d[^\p{L}]*$/u;
const MAX_TABLE_ROWS = 150;
/** Fewer lines, or fewer Go tests, than this are read one by one. */
const MIN_ROUTINE = 30;
const ROUTINE_SHARE = 0.6;

/** Adds the line's form, which leaves out its times, ids and numbers, to `earlier`. False if it was there already. */
export function isFirstOfForm(earlier: Set<string>, line: string): boolean {
  const head = withoutColour(line.slice(0, FORM_CHARS));
  const form = head.replace(VARIABLE, "#").replace(/\s+/g, " ");
  return earlier.size < earlier.add(`${form} ${BAD_STATUS.exec(head)?.[1]} ${SLOW.test(head)}`).size;
}

export function rolesOf(lines: readonly string[]): Uint8Array {
  const roles = new Uint8Array(lines.length);
  let measured = 0;
  const table: number[] = [];
  lines.forEach((line, row) => {
    const head = line.slice(0, FORM_CHARS);
    if (TABLE_ROW.test(head)) table.push(row);
    if (MEASURED.test(head)) measured++;
  });
  if (measured >= Math.max(MIN_ROUTINE, lines.length * ROUTINE_SHARE)) markForms(lines, roles);
  if (table.length <= MAX_TABLE_ROWS) for (const row of table) roles[row] = ROLE.figures;
  markPassedGoTests(lines, roles);
  return roles;
}

function markForms(lines: readonly string[], roles: Uint8Array): void {
  const earlier = new Set<string>();
  const marks = lines.map((line) => {
    if (!isFirstOfForm(earlier, line)) return ROLE.routine;
    return isPassLine(line) || isProgressLine(line) ? ROLE.plain : ROLE.novel;
  });
  if (earlier.size <= lines.length * (1 - ROUTINE_SHARE)) roles.set(marks);
}

/** `go test -v` prints a test's log in the form of a failure, and only later whether it passed. */
function markPassedGoTests(lines: readonly string[], roles: Uint8Array): void {
  const verdicts = lines.flatMap((line) => (line.includes("--- ") ? [line.trim().split(" ", 3)] : []));
  const passed = new Set(verdicts.filter(([, verdict]) => verdict === "PASS:").map(([, , name]) => name));
  if (passed.size < MIN_ROUTINE) return;
  // Two packages may each have a test of one name.
  for (const [, verdict, name] of verdicts) if (verdict === "FAIL:") passed.delete(name);
  let test: string | undefined;
  lines.forEach((line, row) => {
    const [, marker, name] = /^(?:(=== \w+)|\s{0,40}--- \w+:) +(\S+)/.exec(line) ?? [];
    if (name !== undefined) test = marker && name;
    const owner = name ?? (line.startsWith("    ") ? test : undefined);
    if (passed.has(owner)) roles[row] = ROLE.passed;
  });
}
