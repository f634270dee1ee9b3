import { planEffort, route as routePrompt } from "@lane-stack/router";

const DEFAULTS = { model: "claude-opus-5-6", effort: "medium", isConfigured: false, mayOverrule: false };

/** A human turn as the mod routes it: with no key, on a current model, at its default effort. */
export function route({ prompt, messages }) {
  return planEffort(routePrompt({ prompt, messages }), DEFAULTS).effort;
}
