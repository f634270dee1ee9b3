import { type LoopbackServer, sendJson, serveLoopback } from "../loopback.js";
import { sendAnthropic } from "./anthropic.js";
import { type ModelRequest, type Script, text } from "./script.js";

export interface ModelServer extends LoopbackServer {
  /** Every model call so far, oldest first. */
  requests: ModelRequest[];
}

/** A scripted model on loopback. */
export async function startModelServer(script: Script = () => undefined): Promise<ModelServer> {
  const requests: ModelRequest[] = [];
  const server = await serveLoopback(async ({ url = "", headers }, raw, response) => {
    if (!url.split("?")[0]?.endsWith("/messages")) return sendJson(response, 404, {});
    const body = JSON.parse(raw) as ModelRequest["body"];
    const step = raw.split('"type":"tool_result"').length - 1;
    const request: ModelRequest = { headers, model: String(body.model), raw, body, step };
    requests.push(request);

    const reply = (await script(request)) ?? [text("Done.")];
    if ("status" in reply) return sendJson(response, reply.status, reply.body, reply.headers);
    const defaults = { inputTokens: Math.ceil(raw.length / 4), cachedTokens: 0, outputTokens: 50, headers: {} };
    sendAnthropic(response, request, { ...defaults, ...(Array.isArray(reply) ? { blocks: reply } : reply) });
  });
  return { ...server, requests };
}
