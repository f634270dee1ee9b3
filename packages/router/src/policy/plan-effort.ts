import type { Route } from "../route.js";
import { EFFORTS, type Effort } from "../task.js";
import { claudeModel } from "./models.js";

export interface EffortFacts {
  model: string;
  /** What would be sent without routing. */
  effort: Effort;
  /** The user's settings, environment or agent file name an effort. */
  isConfigured: boolean;
  /** The user lets routing change an effort that they chose. */
  mayOverrule: boolean;
  /** The effort with which a large conversation is cached, where another would have all of it read again. */
  cachedAt?: Effort;
}

export interface EffortPlan {
  effort: Effort;
  /** Why the route's effort was not taken. */
  heldBy?: "choice" | "cache";
}

/** The effort to send: the route's, unless the user's choice or the prompt cache stands in its way. */
export function planEffort(route: Pick<Route, "task" | "effort">, facts: EffortFacts): EffortPlan {
  const { effort: given, cachedAt } = facts;
  const isRisky = route.task === "risky";
  const isDemanding = isRisky || route.task === "hard";
  const routed = route.effort ?? given;
  // Some models start above high, and demanding work never gets less than the model's own default.
  const wanted = isDemanding && !isChosen(facts) ? higher(routed, given) : routed;

  if (isChosen(facts) && !facts.mayOverrule) {
    const effort = isRisky ? higher(wanted, given) : given;
    // After a raise for risk, coming back down would cost the cache a second time.
    if (cachedAt && higher(effort, cachedAt) !== effort) return { effort: cachedAt, heldBy: "cache" };
    return effort === wanted ? { effort } : { effort, heldBy: "choice" };
  }
  if (!cachedAt || cachedAt === wanted) return { effort: wanted };
  const isWorthTheCache = isRisky || (isDemanding && cachedAt === "low");
  const effort = isWorthTheCache ? higher(wanted, cachedAt) : cachedAt;
  return effort === wanted ? { effort } : { effort, heldBy: "cache" };
}

/** An effort counts as chosen when it is configured, or differs from the model's default. */
export function isChosen({
  model,
  effort,
  isConfigured,
}: Pick<EffortFacts, "model" | "effort" | "isConfigured">): boolean {
  return isConfigured || effort !== claudeModel(model)?.defaultEffort;
}

function higher(a: Effort, b: Effort): Effort {
  return EFFORTS.indexOf(a) >= EFFORTS.indexOf(b) ? a : b;
}
