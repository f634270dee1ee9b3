import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { sendJson } from "../loopback.js";
import { sendEvents } from "./events.js";
import { type Answer, type ModelRequest, partsOf } from "./script.js";

/** Sends an answer in OpenAI's Chat Completions format. */
export function sendChat(response: ServerResponse, request: ModelRequest, answer: Required<Answer>): void {
  const { said, calls } = partsOf(answer);
  const usage = {
    prompt_tokens: answer.inputTokens,
    completion_tokens: answer.outputTokens,
    total_tokens: answer.inputTokens + answer.outputTokens,
    prompt_tokens_details: { cached_tokens: answer.cachedTokens },
  };
  const toolCalls = calls.map(({ id, name, input }, index) => ({
    index,
    id,
    type: "function",
    function: { name, arguments: JSON.stringify(input) },
  }));
  const finish_reason = calls.length > 0 ? "tool_calls" : "stop";
  const head = { id: `chatcmpl-${randomUUID()}`, created: 1_700_000_000, model: request.model };
  const message = { role: "assistant", content: said || null };
  if (!request.body.stream) {
    const choice = {
      index: 0,
      message: { ...message, ...(calls.length > 0 && { tool_calls: toolCalls }) },
      finish_reason,
    };
    return sendJson(response, 200, { ...head, object: "chat.completion", choices: [choice], usage }, answer.headers);
  }

  // LiteLLM loses arguments that arrive in the same chunk as the tool's name.
  const deltas = toolCalls.flatMap((call) => [
    { tool_calls: [{ ...call, function: { name: call.function.name, arguments: "" } }] },
    { tool_calls: [{ index: call.index, function: { arguments: call.function.arguments } }] },
  ]);
  const chunks = [
    ...[message, ...deltas].map((delta) => ({ choices: [{ index: 0, delta, finish_reason: null }] })),
    { choices: [{ index: 0, delta: {}, finish_reason }] },
    { choices: [], usage },
  ];
  sendEvents(response, answer.headers, [
    ...chunks.map((chunk) => ({ ...head, object: "chat.completion.chunk", ...chunk })),
    "[DONE]",
  ]);
}

/** Sends an answer in OpenAI's Responses format. */
export function sendResponses(response: ServerResponse, request: ModelRequest, answer: Required<Answer>): void {
  const { said, calls } = partsOf(answer);
  const usage = {
    input_tokens: answer.inputTokens,
    input_tokens_details: { cached_tokens: answer.cachedTokens },
    output_tokens: answer.outputTokens,
    output_tokens_details: { reasoning_tokens: 0 },
    total_tokens: answer.inputTokens + answer.outputTokens,
  };
  const content = [{ type: "output_text", text: said, annotations: [] }];
  const output = [
    ...(said ? [{ type: "message", id: `msg_${randomUUID()}`, role: "assistant", status: "completed", content }] : []),
    ...calls.map(({ id, name, input }) => ({
      type: "function_call",
      id: `fc_${id}`,
      call_id: id,
      name,
      arguments: JSON.stringify(input),
      status: "completed",
    })),
  ];
  const head = { id: `resp_${randomUUID()}`, object: "response", created_at: 1_700_000_000, model: request.model };
  const completed = { ...head, status: "completed", output, usage };
  if (!request.body.stream) return sendJson(response, 200, completed, answer.headers);

  const itemEvents = output.flatMap((item, output_index) => {
    const [empty, delta] =
      "arguments" in item
        ? [{ arguments: "" }, { type: "response.function_call_arguments.delta", delta: item.arguments }]
        : [{ content: [] }, { type: "response.output_text.delta", content_index: 0, delta: said }];
    return [
      { type: "response.output_item.added", output_index, item: { ...item, ...empty } },
      { ...delta, output_index, item_id: item.id },
      { type: "response.output_item.done", output_index, item },
    ];
  });
  const events = [
    { type: "response.created", response: { ...head, status: "in_progress", output: [] } },
    ...itemEvents,
    { type: "response.completed", response: completed },
  ];
  sendEvents(
    response,
    answer.headers,
    events.map((event, sequence_number) => ({ ...event, sequence_number })),
  );
}
