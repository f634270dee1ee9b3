import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { sendJson } from "../loopback.js";
import { sendEvents } from "./events.js";
import type { Answer, Block, ModelRequest } from "./script.js";

/** Sends an answer in the Anthropic Messages format, streamed if the request asks for that. */
export function sendAnthropic(response: ServerResponse, request: ModelRequest, answer: Required<Answer>): void {
  const stop_reason = answer.blocks.some(({ type }) => type === "tool_use") ? "tool_use" : "end_turn";
  const usage = {
    input_tokens: answer.inputTokens - answer.cachedTokens,
    cache_read_input_tokens: answer.cachedTokens,
    cache_creation_input_tokens: 0,
    output_tokens: answer.outputTokens,
  };
  const message = { id: `msg_${randomUUID()}`, type: "message", role: "assistant", model: request.model, usage };
  if (!request.body.stream)
    return sendJson(response, 200, { ...message, content: answer.blocks, stop_reason }, answer.headers);

  const blockEvents = answer.blocks.flatMap((block, index) => {
    const [content_block, ...deltas] = streamed(block);
    return [
      { type: "content_block_start", index, content_block },
      ...deltas.map((delta) => ({ type: "content_block_delta", index, delta })),
      { type: "content_block_stop", index },
    ];
  });
  sendEvents(response, answer.headers, [
    { type: "message_start", message: { ...message, content: [], usage: { ...usage, output_tokens: 1 } } },
    ...blockEvents,
    { type: "message_delta", delta: { stop_reason }, usage: { output_tokens: usage.output_tokens } },
    { type: "message_stop" },
  ]);
}

/** The empty block that opens a stream, then its deltas. */
function streamed(block: Block): object[] {
  switch (block.type) {
    case "text":
      return [
        { ...block, text: "" },
        { type: "text_delta", text: block.text },
      ];
    case "tool_use":
      return [
        { ...block, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(block.input) },
      ];
    case "thinking":
      return [
        { ...block, thinking: "", signature: "" },
        { type: "thinking_delta", thinking: block.thinking },
        { type: "signature_delta", signature: block.signature },
      ];
  }
}
