import { findStubs } from "../archive/stub.js";
import { pathOf } from "../text/kind.js";
import { withoutLineNumber } from "../text/lines.js";
import { isRange } from "../trim/exempt.js";
import { answeredCalls, blocksOf, type Message, textOf } from "../trim/messages.js";

/**
 * The files that a conversation shows only with stubs, and has not read whole or written since. The conversation is
 * the only state, so this holds after a resume or a compaction, and for each subagent apart.
 */
export function filesWithHiddenLines(messages: readonly Message[]): string[] {
  const files = new Set<string>();
  for (const call of answeredCalls(messages)) {
    if (call.tool === "Write") files.delete(String(call.input.file_path));
    const path = pathOf(call);
    if (path === undefined) continue;
    if (findStubs(call.output).length > 0) files.add(path);
    else if (!isRange(call)) files.delete(path);
  }
  return [...files];
}

/** The numbers of a file's lines that stand nowhere in the conversation. Blank lines and indents do not count. */
export function unseenLines(fileText: string, messages: readonly Message[]): number[] {
  const lines = fileText.split("\n").map((line) => line.trim());
  const unseen = new Set(lines);
  unseen.delete("");
  for (const block of messages.flatMap(blocksOf)) {
    for (const line of textOf(block).split("\n")) {
      unseen.delete(line.trim());
      unseen.delete(withoutLineNumber(line).trim());
    }
  }
  return lines.flatMap((line, index) => (unseen.has(line) ? [index + 1] : []));
}
