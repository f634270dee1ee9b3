import { isRecord, parseJson } from "../json.js";
import { redactJson } from "../text/redact.js";
import { type Breaker, createBreaker } from "./breaker.js";
import { type Clock, systemClock, within } from "./clock.js";
import type { JevFailure } from "./failures.js";
import { type Batch, JEV_LIMITS, planBatches } from "./limits.js";
import { type Endpoint, post } from "./post.js";
import { type Answers, isAnswerTo, type Question, type Questions } from "./questions.js";
import type { Transport } from "./transport.js";

const TYPESAFE_URL = "https://api.typesafe.ai";
/** Aliases move. Gateways spell versions in their own ways, so only TypeSafe itself gets the pinned one. */
const PINNED_MODEL = "jev-1.13.0";
const DEFAULT_DEADLINE_MS = 10_000;

export interface JevOptions {
  apiKey: string;
  transport: Transport;
  /** A root, to which `/v1/systemone` is added. */
  baseUrl?: string;
  model?: string;
  /** Literal values to redact, besides the key and whatever looks like a secret. */
  secrets?: readonly string[];
  /** Lets several clients share one memory of failures. */
  breaker?: Breaker;
  clock?: Clock;
}

export interface JevRequest<Q extends Questions> {
  state: string | object;
  questions: Q;
  /** For the whole call, retries included. */
  deadlineMs?: number;
}

export type JevResult<Q extends Questions> =
  { ok: true; answers: Answers<Q>; inputTokens: number } | { ok: false; failure: JevFailure };

export interface JevClient {
  /** Gives a checked answer to every question, or one failure. Nothing that the service does makes it reject. */
  ask<const Q extends Questions>(request: JevRequest<Q>): Promise<JevResult<Q>>;
}

export function createJevClient(options: JevOptions): JevClient {
  const { apiKey, transport, clock = systemClock, breaker = createBreaker(clock.now) } = options;
  const root = normalizeBaseUrl(options.baseUrl ?? TYPESAFE_URL);
  if (!apiKey) throw new TypeError("Jev needs an apiKey. For a local server that takes none, pass any word.");
  const model = options.model ?? (root === TYPESAFE_URL ? PINNED_MODEL : "jev-latest");
  const secrets = [apiKey, ...(options.secrets ?? [])];
  const endpoint: Endpoint = { url: `${root}/v1/systemone`, apiKey, transport, clock, secrets };

  return {
    async ask<const Q extends Questions>(request: JevRequest<Q>): Promise<JevResult<Q>> {
      const pause = breaker.pause();
      if (pause) return { ok: false, failure: pause };
      const { deadlineMs = DEFAULT_DEADLINE_MS } = request;
      const deadline = clock.now() + deadlineMs;
      const remainingMs = (): number => deadline - clock.now();

      const state = redactJson(request.state, secrets);
      const questions: Batch = Object.entries(request.questions);
      const batches = planBatches(
        state,
        questions.map(([name, question]) => [name, redactQuestion(question, secrets)]),
      );
      if (!batches) return fail("too-large", `The state and a question are over ${JEV_LIMITS.stateTokens} tokens.`);

      const asking = batches.map((batch) => askBatch(endpoint, { model, state }, batch, remainingMs));
      const results = await within(clock, remainingMs(), Promise.all(asking));
      const result = results ? merge(results) : fail("timeout", `Jev gave no answer within ${deadlineMs} ms.`);
      breaker.record(result.ok ? undefined : result.failure);
      return result as JevResult<Q>;
    },
  };
}

type Result = JevResult<Questions>;

async function askBatch(endpoint: Endpoint, head: object, batch: Batch, remainingMs: () => number): Promise<Result> {
  const reply = await post(endpoint, wellFormedJson({ ...head, questions: Object.fromEntries(batch) }), remainingMs);
  if ("kind" in reply) return { ok: false, failure: reply };
  const body = parseJson(reply.text);
  const { answers, usage } = isRecord(body) ? body : {};
  if (!isRecord(answers)) return fail("bad-answer", "Jev's reply holds no answers. Check the base URL.");
  const [wrong] = batch.find(([name, question]) => !isAnswerTo(question, answers[name])) ?? [];
  if (wrong !== undefined) return fail("bad-answer", `Jev's answer to "${wrong}" is missing or out of range.`);
  const asked = Object.fromEntries(batch.map(([name]) => [name, answers[name]])) as Answers<Questions>;
  const inputTokens = isRecord(usage) && typeof usage.input_tokens === "number" ? usage.input_tokens : 0;
  return { ok: true, answers: asked, inputTokens };
}

function merge(results: Result[]): Result {
  const merged = { ok: true as const, answers: {}, inputTokens: 0 };
  for (const result of results) {
    if (!result.ok) return result;
    Object.assign(merged.answers, result.answers);
    merged.inputTokens += result.inputTokens;
  }
  return merged;
}

/** A label such as `secret` names a choice, so descriptions are redacted as text and not by their names. */
function redactQuestion(question: Question, secrets: readonly string[]): Question {
  if (question.type !== "choice") return redactJson(question, secrets) as Question;
  const texts = redactJson([question.instructions, Object.entries(question.criteria)], secrets);
  const [instructions, criteria] = texts as [string, Array<[string, string | null]>];
  return { type: "choice", instructions, criteria: Object.fromEntries(criteria) };
}

/** Jev answers 400 to a lone surrogate, the only kind that `JSON.stringify` writes as an escape. */
function wellFormedJson(value: object): string {
  return JSON.stringify(value).replace(/\\\\|\\ud[89a-f]../g, (escape) => (escape.length === 2 ? escape : "\ufffd"));
}

function normalizeBaseUrl(baseUrl: string): string {
  if (!/^https?:\/\/[^\s/]/i.test(baseUrl)) throw new TypeError("Jev's base URL must start with https:// or http://.");
  return baseUrl.replace(/\/$/, "").replace(/\/v1(?:\/systemone)?$/, "");
}

function fail(kind: JevFailure["kind"], message: string): { ok: false; failure: JevFailure } {
  return { ok: false, failure: { kind, message } };
}
