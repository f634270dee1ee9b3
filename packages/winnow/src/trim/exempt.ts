import type { Message } from "@lane-stack/jev";
import { mayHoldNoise } from "../noise/find.js";
import { isRange, type ToolCall, type ToolResult, toolResults } from "../text/calls.js";
import { commandSteps, singleFile } from "../text/command.js";
import { escapeRegExp } from "../text/lines.js";
import type { TrimOptions } from "./options.js";

const TRIMMED_TOOLS = ["Read", "Bash", "Grep"];
/** `head` at the end of a pipe is left out: it caps an output, and does not choose a part of it. */
const RANGE_STEP = /^(?:sed -n |tail\b|awk .*\bNR\b)/;

/**
 * Whether a call can be trimmed at all, from its tool and input alone. A range that was asked for always stays.
 * Given the output too, it also rules out results that only Jev or `maxChars` would cut.
 */
export function isTrimmable(call: ToolCall & Partial<ToolResult>, options: TrimOptions = {}): boolean {
  if (!TRIMMED_TOOLS.includes(call.tool) || isRange(call) || isExempt(call, options)) return false;
  const { output, isError } = call;
  if (output !== undefined && !isError && !mayHoldNoise({ ...call, output }, options.strength ?? 1)) return false;
  return !commandSteps(call).some(
    ({ words, isPiped }) => RANGE_STEP.test(words.join(" ")) || (words[0] === "head" && !isPiped),
  );
}

/** Whether the user's options, or a comment in the command, forbid any cut. */
export function isExempt(call: ToolCall, { exemptPaths = [], exemptCommands = [] }: TrimOptions): boolean {
  const { command, file_path, path } = call.input;
  if (typeof command === "string" && /# ?no-trim\b/.test(command)) return true;
  const steps = commandSteps(call).map(({ words }) => words);
  const paths = [file_path, path, ...steps.flat()].filter((word) => typeof word === "string");
  const matchesPath = (glob: string): boolean => {
    const source = escapeRegExp(glob.replaceAll("\\", "/").replace(/^(?:\.|~|\*\*)\/|\/(?:\*\*)?$/g, ""))
      .replace(/(?:\\\*){2,}\/?/g, ".*")
      .replaceAll("\\*", "[^/]*");
    const pattern = new RegExp(`(?:^|[/:])${source}(?:/|$)`);
    return paths.some((word) => pattern.test(word.replaceAll("\\", "/")));
  };
  const matchesCommand = (start: string): boolean => {
    const source = escapeRegExp(start.replace(/\s+/g, " ").replace(/[ :]\*$/, "")).replace(/(?:\\\*)+/g, ".*");
    return steps.some((words) => new RegExp(`^(?:\\S*/)?${source}(?![\\w-])`).test(words.join(" ")));
  };
  return exemptPaths.some(matchesPath) || exemptCommands.some(matchesCommand);
}

/** Asking for a file a second time is how Claude says that it wants all of it. */
export function isReadAgain(call: ToolCall, messages: readonly Message[]): boolean {
  const path = singleFile(call)?.replace(/^\.\//, "");
  if (path === undefined) return false;
  const name = path.slice(path.lastIndexOf("/") + 1);
  for (const result of toolResults(messages)) {
    if (result.isError || isRange(result) || !String(result.input.file_path ?? result.input.command).includes(name))
      continue;
    // `cat` may have named it by a relative path.
    const earlier = singleFile(result)?.replace(/^\.\//, "");
    if (earlier && (`/${path}`.endsWith(`/${earlier}`) || earlier.endsWith(`/${path}`) || earlier === path))
      return true;
  }
  return false;
}
