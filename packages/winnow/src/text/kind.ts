export interface ToolResult {
  tool: string;
  input: Readonly<Record<string, unknown>>;
  output: string;
  isError?: boolean;
}

export type Kind = "code" | "prose" | "data" | "generated" | "diff" | "search" | "log";

/** The kind of an output shows in its first screens. */
const SAMPLE_CHARS = 4000;

const KIND_BY_PATH: ReadonlyArray<[RegExp, Kind]> = [
  [
    /(?:[.-]lock(?:\.\w+|b)?|go\.sum|\.min\.\w+|\.map|\.snap|\.pb\.go|_pb2\.py|[._]generated\.\w+|\.pbxproj)$/i,
    "generated",
  ],
  [/\.(?:diff|patch)$/i, "diff"],
  [/\.(?:log|out|output)$|\/tool-results\//i, "log"],
  [/\.(?:mdx?|markdown|rst|txt|adoc|tex|org)$|(?:README|LICENSE|CHANGELOG)$/i, "prose"],
  [/\.(?:jsonl?|jsonc|ndjson|ya?ml|toml|csv|tsv|xml|svg|ini|plist)$/i, "data"],
];
const GENERATED_MARK = /@generated|generated\b.{0,80}\bdo not edit/i;
const DIFF_HEADER = /^(?:diff --git |@@ -\d)/m;
const JSON_LOG = /^\{.{0,400}"(?:level|severity|lvl)": ?["\d].*\}\r?\n\{"/;
const SEARCH_HIT = /^(?:[^\s:]{1,300}[:-])?\d{1,7}[:-]|^[^\s:]{1,300}\.\w{1,8}:/;
const SEARCH_COMMAND = /(?:^|[;&] ?|xargs |git )(?:grep|rg|ag)\s/m;
const PRINTED_FILE = /^(?:cat|bat|nl) (?:-\w+ )?["']?([^\s"'|;&<>]+)["']?(?: 2>\S+)?$/;

export function kindOf(result: ToolResult): Kind {
  const sample = result.output.slice(0, SAMPLE_CHARS);
  const path = pathOf(result);
  if (path !== undefined) {
    if (GENERATED_MARK.test(sample.slice(0, 400))) return "generated";
    return KIND_BY_PATH.find(([pattern]) => pattern.test(path.slice(-300)))?.[1] ?? "code";
  }
  if (result.tool === "Grep") return "search";
  if (DIFF_HEADER.test(sample)) return "diff";
  if (result.isError || JSON_LOG.test(sample)) return "log";
  if (/^\s{0,8}(?:\{|\[)\s{0,40}["{]/.test(sample)) return "data";
  const lines = sample.split("\n");
  const isMostlyHits = lines.filter((line) => SEARCH_HIT.test(line)).length * 2 > lines.length;
  return isMostlyHits && SEARCH_COMMAND.test(commandOf(result)) ? "search" : "log";
}

/** The file that a result shows: Read's, or that of a plain `cat`. */
export function pathOf(result: Pick<ToolResult, "tool" | "input">): string | undefined {
  if (result.tool !== "Read") return PRINTED_FILE.exec(commandOf(result))?.[1];
  return typeof result.input.file_path === "string" ? result.input.file_path : undefined;
}

export function commandOf({ input }: Pick<ToolResult, "input">): string {
  return typeof input.command === "string" ? input.command.trim() : "";
}
