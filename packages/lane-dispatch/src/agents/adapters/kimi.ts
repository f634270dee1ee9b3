import { existsSync } from "node:fs";
import { join } from "node:path";
import { sha256, userHome } from "@lane-stack/host";
import type { Adapter, LineReading } from "../adapter.js";
import { readConventions } from "./conventions.js";
import { asCount, asFields, asList, parseFields, asText } from "../fields.js";
import { firstText, readSettingsFile } from "../own-settings.js";
import { queryPlanAt } from "../plans.js";
import { FAR_FUTURE, resumeFlag, toml, wholeTokenFile } from "./shared.js";

const ATTEMPTS = 3;
const PLAN_PROVIDER = "managed:kimi-code";
const MAINLAND = { oauthHost: "https://auth.kimi.com", baseUrl: "https://api.kimi.com/coding/v1" };
const GLOBAL = { oauthHost: "https://auth.kimi.ai", baseUrl: "https://api.kimi.ai/coding/v1" };
type Region = typeof MAINLAND;

/** Kimi prints no usage, and its failures go to stderr. */
export const kimi: Adapter = {
  promptTokens: 13_000,
  reportsUsage: "never",
  takesEndpoint: true,
  namesSessionLast: true,
  vendor: { baseUrl: "https://api.moonshot.ai/v1", keyEnvs: ["MOONSHOT_API_KEY"] },
  usualModel: { model: "kimi-for-coding", context: 200_000 },
  release: { npm: "@moonshot-ai/kimi-code", oldest: "2.11.1" },
  readSettings(env) {
    const file = readSettingsFile(join(kimiHome(env), "config.toml"));
    const entry = asFields(asFields(file.models)[asText(file.default_model)]);
    const provider = asFields(asFields(file.providers)[asText(entry.provider)]);
    const [baseUrl, key] = [firstText(provider.base_url), firstText(provider.api_key)];
    return {
      model: firstText(entry.model),
      context: asCount(entry.max_context_size) || undefined,
      endpoint: baseUrl && key ? { baseUrl, key } : undefined,
    };
  },
  login: {
    locate(env) {
      const copy = loginFile(findRegion(env));
      return { path: join(kimiHome(env), copy), copy };
    },
    rotation: {
      expiresAt: ({ refresh_token, expires_at }) =>
        refresh_token ? asCount(expires_at) * 1000 || Infinity : undefined,
      withheld: { refresh_token: "", expires_at: Date.parse(FAR_FUTURE) / 1000 },
    },
    select: wholeTokenFile,
    queryPlan: ({ access_token }, env) => queryPlanAt(findRegion(env).baseUrl, asText(access_token)),
  },

  launch({ model, cwd, stateDir, context, maxOutput, effort, resume, endpoint, userEnv }) {
    const region = findRegion(userEnv);
    const onPlan = [
      toml("", { default_model: "lane" }),
      toml('providers."managed:kimi-code"', { type: "kimi", base_url: region.baseUrl, api_key: "" }),
      toml('providers."managed:kimi-code".oauth', {
        storage: "file",
        key: `oauth/${loginName(region)}`,
        oauth_host: region === MAINLAND ? undefined : region.oauthHost,
      }),
      toml("models.lane", { provider: PLAN_PROVIDER, model, max_context_size: context }),
    ];
    return {
      args: ["-p", "--stdin", "--output-format", "stream-json", ...resumeFlag("-S", resume)],
      env: {
        KIMI_CODE_HOME: stateDir,
        KIMI_DISABLE_TELEMETRY: "1",
        KIMI_LOOP_MAX_ATTEMPTS_PER_STEP: String(ATTEMPTS),
        ...(effort && { KIMI_MODEL_THINKING_EFFORT: effort }),
        ...(endpoint && {
          KIMI_MODEL_NAME: model,
          KIMI_MODEL_PROVIDER_TYPE: "openai",
          KIMI_MODEL_BASE_URL: `${endpoint.url}/v1`,
          KIMI_MODEL_API_KEY: endpoint.token,
          KIMI_MODEL_MAX_CONTEXT_SIZE: String(context),
          KIMI_MODEL_MAX_OUTPUT_SIZE: String(maxOutput),
        }),
      },
      files: {
        "config.toml": endpoint ? "" : onPlan.join("\n"),
        "AGENTS.md": readConventions(cwd, { files: ["AGENTS.md"] }),
      },
    };
  },

  read(line) {
    if (line.type === "session.resume_hint")
      return [{ type: "session", id: asText(line.session_id) }, { type: "result" }];
    if (line.type === "turn.step.retrying") return [{ type: "notice", text: asText(line.error_message) }];
    if (line.role !== "assistant") return [];
    const calls = asList(line.tool_calls).map((call): LineReading => {
      const called = asFields(call.function);
      return { type: "tool", name: asText(called.name), input: parseFields(asText(called.arguments)) };
    });
    return [{ type: "text", text: asText(line.content) }, ...calls];
  },
};

function kimiHome(env: NodeJS.ProcessEnv): string {
  return env.KIMI_CODE_HOME || join(userHome(env), ".kimi-code");
}

/** The one that the user's settings name, or else the one that they have a login for. */
function findRegion(env: NodeJS.ProcessEnv): Region {
  const { providers } = readSettingsFile(join(kimiHome(env), "config.toml"));
  const named = asText(asFields(asFields(providers)[PLAN_PROVIDER]).base_url);
  const regions = [MAINLAND, GLOBAL];
  return (
    regions.find(({ baseUrl }) => named.startsWith(baseUrl)) ??
    regions.find((region) => existsSync(join(kimiHome(env), loginFile(region)))) ??
    MAINLAND
  );
}

function loginName(region: Region): string {
  return region === MAINLAND ? "kimi-code" : `kimi-code-env-${sha256(JSON.stringify(region)).slice(0, 16)}`;
}

function loginFile(region: Region): string {
  return `credentials/${loginName(region)}.json`;
}
