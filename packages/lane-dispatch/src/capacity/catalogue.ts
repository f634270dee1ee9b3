import { clipRedacted } from "@lane-stack/jev";
import { classifyFailure, isPassing } from "../agents/failure.js";
import { findAccess, namedKey } from "./access.js";
import type { CapacityOffer, RuledOut } from "./capacity.js";
import type { CapacityEntry, Role, CapacitySource } from "../config/config-schema.js";
import type { InspectedOffer } from "./decide.js";
import { type Exhaustion, findCooldown, findSoftCooldown } from "./exhaustion.js";

const REASON_CHARS = 300;
const REREAD_MS = 10_000;

export function entryOffer(entry: CapacityEntry): CapacityOffer {
  const { name, agent, cost, context, price, effort, allowance } = entry;
  return {
    capacity: {
      name,
      agent,
      cost,
      context,
      price,
      effort,
      allowance,
      parallel: entry.parallel,
      // Claude Code would take this suffix as a window of a million tokens, whatever it is told.
      model: (entry.model ?? name).replace(/\[1m\]$/i, ""),
      maxOutput: entry.max_output,
      run: entry.run ?? [entry.bin ?? agent],
      baseUrl: entry.base_url,
      keyEnv: entry.key_env,
      login: entry.login,
      headers: entry.headers,
    },
  };
}

/** A source's models, best first, or why it cannot be read. */
export async function sourceOffers(
  source: CapacitySource,
  axis: Role["rank_by"],
  env: NodeJS.ProcessEnv,
): Promise<CapacityOffer[] | RuledOut> {
  const found = namedKey(source.key_env, env);
  if ("kind" in found) return { name: source.name, ...found };
  try {
    return source.type === "litellm"
      ? await (await import("./source-litellm.js")).readLiteLlm(source, found.key, env)
      : await (await import("./source-maintainer.js")).readMaintainer(source, axis ?? "coding", env);
  } catch (error) {
    const isMalformed = error instanceof SyntaxError || (error as Error).name === "ZodError";
    const cause = isMalformed ? "the answer is not a list of models" : (error as Error).message || String(error);
    const reason = `it cannot be read: ${clipRedacted(cause, REASON_CHARS)}`;
    const { code = "", status } = error as { code?: string; status?: number };
    if (!isPassing(classifyFailure(`${code} ${cause}`, { status })))
      return { name: source.name, kind: "unavailable", reason };
    return { name: source.name, kind: "outage", reason, retryAt: new Date(Date.now() + REREAD_MS).toISOString() };
  }
}

/** Adds what this machine knows: whether the agent and its credential are there, and whether it is on cooldown. */
export function inspectOffer(
  { capacity, obstacle }: CapacityOffer,
  exhaustion: Exhaustion,
  env: NodeJS.ProcessEnv,
): InspectedOffer {
  const access = findAccess(capacity, env);
  return {
    capacity,
    obstacle: access.via === "none" ? access.obstacle : (obstacle ?? findCooldown(capacity, access, exhaustion)),
    softCooldown: findSoftCooldown(capacity, exhaustion),
    isRelayed: access.via === "relay" || capacity.baseUrl !== undefined || capacity.keyEnv !== undefined,
    isLoggedIn: access.via !== "login" || access.isLoggedIn,
  };
}

/** Whether an item of a role's `use` takes in this offer: by its own name, or by its source's. */
export function isUsedAs(item: string, role: string, offer: CapacityOffer, source?: CapacitySource): boolean {
  return item === offer.capacity.name || (item === source?.name && (offer.roles?.includes(role) ?? true));
}
