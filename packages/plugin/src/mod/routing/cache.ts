import { claudeModel } from "@lane-stack/router";
import type { EngineInterface } from "claude-code";
import type { Setup } from "./setup.js";
import type { RoutingState } from "./state.js";

/** Reading this much again costs cents. Claude Code's own prompt and tools make up about half of it. */
const SMALL_CONVERSATION_TOKENS = 30_000;
const LONGEST_CACHE_LIFE_MS = 60 * 60_000;

/** Whether a new effort on this model makes the provider read the whole conversation again. */
export function doesEffortCostCache(state: RoutingState, setup: Setup, model: string): boolean {
  return state.hasEffortCostCache || setup.hasEffortPerRequest || !claudeModel(model)?.hasEffortPerMessage;
}

/** Whether the main conversation has a large, warm cache that a new effort would lose. */
export async function isCacheAtStake(
  $: EngineInterface,
  state: RoutingState,
  setup: Setup,
  model: string,
): Promise<boolean> {
  const { context, promptCache } = await $.session.usage();
  state.hasEffortCostCache ||= promptCache?.lastMissCauses?.includes("effort_changed") === true;
  // An older host, or one that has just resumed, says nothing of its cache.
  const isWarm = promptCache?.isWarm ?? Date.now() - (state.lastRequestAt ?? Date.now()) < LONGEST_CACHE_LIFE_MS;
  return isWarm && (context.tokens ?? 0) > SMALL_CONVERSATION_TOKENS && doesEffortCostCache(state, setup, model);
}
