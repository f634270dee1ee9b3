import type { ServerResponse } from "node:http";
import { type LoopbackServer, sendJson, serveLoopback } from "../loopback.js";
import { countTokens, type JevRequest, refusalOf, type SentQuestion } from "./rules.js";

const KEY = "made-up-typesafe-key";
const REQUESTS_PER_MINUTE = 1200;

/** The probability of yes, a level, or a label. */
type Scripted = number | string | { choice: string; confidence: number };

class RawReply {
  constructor(readonly send: (response: ServerResponse) => void) {}
}

/** Answers by question name; the others get 0.5 or their first label. A promise that never settles is a stall. */
export type JevReply = Record<string, Scripted> | RawReply | undefined;
export type JevScript = (request: JevRequest) => JevReply | Promise<JevReply>;

export interface FakeJev extends LoopbackServer {
  key: string;
  /** Points a client at this server. */
  env: { TYPESAFE_API_KEY: string; TYPESAFE_BASE_URL: string };
  /** Every request so far, refused ones included. */
  requests: JevRequest[];
}

/** A reply sent as it is, for errors and nonsense. A string goes as HTML. */
export function rawReply(status: number, body: unknown, headers: Record<string, string> = {}): RawReply {
  return new RawReply((response) => {
    if (typeof body === "string") response.writeHead(status, { "content-type": "text/html", ...headers }).end(body);
    else sendJson(response, status, body, headers);
  });
}

/** Jev on loopback. It refuses what the documented service refuses, and asks `script` about the rest. */
export async function startFakeJev(script: JevScript = () => undefined): Promise<FakeJev> {
  const requests: JevRequest[] = [];
  const arrivals: number[] = [];
  const server = await serveLoopback(async ({ url = "", method, headers }, raw, response) => {
    if (method !== "POST" || !url.endsWith("/v1/systemone")) return sendJson(response, 404, { detail: "Not Found" });
    const request = { ...(JSON.parse(raw) as JevRequest), raw };
    requests.push(request);
    if (headers.authorization !== `Bearer ${KEY}`) return sendJson(response, 401, { error: "Invalid API key" });
    arrivals.push(Date.now());
    if ((arrivals.at(-REQUESTS_PER_MINUTE - 1) ?? 0) > Date.now() - 60_000) {
      return sendJson(response, 429, { error: "Rate limit exceeded" }, { "retry-after": "60" });
    }
    const refusal = refusalOf(request);
    const reply = refusal ? rawReply(...refusal) : await script(request);
    if (reply instanceof RawReply) return reply.send(response);

    const answers = Object.entries(request.questions).map(([name, question]) => [
      name,
      answer(question, reply?.[name]),
    ]);
    const usage = { input_tokens: countTokens([request.state, request.questions]), output_tokens: answers.length };
    sendJson(response, 200, { model: "jev-1.13.0", answers: Object.fromEntries(answers), usage });
  });
  return { ...server, key: KEY, env: { TYPESAFE_API_KEY: KEY, TYPESAFE_BASE_URL: server.url }, requests };
}

function answer({ type, criteria }: SentQuestion, scripted: Scripted | undefined): object {
  if (type === "noul") return { type, noul: scripted ?? 0.5 };
  if (type === "score") return { type, score: scripted ?? 0.5, confidence: 0.9, legend: criteria };
  const labels = Object.keys(criteria as object);
  const { choice, confidence } =
    typeof scripted === "object" ? scripted : { choice: scripted ?? labels[0], confidence: 0.9 };
  const share = (label: string): number => (label === choice ? confidence : (1 - confidence) / (labels.length - 1));
  return { type, choice, confidence, probabilities: Object.fromEntries(labels.map((label) => [label, share(label)])) };
}
