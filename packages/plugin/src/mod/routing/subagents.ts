import { within } from "@lane-stack/jev";
import { claudeModel, type Effort, planEffort, planModel, routeWithJev } from "@lane-stack/router";
import type { AgentSpawnInput, EngineInterface, TurnStepInput } from "claude-code";
import { jevClient } from "../shared/jev.js";
import { pinsOf } from "./agent-pins.js";
import { announce } from "./announce.js";
import { doesEffortCostCache } from "./cache.js";
import { isEffortConfigured, readSetup } from "./setup.js";
import type { Planned, RoutingState, Subagent } from "./state.js";

/** How long to wait for something that the host is about to tell us. */
const PATIENCE_MS = 2000;

/** The route of a subagent that is about to start. Teammates and workflow agents do not show their task here. */
export async function routeSpawn(
  $: EngineInterface,
  state: RoutingState,
  spawn: AgentSpawnInput,
): Promise<Subagent | undefined> {
  if (spawn.fork || spawn.isTeammate || spawn.workflow || spawn.resume) return undefined;
  const setup = await readSetup($);
  if (setup.isOff) return undefined;

  const input = { prompt: spawn.prompt, subagent: { description: spawn.description } };
  const [route, pins, served] = await Promise.all([
    jevClient($).then((jev) => routeWithJev(input, jev)),
    pinsOf($, spawn),
    // A gateway may take Claude's model names and answer with another maker's model.
    setup.hasOwnEndpoint ? soon($, state.served) : spawn.parentModel,
  ]);
  const modelPlan = planModel(route, {
    parentModel: spawn.parentModel,
    agent: spawn.model || setup.hasSubagentModel ? "pinned" : pins.model,
    available: claudeModel(served ?? "") ? setup.available : [],
  });
  return { route, setup, modelPlan, isEffortPinned: pins.effort };
}

/** The effort for a subagent's turn. Only its first is routed: what it is told later is not its brief. */
export async function planSubagentTurn(
  $: EngineInterface,
  state: RoutingState,
  step: TurnStepInput & { agentId: string },
  given: Effort | undefined,
): Promise<Planned> {
  const { agentId, model } = step;
  if (!state.subagents.has(agentId)) await soon($, state.spawning);
  const subagent = state.subagents.get(agentId);
  state.subagents.delete(agentId);

  if (!subagent) {
    // A fork reads the main conversation's cache, and a woken agent its own.
    const last = state.plans.get(agentId) ?? (state.forks.has(agentId) ? state.plans.get("") : undefined);
    const isSame = last !== undefined && last.model === model && last.given === given;
    return { effort: isSame && doesEffortCostCache(state, await readSetup($), model) ? last.effort : given };
  }
  const { route, setup, modelPlan, isEffortPinned } = subagent;
  const isConfigured = isEffortPinned || state.chosenEffort !== undefined || isEffortConfigured(setup, model);
  const mayOverrule = state.mayOverrule && !isEffortPinned;
  // Claude Code ties a chosen effort to its model, so moving the subagent would otherwise drop it.
  const carried = modelPlan.model && !isEffortPinned ? state.chosenEffort : undefined;
  const plan = given && planEffort(route, { model, effort: carried ?? given, isConfigured, mayOverrule });
  return { effort: plan?.effort, logged: announce($, step, route, plan, modelPlan) };
}

function soon<Value>($: EngineInterface, coming: Promise<Value> | undefined): Promise<Value | undefined> {
  return within({ after: (ms, run) => $.clock.after(ms, run) }, PATIENCE_MS, Promise.resolve(coming));
}
