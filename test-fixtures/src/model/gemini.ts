import type { ServerResponse } from "node:http";
import { sendJson } from "../loopback.js";
import { sendEvents } from "./events.js";
import { type Answer, type ModelRequest, partsOf } from "./script.js";

/** Sends an answer in Gemini's format. */
export function sendGemini(response: ServerResponse, request: ModelRequest, answer: Required<Answer>): void {
  const { said, calls } = partsOf(answer);
  const parts = [
    ...(said ? [{ text: said }] : []),
    ...calls.map(({ name, input }) => ({ functionCall: { name, args: input } })),
  ];
  const reply = {
    candidates: [{ content: { role: "model", parts }, finishReason: "STOP", index: 0 }],
    modelVersion: request.model,
    usageMetadata: {
      promptTokenCount: answer.inputTokens,
      cachedContentTokenCount: answer.cachedTokens,
      candidatesTokenCount: answer.outputTokens,
      totalTokenCount: answer.inputTokens + answer.outputTokens,
    },
  };
  if (request.path.includes(":stream")) sendEvents(response, answer.headers, [reply]);
  else sendJson(response, 200, reply, answer.headers);
}
