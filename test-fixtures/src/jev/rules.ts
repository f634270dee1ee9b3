export interface SentQuestion {
  type: string;
  instructions: unknown;
  criteria?: unknown;
}

export interface JevRequest {
  /** The body as it arrived, for plain searches. */
  raw: string;
  model: string;
  state: unknown;
  questions: Record<string, SentQuestion>;
}

const LIMITS = { stateTokens: 32_000, requestTokens: 64_000, questions: 128, labels: 255, levels: 10 };

/** The status and body with which the service refuses this request, if it does. */
export function refusalOf(request: JevRequest): [status: number, body: unknown] | undefined {
  if (/\/etc\/passwd|union select/i.test(request.raw)) {
    return [403, "<!DOCTYPE html><title>Attention Required! | Cloudflare</title>"];
  }
  const fault = schemaFault(request);
  if (fault) return [422, { detail: [{ loc: ["body"], msg: fault }] }];
  if (hasLoneSurrogate(request.raw)) return [400, { detail: "The body holds a lone surrogate." }];

  const state = countTokens(request.state);
  const questions = Object.values(request.questions).map(countTokens);
  const total = questions.reduce((sum, tokens) => sum + tokens, state);
  if (state + Math.max(...questions) > LIMITS.stateTokens || total > LIMITS.requestTokens) {
    return [400, { detail: { error_type: "max_tokens_exceeded", message: "Too many tokens." } }];
  }
  return undefined;
}

/** Counts as users report, and not as the client does: Han is a token each, hashes 2.5 characters, the rest 4. */
export function countTokens(value: unknown): number {
  const text = JSON.stringify(value);
  const han = text.match(/\p{Script=Han}/gu)?.length ?? 0;
  const dense = (text.match(/[\w+/-]{20,}/g) ?? []).filter((run) => /\d/.test(run)).join("").length;
  return Math.ceil(han + dense / 2.5 + (text.length - han - dense) / 4);
}

function schemaFault({ model, state, questions }: JevRequest): string | undefined {
  if (typeof model !== "string") return "model must be a string";
  if (state === null || !["string", "object"].includes(typeof state)) return "state must be a string, object or array";
  const all = Object.values(questions ?? {});
  if (all.length === 0 || all.length > LIMITS.questions) return `questions must hold 1 to ${LIMITS.questions} entries`;
  return all.every(isQuestion) ? undefined : "a question has the wrong type, instructions or criteria";
}

function isQuestion({ type, instructions, criteria }: SentQuestion): boolean {
  const count = Object.keys(criteria ?? {}).length;
  if (!instructions) return false;
  if (type === "choice") return !Array.isArray(criteria) && count >= 1 && count <= LIMITS.labels;
  if (type === "score") return Array.isArray(criteria) && count >= 2 && count <= LIMITS.levels;
  return type === "noul";
}

function hasLoneSurrogate(raw: string): boolean {
  let found = false;
  JSON.parse(raw, (name, value: unknown) => {
    found ||= [name, value].some((text) => typeof text === "string" && /\p{Surrogate}/u.test(text));
    return value;
  });
  return found;
}
