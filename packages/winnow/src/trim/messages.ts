/** A message in the shape of Anthropic's Messages API. Blocks of other types are ignored. */
export interface Message {
  role: string;
  content: string | readonly MessageBlock[];
}

export interface MessageBlock {
  type: string;
  text?: unknown;
  id?: unknown;
  name?: unknown;
  input?: unknown;
  tool_use_id?: unknown;
  content?: unknown;
  is_error?: unknown;
}

export interface Call {
  id: unknown;
  tool: string;
  input: Readonly<Record<string, unknown>>;
}

export function blocksOf({ content }: Message): readonly MessageBlock[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

export function callOf(block: MessageBlock): Call | undefined {
  if (block.type !== "tool_use") return undefined;
  return { id: block.id, tool: String(block.name), input: (block.input ?? {}) as Call["input"] };
}

/** What a block says: its text, its result, or the strings of its input. */
export function textOf(block: MessageBlock): string {
  const value = block.text ?? block.content;
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map(textOf).join("\n");
  return Object.values(block.input ?? {})
    .filter((field) => typeof field === "string")
    .join("\n");
}

/** Each call that succeeded with the text of its result, oldest first. */
export function* answeredCalls(messages: readonly Message[]): Generator<Call & { output: string }> {
  const calls = new Map<unknown, Call>();
  for (const message of messages) {
    for (const block of blocksOf(message)) {
      const made = callOf(block);
      if (made) calls.set(made.id, made);
      const call = block.type === "tool_result" && block.is_error !== true && calls.get(block.tool_use_id);
      if (call) yield { ...call, output: textOf(block) };
    }
  }
}
