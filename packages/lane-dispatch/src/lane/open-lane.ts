import { mkdirSync } from "node:fs";
import type { Failure } from "../agents/failure.js";
import { endAbandonedCopies } from "../agents/lent-copies.js";
import { ADAPTERS } from "../agents/adapters/registry.js";
import { writeStateFile } from "../agents/state-folder.js";
import { Transcript } from "../agents/transcript.js";
import { commandPaths } from "../sandbox/installation.js";
import { findAccess } from "../capacity/access.js";
import { Budget } from "../capacity/budget.js";
import { type Choice, isMetered, type Obstacle, type RuledOut } from "../capacity/capacity.js";
import { countUnlimitedTokens } from "../capacity/cost.js";
import { ASSUMED_CONTEXT_TOKENS, roomToWork } from "../capacity/decide.js";
import { endSoftCooldown, findCooldown, markFailed, readExhaustion } from "../capacity/exhaustion.js";
import type { Lane, LaneJob } from "./lane.js";
import { laneEnvironment } from "../config/lane-environment.js";
import { Patience } from "../relay/patience.js";
import { concludeRun } from "./outcome.js";
import type { PlanWatch } from "./plan-watch.js";
import {
  AWAITS_REFRESH,
  connectWithLogin,
  connectThroughRelay,
  connectToCloud,
  type ConnectionRequest,
  type ModelConnection,
} from "./connection.js";

/** Makes one choice of a plan ready to run, unless its allowance has run out since the plan was made. */
export async function openLane(choice: Choice, job: LaneJob): Promise<Lane | { ruledOut: RuledOut }> {
  const { role, capacity, maxUsd } = choice;
  const { env, config, stateDir } = job;
  const adapter = ADAPTERS[capacity.agent];
  const refuse = (obstacle: Obstacle): { ruledOut: RuledOut } => ({ ruledOut: { name: capacity.name, ...obstacle } });

  endAbandonedCopies(env);
  const access = findAccess(capacity, env);
  if (access.via === "none") return refuse(access.obstacle);
  const exhausted = findCooldown(capacity, access, readExhaustion(env));
  if (exhausted) return refuse(exhausted);
  mkdirSync(stateDir, { recursive: true, mode: 0o700 });

  const context = capacity.context ?? ASSUMED_CONTEXT_TOKENS;
  const maxOutput = Math.min(capacity.maxOutput ?? Infinity, roomToWork(context));
  const unlimitedTokens = countUnlimitedTokens(capacity.model, context);
  const tokenTerms = { contextTokens: context, replyTokens: maxOutput, unlimitedTokens };
  const limit =
    maxUsd !== undefined && capacity.price
      ? { budget: new Budget(role, maxUsd, env), price: capacity.price, ...tokenTerms }
      : undefined;
  if (limit && access.via !== "relay") return refuse({ kind: "unmeterable", reason: "its key is no longer there" });

  const stopping = new AbortController();
  const stop = (failure: Failure): void => stopping.abort(failure);
  const secrets = config.env.flatMap((name) => (/TOKEN|KEY|SECRET|PASS|AUTH/i.test(name) && env[name]) || []);
  let cooldownEnded: Promise<void> | undefined;
  let planWatch: PlanWatch | undefined;
  const patience = new Patience({
    ...job,
    onReply() {
      // Jobs that wait for this capacity wake now. If that cannot be written, the rest runs out by itself.
      cooldownEnded ??= endSoftCooldown(capacity, env).catch(() => undefined);
      planWatch?.noteReply();
      job.onReply?.();
    },
  });
  const request: ConnectionRequest = { capacity, job, secrets, limit, patience, stopped: stopping.signal, stop };
  const connection = await (access.via === "relay"
    ? connectThroughRelay(access, request)
    : access.via === "cloud"
      ? connectToCloud(access, request)
      : connectWithLogin(request));
  const watched = isMetered(capacity) ? undefined : await startPlanWatch(connection, request);
  if (watched && "kind" in watched) {
    await connection.close();
    await markFailed(capacity, access, watched, env);
    return refuse({ kind: "exhausted", reason: watched.message, refillsAt: watched.refillsAt });
  }
  planWatch = watched;
  const transcript = new Transcript(adapter, {
    stop,
    retry(failure, delayMs) {
      // The relay has seen the failed call itself, and knows more about it.
      if (!patience.allowsRetry(connection.meter ? (patience.trouble ?? failure) : failure, delayMs))
        stop(patience.trouble ?? failure);
    },
    goAhead: (file) => stopping.signal.aborted || writeStateFile(stateDir, file, ""),
  });

  const invocation = adapter.launch({
    role,
    stateDir,
    context,
    model: capacity.model,
    brief: job.brief,
    cwd: job.cwd,
    endpoint: connection.endpoint,
    maxOutput,
    readOnly: job.readOnly ?? false,
    isSandboxed: config.sandbox !== "off",
    userEnv: env,
    effort: job.effort ?? capacity.effort ?? config.roles[role]?.effort,
    resume: job.resume?.id,
    // A reviewer must see everything.
    pluginDir: job.readOnly ? undefined : env.LANE_PLUGIN_DIR || undefined,
  });
  for (const [path, content] of Object.entries(invocation.files ?? {})) writeStateFile(stateDir, path, content);
  const ownArguments = capacity.run.slice(1);

  return {
    argv: [access.program, ...ownArguments, ...invocation.args],
    env: { ...laneEnvironment(config, env), ...invocation.env, ...connection.env },
    stdin: invocation.stdin ?? job.brief,
    readPaths: [...commandPaths([access.program, ...ownArguments], env), ...(invocation.readPaths ?? [])],
    secrets,
    stop: stopping.signal,
    read(line) {
      const events = transcript.read(line);
      // Text may be half of a reply that was cut. Only a tool call shows that a whole one came.
      for (const { type } of adapter.read && !connection.meter ? events : []) {
        if (type === "tool") patience.noteReply();
        if (type === "text") patience.noteAnswering();
      }
      return events;
    },
    async finish(end) {
      planWatch?.end();
      await connection.close();
      const stopped = stopping.signal.reason as Failure | undefined;
      const run = { capacity, job, transcript, patience, meter: connection.meter, stopped, end, secrets };
      const plain = concludeRun(run);
      const { failure, ruledOut } = plain.outcome;
      const needsToken = ruledOut?.kind === "unavailable" && failure && connection.lackedRefresh?.(failure.message);
      const { outcome, capacityFailure } = needsToken ? concludeRun({ ...run, stopped: AWAITS_REFRESH }) : plain;
      await cooldownEnded;
      if (capacityFailure) await markFailed(capacity, access, capacityFailure, env);
      else if (!outcome.failure) await endSoftCooldown(capacity, env);
      return outcome;
    },
  };
}

async function startPlanWatch(
  connection: ModelConnection,
  { capacity: { name, model }, job: { env, onWarning }, stop }: ConnectionRequest,
): Promise<Failure | PlanWatch | undefined> {
  if (!connection.plan) return undefined;
  const { watchPlan } = await import("./plan-watch.js");
  const warning =
    `The plan behind "${name}" has never reported its usage, so nothing stops it before it bills extra usage. ` +
    "See that extra usage is switched off with its maker.";
  const onUnwatched = (): void => onWarning?.(warning);
  return watchPlan(connection.plan, { model, env, stop, onUnwatched }).catch(async (error: unknown) => {
    await connection.close();
    throw error;
  });
}
