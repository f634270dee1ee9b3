// Made-up coding conversations in the shape of the Messages API. The same arguments always give the same text.

export interface SampleBlock {
  type: string;
  [field: string]: unknown;
}

export interface SampleMessage {
  role: "user" | "assistant";
  content: SampleBlock[];
}

export interface SampleCall {
  tool: string;
  input: object;
  output: string;
  isError?: boolean;
}

let calls = 0;

export function said(role: SampleMessage["role"], text: string): SampleMessage {
  return { role, content: [{ type: "text", text }] };
}

/** One response that makes these calls in parallel, and their results. */
export function called(...group: SampleCall[]): SampleMessage[] {
  const named = group.map((call) => ({ ...call, id: `toolu_${++calls}` }));
  return [
    { role: "assistant", content: named.map(({ id, tool, input }) => ({ type: "tool_use", id, name: tool, input })) },
    {
      role: "user",
      content: named.map(({ id, output, isError }) => ({
        type: "tool_result",
        tool_use_id: id,
        content: output,
        ...(isError && { is_error: true }),
      })),
    },
  ];
}

/** A module of `functions` small functions, whose names and lines no other module has. */
export function sourceOf(name: string, functions = 30): string {
  return Array.from({ length: functions }, (_, index) =>
    [
      `export function ${name}Step${index}(order: Order): number {`,
      `  const ${name}Total${index} = order.items.length * ${index + 2};`,
      `  if (${name}Total${index} > limit) throw new RangeError("${name} ${index} is over its limit");`,
      `  return ${name}Total${index} + order.shipping;`,
      "}",
    ].join("\n"),
  ).join("\n\n");
}

export function readOf(name: string, functions?: number): SampleCall {
  const lines = sourceOf(name, functions).split("\n");
  const output = lines.map((line, index) => `${index + 1}\t${line}`).join("\n");
  return { tool: "Read", input: { file_path: `/shop/src/${name}.ts` }, output };
}

export function logOf(name: string, lines = 60): string {
  return Array.from({ length: lines }, (_, index) => `ok ${index} - ${name} handles case ${index} of the order`).join(
    "\n",
  );
}

/** A prompt, two parallel reads, an edit, a test run and a reply: about 18,000 characters. */
export function turnOn(name: string): SampleMessage[] {
  const body = sourceOf(name, 2);
  const edit = { file_path: `/shop/src/${name}.ts`, old_string: body, new_string: body.replaceAll("limit", "ceiling") };
  return [
    said("user", `Rename the limit in the ${name} module.`),
    ...called(readOf(name), readOf(`${name}Helper`)),
    ...called({ tool: "Edit", input: edit, output: "The file has been updated." }),
    ...called({ tool: "Bash", input: { command: `npm test -- ${name}` }, output: logOf(name) }),
    said("assistant", `The ${name} module now says ceiling, and its tests pass.`),
  ];
}

export function conversationOf(turns: number, prefix = "part"): SampleMessage[] {
  return Array.from({ length: turns }, (_, turn) => turnOn(`${prefix}${turn}x`)).flat();
}

/** The conversation as Claude Code stores it: a request every 10 s, 4 characters a token, and a cache that always hits. */
export function transcriptOf(messages: readonly SampleMessage[], sessionId: string, model = "claude-opus-4-6"): string {
  let [cached, tokens] = [0, 20_000];
  const rows = messages.map(({ role, content }, index) => {
    const usage = { input_tokens: 0, cache_creation_input_tokens: tokens - cached, cache_read_input_tokens: cached };
    const message =
      role === "user" ? { role, content } : { id: `msg_${sessionId}_${index}`, model, role, content, usage };
    if (role === "assistant") cached = tokens;
    tokens += Math.round(JSON.stringify(content).length / 4);
    const timestamp = new Date(Date.UTC(2026, 0, 5) + index * 5000).toISOString();
    return JSON.stringify({ type: role, uuid: `${sessionId}-${index}`, sessionId, cwd: "/shop", timestamp, message });
  });
  return `${rows.join("\n")}\n`;
}
