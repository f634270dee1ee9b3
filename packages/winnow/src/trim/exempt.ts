import { commandOf, pathOf, type ToolResult } from "../text/kind.js";
import { answeredCalls, type Message } from "./messages.js";

const TRIMMED_TOOLS = ["Read", "Bash", "Grep"];
/** `head` at the end of a pipe is left out: it caps an output, and does not choose a part of it. */
const RANGE_COMMAND = /\bsed -n |\btail |(?:^|[;&] {0,4})head |\bawk .{0,20}\bNR\b/m;

/** Whether a call can be trimmed at all, from its tool and input alone. A range that was asked for always stays. */
export function isTrimmable(call: Pick<ToolResult, "tool" | "input">): boolean {
  if (!TRIMMED_TOOLS.includes(call.tool)) return false;
  return call.tool === "Bash" ? !RANGE_COMMAND.test(commandOf(call)) : !isRange(call);
}

/** Asking for a file a second time is how Claude says that it wants all of it. */
export function isReadAgain(result: ToolResult, messages: readonly Message[]): boolean {
  const path = pathOf(result);
  if (path === undefined) return false;
  for (const call of answeredCalls(messages)) {
    // `cat` may have named it by a relative path.
    const earlier = pathOf(call)?.replace(/^\.\//, "");
    if (earlier && (path.replace(/^\.\//, "") === earlier || path.endsWith(`/${earlier}`)) && !isRange(call))
      return true;
  }
  return false;
}

/** Whether a command or search gave the same output before, and all of it was shown. */
export function isRepeat(result: ToolResult, messages: readonly Message[]): boolean {
  if (pathOf(result) !== undefined) return false;
  const text = result.output.trimEnd();
  // Claude Code may have added a reminder to the earlier one.
  for (const { output } of answeredCalls(messages)) if (output.startsWith(text)) return true;
  return false;
}

export function isRange({ input }: Pick<ToolResult, "input">): boolean {
  return Boolean(input.offset) || Boolean(input.limit);
}
