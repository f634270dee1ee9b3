import { join } from "node:path";
import type { Adapter, LineReading } from "../adapter.js";
import { readConventions } from "./conventions.js";
import { classifyFailure, type Failure, isPassing } from "../failure.js";
import { asCount, type Fields, asFields, asList, asText } from "../fields.js";
import { firstText, readSettingsFile } from "../own-settings.js";
import { type PlanQuery, queryChatGptPlan, queryCopilotPlan, queryGrokPlan, queryPlanAt } from "../plans.js";
import { FAR_FUTURE, flag, words } from "./shared.js";

/** Providers that sell a flat-rate plan through a key. */
const PLAN_PROVIDER = /cod(?:e|ing)-plan|token-plan|for-coding|^opencode-go$/;
/** The addresses of those that report their usage. */
const PLAN_URLS: Record<string, string> = {
  "opencode-go": "https://opencode.ai/inference/go",
  "kimi-for-coding": "https://api.kimi.com/coding",
  "kimi-code-plan-cn": "https://api.kimi.com/coding",
  "kimi-code-plan-global": "https://api.kimi.ai/coding",
};

/** On a saved login, `model` is `provider/model`, as OpenCode writes it. */
export const opencode: Adapter = {
  promptTokens: 7000,
  reportsUsage: "run",
  takesEndpoint: true,
  release: { npm: "opencode-ai", oldest: "1.19.5" },
  readSettings(env, home) {
    const folder = join(env.XDG_CONFIG_HOME || join(home, ".config"), "opencode");
    const models = ["opencode.jsonc", "opencode.json"].map((name) => readSettingsFile(join(folder, name)).model);
    const state = readSettingsFile(join(env.XDG_STATE_HOME || join(home, ".local/state"), "opencode/model.json"));
    const [recent] = asList(state.recent);
    return { model: firstText(...models, recent && `${asText(recent.providerID)}/${asText(recent.modelID)}`) };
  },
  login: {
    locate: (env, home) => ({
      path: join(env.XDG_DATA_HOME || join(home, ".local/share"), "opencode/auth.json"),
      copy: "opencode/auth.json",
    }),
    rotation: {
      // Copilot's login has no expiry, and its `refresh` is the token that it calls with.
      expiresAt: (login) => asCount(asFields(Object.values(login)[0]).expires) || undefined,
      withheld: { refresh: "", expires: Date.parse(FAR_FUTURE) },
      hasManyLogins: true,
    },
    queryPlan,
    select(saved, model) {
      const provider = model.split("/")[0] || (Object.keys(saved)[0] ?? "");
      if (!Object.hasOwn(saved, provider)) return undefined;
      const { type, key } = asFields(saved[provider]);
      return type === "oauth" || PLAN_PROVIDER.test(provider)
        ? { fields: [provider] }
        : { fields: [provider], apiKey: asText(key) };
    },
  },

  launch({ model, cwd, stateDir, context, maxOutput, effort, resume, endpoint }) {
    const [provider = "", ...path] = endpoint ? ["lane", model] : model.split("/");
    const id = path.join("/");
    const name = `${provider}/${id}`;
    const relayed = endpoint && {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${endpoint.url}/v1`, apiKey: endpoint.token },
    };
    const config = {
      provider: { [provider]: { ...relayed, models: { [id]: { limit: { context, output: maxOutput } } } } },
      enabled_providers: [provider],
      model: name,
      small_model: name,
      permission: { task: "deny" },
      // Without the project's settings, OpenCode reads none of its instructions either.
      instructions: [join(stateDir, "conventions.md")],
      snapshot: false,
      share: "disabled",
    };
    return {
      // A given title saves a side call.
      args: [
        ...words("run --format json --auto --pure --title Lane"),
        ...flag("-m", name),
        ...flag("--variant", effort),
        ...flag("-s", resume),
      ],
      env: {
        XDG_DATA_HOME: stateDir,
        XDG_CONFIG_HOME: join(stateDir, "config"),
        XDG_STATE_HOME: join(stateDir, "state"),
        OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
        OPENCODE_DISABLE_PROJECT_CONFIG: "1",
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        OPENCODE_DISABLE_AUTOUPDATE: "1",
      },
      files: { "conventions.md": readConventions(cwd) },
    };
  },

  read(line) {
    const part = asFields(line.part);
    switch (line.type) {
      case "step_start":
        return [{ type: "session", id: asText(line.sessionID) }];
      case "text":
        return [{ type: "text", text: asText(part.text) }];
      case "tool_use":
        return [{ type: "tool", name: asText(part.tool), input: asFields(part.state).input }];
      case "step_finish":
        return [stepUsage(asFields(part.tokens))];
      case "error":
        return [{ type: "failure", failure: apiFailure(asFields(line.error)) }, { type: "result" }];
      default:
        return [];
    }
  },

  // It retries a 429 or an outage for over a minute and prints nothing meanwhile.
  log: {
    folder: "opencode/log",
    read(line) {
      if (!line.includes("ERROR") || !line.includes("stream error")) return undefined;
      const failure = classifyFailure(line.split('error.error="')[1]?.replace(/"$/, "") ?? "");
      return failure.kind === "exhausted" || isPassing(failure) ? failure : undefined;
    },
  },
};

function queryPlan(login: Fields): PlanQuery | undefined {
  const [provider = "", saved] = Object.entries(login)[0] ?? [];
  const { type, key, access, refresh, accountId, enterpriseUrl } = asFields(saved);
  if (type !== "oauth") return queryPlanAt(PLAN_URLS[provider] ?? "", asText(key));
  if (provider === "openai") return queryChatGptPlan(asText(access), asText(accountId));
  if (provider === "xai") return queryGrokPlan(asText(access));
  return provider === "github-copilot" && !enterpriseUrl ? queryCopilotPlan(asText(refresh)) : undefined;
}

function stepUsage({ input, output, reasoning, cache }: Fields): LineReading {
  const { read, write } = asFields(cache);
  const usage = {
    input: asCount(input),
    cacheRead: asCount(read),
    cacheWrite: asCount(write),
    output: asCount(output) + asCount(reasoning),
  };
  return { type: "usage", usage, of: "call" };
}

function apiFailure(error: Fields): Failure {
  const { message, statusCode, responseHeaders } = asFields(error.data);
  return classifyFailure(asText(message ?? error.name), {
    status: asCount(statusCode),
    headers: asFields(responseHeaders),
  });
}
