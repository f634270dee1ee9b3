// What one line of a log is. Each function takes a line without colours or Read's line number. Those
// whose parameter is `text` take it without a runner's prefix too.

/** A log line says what it is near its start, and this bounds the work on a very long one. */
export const EXAMINED_CHARS = 400;

/** What CI systems, task runners and Docker put before each line of the program that they run. */
const RUNNER_PREFIX =
  /^(?:(?:[^\t]{1,80}\t){0,2}\ufeff?\d{4}-\d\d-\d\dT[\d:.]+Z |\S{1,80}:[\w:-]{1,40}: |\[[\w/ .-]{1,40}\] +\| |#\d+ (?:\d+\.\d+ )?|\[INFO\] |\d+: ){1,2}/;
/** A mark before a test's name, or a verdict set apart after it. */
const PASS =
  /^\s*(?:[✓✔√✅]|\(pass\)|\[ *(?:OK|PASS(?:ED)?) *\] \D|(?:--- |\[gw\d+\] \[ *\d+%\] )?PASS(?:ED)?:? +\S|ok\s+\S|Passed \S+ \[)|(?:\.\.+ *|::\S.* | > .* |\w:|' | {2})(?:ok|PASS(?:ED)?|[Pp]assed)(?: +(?:\[ *\d+%\]|\(?[\d.]+ ?(?:ms|s|sec|seconds)\)?\.?))?\s*$|^(?:\S+ )?\.{3,} *(?:\[ *\d+%\])?\s*$|Tests run: \d+, Failures: 0, Errors: 0, Skipped: 0, Time/;
/** A failure, a skip, or a pass that comes with a measurement. */
const NOT_A_PASS = /^\s*(?:\d+\) |not ok|[✗✘✖✕×❌●]|E {2}|(?:--- )?FAIL)|# (?:SKIP|TODO)\b|\tcoverage: \d/i;
/** A runner's word that a test or a file of tests begins, or has nothing to run. */
const TEST_FRAME =
  /^\s*(?:=== (?:RUN|CONT|PAUSE|NAME)\b|# Subtest:|\[ RUN +\]|\[-{10}\]|Start +\d+: |▶ |1\.\.\d+\s*$|Test (?:Case|Suite) .* started|Running [\w.$]+Tests?\s*$|\? +\S+\s+\[no test files\])/;
/** A counter, a verb of building or installing, or a compiler's command line. */
const PROGRESS =
  /^\s*(?:\[(?: *\d+(?:%|\/\d+)|STARTED|COMPLETED)\] |(?:Compiling|Building|[Cc]hecking|Linking|Download(?:ing|ed)|Collecting|Fetching|Installing|Unpacking|Extracting|Selecting|Preparing|Setting up|Processing triggers|Progress|Resolving|Requirement already|Using cached|Fresh|go: downloading|npm http|CompileC|SwiftCompile|CC|CXX|AR|LD|libtool:|-- (?:Looking|Performing|Detecting|Check|Installing:)|> Task|g?make(?:\[\d+\])?: (?:Entering|Leaving)|Get:\d+)[ :]|(?:cd \S+ && )?(?:\S*\/)?(?:cc|gcc|[gc]\+\+|clang(?:\+\+)?|cmake|g?make|ar|ranlib) .*-\w)|[━█▇#=]{8}.*\d(?:%| ?[kKM]i?B)/;
const TIMESTAMP = /\d\d:\d\d:\d\d|\b1\d{9}/;
const LEVEL =
  /^.{0,80}?\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR)\b|\b(?:level|severity|lvl)"?[=:] ?"?(?:[1-6]0\b|[Tt]race|[Dd]ebug|[Ii]nfo|[Nn]otice|[Ww]arn|[Ee]rr|[A-Z]{3})/;
const DELIMITERS = [/,(?! )/g, /\t/g, /[|│]/g, /;(?! |$)/g];
const HTTP_REQUEST = /\b(?:GET|POST|PUT|PATCH|DELETE|HEAD) \//;

export function withoutRunnerPrefix(line: string): string {
  const head = line.slice(0, EXAMINED_CHARS);
  // Most lines have none, and Claude Code runs patterns far slower than it searches for text.
  const mayHaveOne = head.includes(": ") || head.includes("Z ") || head[0] === "[" || head[0] === "#";
  return mayHaveOne ? head.replace(RUNNER_PREFIX, "") : head;
}

export function isPassLine(text: string): boolean {
  return PASS.test(text) && !NOT_A_PASS.test(text);
}

export function isTestFrame(text: string): boolean {
  return TEST_FRAME.test(text);
}

/** Whether a build or an installer only says how far it has come. */
export function isProgressLine(text: string): boolean {
  return PROGRESS.test(text);
}

export function hasTimestamp(line: string): boolean {
  return TIMESTAMP.test(line.slice(0, 70));
}

/** Whether a logger wrote the line. A time alone does not show that: rows of data have times too. */
export function isLogRecord(line: string): boolean {
  const head = line.slice(0, EXAMINED_CHARS);
  return hasTimestamp(head) && (LEVEL.test(head) || HTTP_REQUEST.test(head));
}

/** Whether a line is a row of a table: it has several delimiters, and the line before or after it as many. */
export function isDataRow(lines: readonly string[], index: number): boolean {
  const line = lines[index]!;
  return DELIMITERS.some((delimiter) => {
    const count = (text = ""): number => text.slice(0, EXAMINED_CHARS).match(delimiter)?.length ?? 0;
    const own = count(line);
    return own >= 2 && (own === count(lines[index - 1]) || own === count(lines[index + 1]));
  });
}
