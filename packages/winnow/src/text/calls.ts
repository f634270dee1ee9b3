import { contentBlocks, type Message, type MessageBlock } from "@lane-stack/jev";

export interface ToolCall {
  tool: string;
  input: Readonly<Record<string, unknown>>;
}

export interface ToolResult extends ToolCall {
  output: string;
  isError?: boolean;
}

/** What a block says: its text, its result, or the strings of its input. */
export function blockText(block: MessageBlock): string {
  const value = block.text ?? block.content;
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(blockText).join("\n");
  return Object.values(block.input ?? {})
    .filter((field) => typeof field === "string")
    .join("\n");
}

/** Each call in a conversation that has its result, oldest first. */
export function toolResults(messages: readonly Message[]): ToolResult[] {
  const calls = new Map<unknown, MessageBlock>();
  const results: ToolResult[] = [];
  for (const message of messages) {
    for (const block of contentBlocks(message)) {
      if (block.type === "tool_use") calls.set(block.id, block);
      const call = block.type === "tool_result" && calls.get(block.tool_use_id);
      if (!call) continue;
      const input = (call.input ?? {}) as ToolCall["input"];
      results.push({ tool: String(call.name), input, output: blockText(block), isError: block.is_error });
    }
  }
  return results;
}

/** Whether a Read asked for a part of its file. */
export function isRange({ input }: ToolCall): boolean {
  return Boolean(input.offset) || Boolean(input.limit);
}
