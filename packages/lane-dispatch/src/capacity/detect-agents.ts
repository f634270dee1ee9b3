import { join } from "node:path";
import { findProgram, runProgram, userHome } from "@lane-stack/host";
import { AGENT_NAMES, type AgentName } from "../agents/adapter.js";
import { findGoogleProject } from "../agents/adapters/gemini.js";
import { ADAPTERS } from "../agents/adapters/registry.js";
import { type OwnSettings, readSettingsFile } from "../agents/own-settings.js";
import { queryPlanAt } from "../agents/plans.js";
import { canAskPlan, findLogin } from "../agents/saved-login.js";
import type { CapacityEntry, UserConfig } from "../config/config-schema.js";
import { laneEnvironment } from "../config/lane-environment.js";
import { ASSUMED_CONTEXT_TOKENS } from "./decide.js";

const VERSION_TIMEOUT_MS = 20_000;
/** The addresses that providers keep for their flat-rate plans. Others can bill by the token, so the user must say. */
const PLAN_ADDRESS =
  /^https:\/\/(?:coding(?:-intl)?\.dashscope\.aliyuncs\.com|api\.kimi\.(?:com|ai)\/coding|(?:api\.z\.ai|open\.bigmodel\.cn)\/api\/coding|ark\.[\w-]+\.(?:volces|bytepluses)\.com\/api\/coding|opencode\.ai\/zen\/go)(?:\/|$)/;

export interface DetectedAgent {
  agent: AgentName;
  path: string;
  version?: string;
  /** Its npm package, and the oldest version that is known to work. */
  release?: { npm: string; oldest: string };
  /** `unknown`: what it costs cannot be told. */
  login: "subscription" | "key" | "none" | "unknown";
  /** The address or cloud that the agent's own settings use in place of its maker. */
  provider?: string;
  /** Its plan does not tell how much is used, so nothing shows in advance that it would bill extra usage. */
  isUsageHidden?: boolean;
  /** Why its login may not serve, and what to do. */
  doubt?: { message: string; remedy: string };
  /** A variable that holds a key for the agent's maker. A Lane on the subscription never sees it. */
  keyEnv?: string;
  /** An entry for `lanes.yaml`, with the user's own model or else the agent's default. */
  suggested?: CapacityEntry;
  /** Only if a config was given: why it did not start as a Lane. */
  failure?: string;
}

type Account = Pick<DetectedAgent, "login" | "provider" | "isUsageHidden" | "doubt" | "suggested">;

/** The agents on the PATH, and how each is logged in. With a config, each is also started as a Lane. No model is called. */
export async function detectAgents(
  env: NodeJS.ProcessEnv,
  config?: Pick<UserConfig, "env" | "expose" | "sandbox">,
): Promise<DetectedAgent[]> {
  const installed = AGENT_NAMES.flatMap((agent) => {
    const path = agent === "command" ? undefined : findProgram(agent, env);
    return path ? [{ agent, path }] : [];
  });
  return Promise.all(
    installed.map(async ({ agent, path }) => {
      const { vendor, release } = ADAPTERS[agent];
      const keyEnv = vendor?.keyEnvs.find((name) => env[name]);
      const [version, failure] = await Promise.all([
        readVersion(path, env),
        config && import("./try-agent.js").then(({ tryAgent }) => tryAgent(agent, path, config, env)),
      ]);
      return { agent, path, version, release, keyEnv, failure, ...findAccount(agent, keyEnv, env) };
    }),
  );
}

/** The provider in the agent's own settings, unless that could cost money and a subscription is there as well. */
function findAccount(agent: AgentName, keyEnv: string | undefined, env: NodeJS.ProcessEnv): Account {
  const settings = ADAPTERS[agent].readSettings?.(env, userHome(env)) ?? {};
  const own = findProvider(agent, settings);
  // Another provider's model means nothing to the maker.
  const maker = findMakerAccount(agent, own ? {} : settings, keyEnv, env);
  return own && (own.login === "subscription" || maker.login !== "subscription") ? own : maker;
}

