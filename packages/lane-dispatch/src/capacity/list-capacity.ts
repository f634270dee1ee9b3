import { usedToday } from "./budget.js";
import { type Capacity, type CapacityOffer, passesWithTime, type RuledOut } from "./capacity.js";
import { entryOffer, inspectOffer, isUsedAs, sourceOffers } from "./catalogue.js";
import type { CapacitySource, UserConfig } from "../config/config-schema.js";
import { decidePlan } from "./decide.js";
import { findCooldown, readExhaustion } from "./exhaustion.js";

export interface CapacityStatus extends Pick<Capacity, "name" | "agent" | "model" | "cost" | "context"> {
  /** The roles whose `use` takes it in. */
  roles: string[];
  /** `exhausted` includes capacity whose roles have all reached their daily limit. */
  state: "ready" | "exhausted" | "unavailable";
  reason?: string;
  refillsAt?: string;
}

/** Each source's answer, by its name. */
type Listings = Map<string, Promise<CapacityOffer[] | RuledOut>>;

/**
 * All of the user's capacity, judged as a job of each of its roles would judge it. A source that cannot be read is one
 * row. A caller that passes the same `listings` again has no source asked again.
 */
export async function listCapacity(
  config: UserConfig,
  env: NodeJS.ProcessEnv,
  listings: Listings = new Map(),
): Promise<CapacityStatus[]> {
  const exhaustion = readExhaustion(env);
  const roles = Object.entries(config.roles).map(([name, role]) => ({
    name,
    role,
    usedUsd: role.may_spend.includes("metered") ? usedToday(name, env) : 0,
  }));

  const status = (offer: CapacityOffer, source?: CapacitySource): CapacityStatus => {
    const { name, agent, model, cost, context } = offer.capacity;
    const users = roles.filter((user) => user.role.use.some((item) => isUsedAs(item, user.name, offer, source)));
    const inspected = inspectOffer(offer, exhaustion, env);
    const { softCooldown, obstacle: own } = inspected;
    const refusals = users.flatMap(
      (user) => decidePlan({ role: user.name }, { ...user, candidates: [inspected] }).ruledOut,
    );
    const refusal = refusals.find(passesWithTime) ?? refusals[0];
    // A key that this shell lacks does not hide that the plan is used up for every shell.
    const cooldown = own && findCooldown(offer.capacity, { via: "none", obstacle: own }, exhaustion);
    const obstacle = cooldown ?? own ?? (refusals.length === users.length ? refusal : undefined) ?? softCooldown;
    const shown = obstacle ?? refusals.find(passesWithTime);
    return {
      name,
      agent,
      model,
      cost,
      context,
      roles: users.map((user) => user.name),
      state: obstacle ? (["exhausted", "budget"].includes(obstacle.kind) ? "exhausted" : "unavailable") : "ready",
      reason:
        softCooldown && obstacle === softCooldown
          ? `cooling down until its next reply, after: ${softCooldown.reason}`
          : shown?.reason,
      refillsAt: shown?.refillsAt,
    };
  };
  const unread = ({ name, agent }: CapacitySource, { reason }: RuledOut): CapacityStatus => {
    const users = roles.filter(({ role }) => role.use.some((item) => item.split("/")[0] === name));
    const names = users.map((user) => user.name);
    return { name, agent, model: "", cost: "unknown", roles: names, state: "unavailable", reason };
  };

  const fromSources = config.sources.map(async (source) => {
    const listing = listings.get(source.name) ?? sourceOffers(source, undefined, env);
    listings.set(source.name, listing);
    const offers = await listing;
    return Array.isArray(offers) ? offers.map((offer) => status(offer, source)) : unread(source, offers);
  });
  return [...config.capacity.map((entry) => status(entryOffer(entry))), ...(await Promise.all(fromSources)).flat()];
}
