import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Adapter, LineReading } from "../adapter.js";
import { readConventions } from "./conventions.js";
import { classifyFailure, type Failure } from "../failure.js";
import { asCount, type Fields, asFields, asList, parseFields, asText } from "../fields.js";
import { MOST_PERCENT, queryChatGptPlan } from "../plans.js";
import { fromEpoch } from "../refill-time.js";
import { inclusiveUsage } from "../usage.js";
import { firstText, readSettingsFile } from "../own-settings.js";
import { FAR_FUTURE, failed, flag, toml } from "./shared.js";

/** How long Codex keeps a token that does not say when it runs out. */
const REFRESH_AFTER_MS = 8 * 86_400_000;

export const codex: Adapter = {
  promptTokens: 9000,
  reportsUsage: "conversation",
  takesEndpoint: true,
  vendor: { baseUrl: "https://api.openai.com/v1", keyEnvs: ["CODEX_API_KEY", "OPENAI_API_KEY"] },
  usualModel: { model: "gpt-6.3-astra", context: 272_000 },
  release: { npm: "@openai/codex", oldest: "0.177.4" },
  readSettings(env, home) {
    const file = readSettingsFile(join(codexHome(env, home), "config.toml"));
    const settings = { ...file, ...asFields(asFields(file.profiles)[asText(file.profile)]) };
    const provider = asFields(asFields(file.model_providers)[asText(settings.model_provider)]);
    const baseUrl = provider.requires_openai_auth ? undefined : firstText(provider.base_url);
    const credential = { key: firstText(provider.experimental_bearer_token), keyEnv: firstText(provider.env_key) };
    return {
      model: firstText(settings.model),
      context: asCount(settings.model_context_window) || undefined,
      endpoint: baseUrl ? { baseUrl, ...credential } : undefined,
    };
  },
  login: {
    locate: (env, home) => ({ path: join(codexHome(env, home), "auth.json"), copy: "auth.json" }),
    rotation: { expiresAt: readExpiry, withheld: { refresh_token: "", last_refresh: FAR_FUTURE } },
    queryPlan({ tokens }) {
      const { access_token, account_id } = asFields(tokens);
      return queryChatGptPlan(asText(access_token), asText(account_id));
    },
    select(saved) {
      if (saved.tokens && saved.auth_mode !== "apikey") return { fields: ["auth_mode", "tokens", "last_refresh"] };
      return saved.OPENAI_API_KEY ? { fields: [], apiKey: asText(saved.OPENAI_API_KEY) } : undefined;
    },
  },

  launch({ model, cwd, stateDir, context, effort, resume, endpoint }) {
    const provider = endpoint
      ? { name: "lane", base_url: `${endpoint.url}/v1`, env_key: "LANE_RELAY_TOKEN" }
      : { name: "OpenAI", requires_openai_auth: true };
    const config = [
      toml("", {
        model_provider: "lane",
        model_context_window: context,
        model_reasoning_effort: effort,
        approval_policy: "never",
        forced_login_method: endpoint ? undefined : "chatgpt",
        web_search: "disabled",
      }),
      toml("analytics", { enabled: false }),
      toml("features", { multi_agent: false, fast_mode: false, image_generation: false, apps: false, plugins: false }),
      // Unlike a retried request, a retried stream is announced, so a long sleep on a 429 can be cut short.
      toml("model_providers.lane", {
        ...provider,
        wire_api: "responses",
        request_max_retries: 0,
        stream_max_retries: 3,
      }),
    ];
    const ownFile = existsSync(join(cwd, "AGENTS.override.md")) ? "AGENTS.override.md" : "AGENTS.md";
    return {
      // Codex's own sandbox makes .git read-only, and fails silently when its home is in the temporary directory.
      args: ["exec", "--json", "-m", model, "-s", "danger-full-access", ...flag("resume", resume), "-"],
      env: { CODEX_HOME: stateDir, ...(endpoint && { LANE_RELAY_TOKEN: endpoint.token }) },
      files: { "config.toml": config.join("\n"), "AGENTS.md": readConventions(cwd, { files: [ownFile] }) },
    };
  },

  // `error` events and items can be mere warnings, so only `turn.failed` fails the run.
  read(line) {
    switch (line.type) {
      case "thread.started":
        return [{ type: "session", id: asText(line.thread_id) }];
      case "item.started":
        return toolCall(asFields(line.item));
      case "item.completed": {
        const item = asFields(line.item);
        return item.type === "agent_message" ? [{ type: "text", text: asText(item.text) }] : [];
      }
      case "error":
        return [warning(asText(line.message))];
      case "turn.completed": {
        const { input_tokens, cached_input_tokens, output_tokens } = asFields(line.usage);
        const usage = inclusiveUsage(input_tokens, cached_input_tokens, output_tokens);
        return [{ type: "usage", usage, of: "all" }, { type: "result" }];
      }
      case "turn.failed":
        return [failed(asFields(line.error).message), { type: "result" }];
      default:
        return [];
    }
  },

  log: { folder: "sessions", read: planLimit },
};

function codexHome(env: NodeJS.ProcessEnv, home: string): string {
  return env.CODEX_HOME || join(home, ".codex");
}

function readExpiry({ tokens, last_refresh }: Fields): number | undefined {
  const { access_token, refresh_token } = asFields(tokens);
  if (!refresh_token) return undefined;
  const claims = parseFields(Buffer.from(asText(access_token).split(".")[1] ?? "", "base64url").toString());
  return asCount(claims?.exp) * 1000 || Date.parse(asText(last_refresh)) + REFRESH_AFTER_MS || Infinity;
}

function warning(text: string): LineReading {
  const failure = classifyFailure(text);
  const isRefused = failure.kind === "exhausted" || (failure.kind === "rate-limited" && !failure.refillsAt);
  // Its numbered retries end by themselves. Those that wait for the network do not.
  const isEndless = failure.kind === "outage" && !/\d\/\d/.test(text.slice(0, 24));
  return text.startsWith("Reconnecting") && (isRefused || isEndless)
    ? { type: "stop", failure }
    : { type: "notice", text };
}

function toolCall(item: Fields): LineReading[] {
  if (item.type === "command_execution") return [{ type: "tool", name: "shell", input: item }];
  return asList(item.changes).map((change) => ({ type: "tool", name: "edit", input: change }));
}

/** Past 100% Codex goes on with bought credits. Only its log says so, and by then its next call is under way. */
function planLimit(line: string): Failure | undefined {
  if (!line.includes('"rate_limits"')) return undefined;
  const { primary, secondary, credits } = asFields(asFields(parseFields(line)?.payload).rate_limits);
  const mostPercent = asFields(credits).has_credits ? MOST_PERCENT : 100;
  const full = asList([primary, secondary]).filter((window) => asCount(window.used_percent) >= mostPercent);
  const refillsAt = fromEpoch(Math.max(...full.map((window) => asCount(window.resets_at))));
  if (!refillsAt) return undefined;
  const state = mostPercent < 100 ? "near or reached, and further calls could spend your credits" : "reached";
  return { kind: "exhausted", message: `The plan's usage limit is ${state}.`, refillsAt, wholeLogin: true };
}
