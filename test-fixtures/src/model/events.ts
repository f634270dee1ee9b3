import type { ServerResponse } from "node:http";

/** Sends a whole stream of server-sent events. An event with a `type` is named after it. */
export function sendEvents(
  response: ServerResponse,
  headers: Record<string, string>,
  events: ReadonlyArray<object | string>,
): void {
  response.writeHead(200, { "content-type": "text/event-stream", ...headers });
  for (const event of events) {
    const name = typeof event === "object" && "type" in event ? `event: ${String(event.type)}\n` : "";
    response.write(`${name}data: ${typeof event === "string" ? event : JSON.stringify(event)}\n\n`);
  }
  response.end();
}
