import { isRecord, parseJson } from "../json.js";
import { clip } from "../text/cut.js";
import { redact } from "../text/redact.js";
import type { HttpReply } from "./transport.js";

export interface JevFailure {
  kind: "unauthorized" | "blocked" | "too-large" | "rejected" | "unavailable" | "timeout" | "bad-answer" | "paused";
  /** One line that names the cause, fit to show. */
  message: string;
}

const MAX_DETAIL_CHARS = 200;

/** What a reply other than 2xx means. Only `unavailable` is worth another try. */
export function describeFailure({ status, text }: HttpReply, secrets: readonly string[]): JevFailure {
  const body = parseJson(text);
  const detail = oneLine(findMessage(body), secrets);
  const said = `HTTP ${status}${detail && `: ${detail}`}`;
  if (status === 403 && body === undefined) {
    return {
      kind: "blocked",
      message: `A firewall in front of Jev blocked this text (${said}). The key is not at fault.`,
    };
  }
  if (status === 401 || status === 403) return { kind: "unauthorized", message: `Jev refused the key (${said}).` };
  if (status === 413 || text.includes("max_tokens_exceeded")) {
    return { kind: "too-large", message: `The request is over Jev's token limit (${said}).` };
  }
  if (status === 408 || status === 429 || status >= 500) {
    return { kind: "unavailable", message: `Jev is busy or down (${said}).` };
  }
  return { kind: "rejected", message: `Jev rejected the request (${said}). Check the base URL and the model.` };
}

/** A server's words may echo the key or hold control characters. */
export function oneLine(text: string, secrets: readonly string[]): string {
  return clip(redact(text, secrets), MAX_DETAIL_CHARS).replace(/\p{C}+/gu, " ");
}

/** Servers put their message in `error`, `message` or `detail`, plain, nested or as a list of `{ msg }`. */
function findMessage(body: unknown, depth = 0): string {
  if (typeof body === "string") return body;
  if (depth > 2) return "";
  if (Array.isArray(body)) return body.map((item) => findMessage(item, depth + 1)).join("; ");
  return isRecord(body) ? findMessage(body.error ?? body.message ?? body.detail ?? body.msg, depth + 1) : "";
}
