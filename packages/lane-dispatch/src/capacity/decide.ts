import { ADAPTERS } from "../agents/adapters/registry.js";
import { overBudget } from "./budget.js";
import {
  type Capacity,
  type Choice,
  isMetered,
  type Obstacle,
  type CapacityPlan,
  type PlanRequest,
  type RuledOut,
  soonestRefill,
} from "./capacity.js";
import type { Role } from "../config/config-schema.js";
import { countUnlimitedTokens, firstCallCost, isPriced } from "./cost.js";

/** The window of a model whose source states none. */
export const ASSUMED_CONTEXT_TOKENS = 128_000;
const MOST_ROOM_TOKENS = 32_000;

/** Capacity, with all that the machine knows about it. */
export interface InspectedOffer {
  capacity: Capacity;
  obstacle?: Obstacle;
  softCooldown?: Obstacle;
  isRelayed: boolean;
  isLoggedIn: boolean;
}

export interface PlanInputs {
  role: Role;
  /** Best first. A source that could not be read stands in for its models. */
  candidates: ReadonlyArray<InspectedOffer | RuledOut>;
  usedUsd: number;
}

/** Applies the spend rule and the windows to what is known. It reads and writes nothing. */
export function decidePlan(request: PlanRequest, inputs: PlanInputs): CapacityPlan {
  const assessed = inputs.candidates.map((each) => ("capacity" in each ? assess(each, request, inputs) : each));
  const choices = assessed.filter((each) => "capacity" in each);
  const ruledOut = assessed.filter((each) => "kind" in each);
  const rank = (choice: Choice): number => (choice.rest ? 2 : 0) + (choice.isAvoided ? 1 : 0);
  const maxUsd = inputs.role.may_spend.includes("metered") ? inputs.role.max_usd : undefined;
  return {
    role: request.role,
    choices: choices.toSorted((a, b) => rank(a) - rank(b)),
    ruledOut,
    refillsAt: soonestRefill(ruledOut),
    budget: maxUsd === undefined ? undefined : { maxUsd, usedUsd: inputs.usedUsd },
  };
}

/** What is kept free for replies and tool results. */
export function roomToWork(contextTokens: number): number {
  return Math.min(MOST_ROOM_TOKENS, Math.floor(contextTokens / 4));
}

/** What no wait would change is named first, so that a refill time is given only for capacity that could serve. */
function assess(candidate: InspectedOffer, request: PlanRequest, { role, usedUsd }: PlanInputs): Choice | RuledOut {
  const { capacity } = candidate;
  const inputTokens = request.inputTokens ?? 0;
  const isOneOff = isMetered(capacity) && request.maySpend === "metered";
  const maxUsd = isMetered(capacity) && !isOneOff ? (role.max_usd ?? 0) : undefined;
  const firstCallTokens = inputTokens + ADAPTERS[capacity.agent].promptTokens;
  const unlimitedTokens = countUnlimitedTokens(capacity.model, capacity.context ?? ASSUMED_CONTEXT_TOKENS);
  const obstacle =
    (isOneOff ? undefined : forbidden(candidate, request.role, role)) ??
    tooSmall(capacity, inputTokens) ??
    candidate.obstacle ??
    (maxUsd !== undefined && capacity.price
      ? overBudget(request.role, maxUsd, usedUsd, firstCallCost(firstCallTokens, capacity.price, unlimitedTokens))
      : undefined);
  if (obstacle) return { name: capacity.name, ...obstacle };
  return {
    role: request.role,
    capacity,
    notes: listNotes(candidate, isOneOff),
    maxUsd,
    rest: candidate.softCooldown,
    isAvoided: isAvoided(capacity, request.avoidModels ?? []) || undefined,
  };
}

function forbidden(candidate: InspectedOffer, roleName: string, role: Role): Obstacle | undefined {
  const { cost } = candidate.capacity;
  if (!role.may_spend.includes(cost === "unknown" ? "metered" : cost)) {
    const what = cost === "unknown" ? "its cost is unknown, which counts as metered," : `it is ${cost},`;
    const remedy = isMetered({ cost }) ? "; --may-spend metered allows it for one job" : "";
    return {
      kind: "not-allowed",
      reason: `${what} and the ${roleName} role may spend only ${role.may_spend.join(" and ") || "nothing"}${remedy}`,
    };
  }
  const gap = isMetered({ cost }) ? limitGap(candidate) : undefined;
  if (!gap) return undefined;
  const reason = `${gap.cause}, so max_usd cannot be held; ${gap.remedy}, or run one job with --may-spend metered`;
  return { kind: "unmeterable", reason };
}

/** Only the relay can hold a call back, and it needs a price. */
function limitGap({ capacity, isRelayed }: InspectedOffer): { cause: string; remedy: string } | undefined {
  if (!isPriced(capacity.price))
    return { cause: "its price is unknown", remedy: "give it price: { in: …, out: … } in USD per million tokens" };
  if (isRelayed) return undefined;
  const remedy = ADAPTERS[capacity.agent].vendor ? "name an API key with key_env" : "give it base_url and key_env";
  return { cause: `${capacity.agent} would call its provider directly`, remedy };
}

function meteringGap({ capacity, isRelayed }: InspectedOffer): string | undefined {
  if (!isPriced(capacity.price)) return "its price is unknown";
  if (!isRelayed && ADAPTERS[capacity.agent].reportsUsage === "never") return `${capacity.agent} reports no usage`;
  return undefined;
}

function tooSmall({ agent, context: stated }: Capacity, inputTokens: number): Obstacle | undefined {
  if (stated === undefined && agent === "command") return undefined;
  const context = stated ?? ASSUMED_CONTEXT_TOKENS;
  const { promptTokens } = ADAPTERS[agent];
  const room = roomToWork(context);
  const needed = inputTokens + promptTokens + room;
  if (needed <= context) return undefined;
  const parts = `${inputTokens} for the brief and files, ${promptTokens} for the agent's prompt, ${room} to work in`;
  const window = `${stated ? "its" : "its assumed"} context window holds ${context}`;
  return { kind: "too-small", reason: `the job needs about ${needed} tokens (${parts}) and ${window}` };
}

function listNotes(candidate: InspectedOffer, isOneOff: boolean): string[] {
  const { agent, context } = candidate.capacity;
  const gap = meteringGap(candidate);
  const keyEnv = isMetered(candidate.capacity) && ADAPTERS[agent].vendor?.keyEnvs[0];
  return [
    isOneOff && "Metered: --may-spend allows it for this job, with no limit.",
    isOneOff && gap && `Its cost cannot be metered: ${gap}.`,
    !context && agent !== "command" && `Its context window is unknown; ${ASSUMED_CONTEXT_TOKENS} tokens are assumed.`,
    !candidate.isLoggedIn && `No saved login was found for ${agent}${keyEnv ? `, and ${keyEnv} is not set` : ""}.`,
  ].filter((note) => typeof note === "string");
}

/** `sonnet` matches the `claude-sonnet-5-6` that served an earlier job. */
function isAvoided({ name, model }: Capacity, avoided: readonly string[]): boolean {
  return avoided.some((other) => other === name || other === model || other.startsWith(`claude-${model}-`));
}