function findProvider(agent: AgentName, settings: OwnSettings): Account | undefined {
  const { cloud, endpoint } = settings;
  if (cloud) {
    const suggested = suggest(agent, settings, cloud.name, { cost: "metered", login: cloud.name });
    return { login: "key", provider: cloud.name, suggested };
  }
  const address = endpoint && URL.canParse(endpoint.baseUrl) ? new URL(endpoint.baseUrl) : undefined;
  if (!endpoint || !address) return undefined;
  const isPlan = PLAN_ADDRESS.test(endpoint.baseUrl);
  const isUsable = address.protocol.startsWith("http") && !address.username && !address.password && !address.search;
  const entry = {
    cost: isPlan ? "flat-rate" : "unknown",
    base_url: endpoint.baseUrl,
    ...(endpoint.key ? { login: "settings" as const } : endpoint.keyEnv && { key_env: endpoint.keyEnv }),
  } as const;
  return {
    login: isPlan ? "subscription" : "unknown",
    provider: address.host,
    isUsageHidden: isPlan && !queryPlanAt(endpoint.baseUrl, ""),
    suggested: isUsable ? suggest(agent, settings, isPlan ? "plan" : "provider", entry) : undefined,
  };
}

function findMakerAccount(
  agent: AgentName,
  settings: OwnSettings,
  keyEnv: string | undefined,
  env: NodeJS.ProcessEnv,
): Account {
  const { login } = ADAPTERS[agent];
  const saved = login && findLogin(login, settings.model ?? "", env);
  if (login && ((saved && saved.apiKey === undefined) || (login.tokenEnv && env[login.tokenEnv]))) {
    const suggested = suggest(agent, settings, "plan", { cost: "flat-rate" });
    if (agent !== "gemini")
      return { login: "subscription", isUsageHidden: !canAskPlan(login, settings.model ?? "", env), suggested };
    // A Lane's Gemini has its credits switched off.
    if (findGoogleProject(env)) return { login: "subscription", suggested };
    const message = "on a personal Google login, which Google is reported to serve no longer";
    const remedy = `For a Workspace or Code Assist licence, set GOOGLE_CLOUD_PROJECT. If gemini does answer you, add to your capacity: ${JSON.stringify(suggested)}`;
    return { login: "unknown", doubt: { message, remedy } };
  }
  // Kimi's usual model is served to its plan alone.
  if (keyEnv && agent !== "kimi")
    return { login: "key", suggested: suggest(agent, settings, "api", { cost: "metered", key_env: keyEnv }) };
  if (saved) return { login: "key", suggested: suggest(agent, settings, "api", { cost: "metered" }) };
  if (keyEnv || (agent === "claude" && hasConsoleKey(env))) return { login: "key" };
  return { login: agent === "agy" ? "unknown" : "none" };
}

/** Claude Code keeps a Console login's key apart from a subscription's tokens. */
function hasConsoleKey(env: NodeJS.ProcessEnv): boolean {
  return Boolean(readSettingsFile(join(env.CLAUDE_CONFIG_DIR || userHome(env), ".claude.json")).primaryApiKey);
}

function suggest(
  agent: AgentName,
  settings: OwnSettings,
  suffix: string,
  rest: Pick<CapacityEntry, "cost" | "login" | "base_url" | "key_env">,
): CapacityEntry | undefined {
  const { usualModel } = ADAPTERS[agent];
  const model = settings.model ?? usualModel?.model;
  const context = settings.context ?? (rest.base_url ? undefined : usualModel?.context) ?? ASSUMED_CONTEXT_TOKENS;
  return model ? { name: `${agent}-${suffix}`, agent, model, context, ...rest } : undefined;
}

async function readVersion(path: string, env: NodeJS.ProcessEnv): Promise<string | undefined> {
  const options = { env: laneEnvironment({ env: [] }, env), timeoutMs: VERSION_TIMEOUT_MS };
  const { ok, stdout } = await runProgram(path, ["--version"], options);
  return ok ? /\d{1,5}\.\d{1,5}\.\d{1,5}/.exec(stdout)?.[0] : undefined;
}
