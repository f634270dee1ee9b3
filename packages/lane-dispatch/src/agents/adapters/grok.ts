import { join } from "node:path";
import type { Adapter, LineReading } from "../adapter.js";
import { readConventions } from "./conventions.js";
import { asCount, asFields, asText } from "../fields.js";
import { queryGrokPlan } from "../plans.js";
import { messagesUsage } from "../usage.js";
import { firstText, readSettingsFile } from "../own-settings.js";
import { FAR_FUTURE, failed, flag, resumeFlag, toml, words } from "./shared.js";

export const grok: Adapter = {
  promptTokens: 13_000,
  reportsUsage: "run",
  takesEndpoint: true,
  namesSessionLast: true,
  vendor: { baseUrl: "https://api.x.ai/v1", keyEnvs: ["XAI_API_KEY"] },
  usualModel: { model: "grok-4.6", context: 200_000 },
  release: { npm: "@xai-official/grok", oldest: "1.0.41" },
  readSettings(env, home) {
    const file = readSettingsFile(join(grokHome(env, home), "config.toml"));
    const alias = firstText(asFields(file.models).default);
    const entry = asFields(asFields(file.model)[alias ?? ""]);
    const baseUrl = firstText(entry.base_url);
    return {
      model: firstText(entry.model, alias),
      context: asCount(entry.context_window) || undefined,
      endpoint: baseUrl ? { baseUrl, key: firstText(entry.api_key), keyEnv: firstText(entry.env_key) } : undefined,
    };
  },
  login: {
    locate: (env, home) => ({ path: join(grokHome(env, home), "auth.json"), copy: "auth.json" }),
    rotation: {
      expiresAt(login) {
        const signIn = Object.values(login)
          .map(asFields)
          .find(({ refresh_token }) => refresh_token);
        return signIn && (Date.parse(asText(signIn.expires_at)) || Infinity);
      },
      withheld: { refresh_token: undefined, expires_at: FAR_FUTURE },
    },
    queryPlan(login) {
      // A company's own sign-in is not for xAI's servers.
      const [, signIn] = Object.entries(login).find(([issuer]) => /^https:\/\/\w+\.x\.ai(?:$|[/:])/.test(issuer)) ?? [];
      return signIn ? queryGrokPlan(asText(asFields(signIn).key)) : undefined;
    },
    select(saved) {
      // A sign-in is filed under the address of its issuer; a saved API key is not.
      const fields = Object.keys(saved).filter((scope) => scope.startsWith("https://"));
      const apiKey = asText(asFields(Object.values(saved)[0]).key);
      if (fields.length > 0) return { fields };
      return apiKey ? { fields, apiKey } : undefined;
    },
  },

  launch({ model, brief, cwd, stateDir, context, maxOutput, effort, resume, endpoint, isSandboxed }) {
    const alias = endpoint ? "lane" : model;
    const provider = endpoint && {
      model,
      base_url: `${endpoint.url}/v1`,
      env_key: "LANE_RELAY_TOKEN",
      supports_reasoning_effort: true,
      max_completion_tokens: maxOutput,
    };
    const config = [
      // Left alone, Grok makes side calls, one of them to its maker's own model.
      // It would also retry an outage for minutes, and print nothing.
      toml("models", { default: alias, session_summary: alias, max_retries: 2 }),
      toml("features", { turn_summary: false, title_refresh: false, image_gen: false, video_gen: false }),
      toml("toolset.bash", { auto_background_on_timeout: false }),
      toml(`model.${JSON.stringify(alias)}`, { ...provider, context_window: context }),
    ];
    // Trust loads a repository's instructions, but also its deny rules, which outrank --always-approve.
    const instructions = readConventions(cwd, { files: isSandboxed ? [] : ["AGENTS.md", "CLAUDE.md"] });
    return {
      args: [
        ...flag("--prompt-file", join(stateDir, "brief.txt")),
        ...flag("-m", alias),
        ...words("--output-format streaming-json"),
        ...words("--always-approve --no-plan --no-subagents --no-auto-update --disable-web-search"),
        ...(isSandboxed ? [] : ["--trust"]),
        ...flag("--reasoning-effort", effort),
        ...resumeFlag("--resume", resume),
      ],
      env: {
        GROK_HOME: stateDir,
        GROK_TURN_TRANSIENT_RETRY: "0",
        ...(endpoint && { LANE_RELAY_TOKEN: endpoint.token }),
      },
      files: {
        "config.toml": config.join("\n"),
        "brief.txt": brief,
        "AGENTS.md": instructions,
      },
      stdin: "",
    };
  },

  read(line) {
    switch (line.type) {
      case "text":
        return [{ type: "text", text: asText(line.data), continues: true }];
      case "tool_call":
        return [{ type: "tool", name: asText(line.toolName), input: line.rawInput }];
      case "usage":
        return [{ type: "usage", usage: messagesUsage(line.usage), of: "call" }];
      case "end":
        return [
          { type: "session", id: asText(line.sessionId) },
          ...Object.keys(asFields(line.modelUsage)).map((model): LineReading => ({ type: "model", model })),
          { type: "result" },
        ];
      case "error":
        return [failed(line.message), { type: "result" }];
      default:
        return [];
    }
  },
};

function grokHome(env: NodeJS.ProcessEnv, home: string): string {
  return env.GROK_HOME || join(home, ".grok");
}
