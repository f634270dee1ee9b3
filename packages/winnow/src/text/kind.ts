import type { ToolResult } from "./calls.js";
import { commandSteps, hasStep, printedPaths } from "./command.js";
import { withoutLineNumber } from "./lines.js";
import { isDataRow, isLogRecord, isPassLine, isProgressLine, withoutRunnerPrefix } from "./log-lines.js";
import { withoutColour } from "./signals.js";

export type Kind = "code" | "prose" | "data" | "generated" | "diff" | "search" | "log";

/** The kind of an output shows in its first screens. */
const SAMPLE_CHARS = 4000;

const KIND_BY_PATH: ReadonlyArray<[RegExp, Kind]> = [
  [
    /(?:\.lockb?|[.-]lock\.(?:json|ya?ml|hcl)|go\.sum|\.min\.\w+|\.(?:js|css)\.map|\.pb\.go|_pb2\.py|[._]generated\.\w+|\.pbxproj)$/i,
    "generated",
  ],
  [/\.(?:diff|patch)$/i, "diff"],
  [/\.(?:md[xc]?|markdown|rst|adoc|tex|org|feature)$|(?:README|LICENSE|CHANGELOG|\.\w+rules)$/i, "prose"],
  [/\.(?:jsonl?|jsonc|ndjson|ya?ml|toml|csv|tsv|xml|svg|ini|plist|snap|dat)$/i, "data"],
];
const LOG_PATH = /\.(?:log(?:\.\d+)?|out|output)$|\/tool-results\//i;
/** Such a file may hold anything, so its text decides. */
const PLAIN_PATH = /\.txt$|(?:^|\/)[^./]*$/i;
const GENERATED_MARK = /^\W{1,8}(?:@generated|.{0,40}generated\b.{0,80}\bdo not edit)/im;
const DIFF_HEADER = /^(?:diff --git |@@ -\d)/m;
const DIFF_COMMAND =
  /^(?:git (?:-C \S+ |--\S+ |-c \S+ )*(?:diff|show|log .*(?:-p|--patch))|gh pr diff|diff)(?: (?!.*--(?:stat|name-))|$)/;
const SEARCH_HIT = /^(?:[^\s:]{1,300}[:-])?\d{1,7}[:-]|^[^\s:]{1,300}\.\w{1,8}:/;
const SEARCH_COMMAND = /^(?:git )?(?:[ef]?grep|rg|ag|ack) /;
const QUERY_COMMAND = /^(?:psql|mysql|mariadb|sqlite3|duckdb|clickhouse(?:-client)?|mongosh|bq) /;
/** Steps that neither pick lines of a file nor print anything of their own. */
const PLAIN_STEP = /^(?:cd|cat|bat|nl|head|git)$/;

/** What a tool result holds, judged by the call and by the start of its output. What fits nothing else is a log. */
export function kindOf(result: ToolResult): Kind {
  if (result.tool === "Grep") return "search";
  const sample = withoutColour(result.output.slice(0, SAMPLE_CHARS));
  // A file's name mostly decides, and then nobody needs its lines.
  let split: string[] | undefined;
  const lines = (): string[] => (split ??= sample.split("\n").map(withoutLineNumber));
  const isGenerated = (): boolean => /generated/i.test(sample) && GENERATED_MARK.test(lines().join("\n").slice(0, 400));
  const isTable = (): boolean => isMostly(lines(), (_, index) => isDataRow(lines(), index));

  const kinds = printedPaths(result).map((path): Kind => {
    const kind = pathKind(path);
    if (kind) return kind;
    if (LOG_PATH.test(path)) return "log";
    if (!PLAIN_PATH.test(path)) return isGenerated() ? "generated" : "code";
    if (isMostly(lines(), isLogLine)) return "log";
    return isTable() ? "data" : /\.txt$/i.test(path) ? "prose" : "code";
  });
  // Of several files, the one that least bears cutting decides.
  const printed = (["prose", "diff", "data", "code", "generated"] as const).find((kind) => kinds.includes(kind));
  if (printed && result.tool === "Read") return printed;
  const text = lines().join("\n");
  if (DIFF_HEADER.test(text)) return "diff";
  // What was picked from a generated file, or printed beside it, is wanted.
  const isAlone = (): boolean =>
    kinds.length === 1 && commandSteps(result).every(({ words }) => PLAIN_STEP.test(words[0]!));
  if (printed) return printed === "generated" && !isAlone() ? "data" : printed;
  if (!result.isError && hasStep(result, QUERY_COMMAND)) return "data";

  const isSearch = commandSteps(result).some(
    ({ words, isPiped }) =>
      SEARCH_COMMAND.test(words.join(" ")) && (!isPiped || isMostly(lines(), (line) => SEARCH_HIT.test(line))),
  );
  if (isSearch) return "search";
  const isJson = /^\s{0,8}[{[]\s{0,40}["{]/.test(text);
  if (!isJson && hasStep(result, /^(?:gh|glab) (?:pr|mr|issue) view /)) return "prose";
  if (hasStep(result, DIFF_COMMAND)) return "diff";
  return !result.isError && (isJson || isTable()) && !isMostly(lines(), isLogLine) ? "data" : "log";
}

/** Whether more lines pass the test than half of those that hold text. It stops when the rest cannot change that. */
function isMostly(lines: readonly string[], test: (line: string, index: number) => boolean): boolean {
  let needed = (lines.filter(Boolean).length >> 1) + 1;
  for (let index = 0; needed > 0 && needed <= lines.length - index; index++) if (test(lines[index]!, index)) needed--;
  return needed === 0;
}

function isLogLine(line: string): boolean {
  const text = withoutRunnerPrefix(line);
  return isPassLine(text) || isProgressLine(text) || isLogRecord(line);
}

/** The kind that a file's name alone shows, if it does. */
export function pathKind(path: string): Kind | undefined {
  return KIND_BY_PATH.find(([pattern]) => pattern.test(path.slice(-300)))?.[1];
}
