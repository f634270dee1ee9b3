import { join } from "node:path";
import { sha256 } from "@lane-stack/host";
import type { Login } from "../adapter.js";
import { asCount, asFields, asText } from "../fields.js";
import { firstText, type OwnSettings, readSettingsFile } from "../own-settings.js";
import { queryClaudePlan } from "../plans.js";
import { FAR_FUTURE } from "./shared.js";

export const ANTHROPIC_URL = "https://api.anthropic.com";
const LOGIN_FILE = ".credentials.json";
const CLOUDS = ["bedrock", "vertex", "foundry"] as const;

export const claudeLogin: Login = {
  locate(env, home) {
    const moved = env.CLAUDE_SECURESTORAGE_CONFIG_DIR ?? env.CLAUDE_CONFIG_DIR;
    return { path: join(moved || join(home, ".claude"), LOGIN_FILE), copy: LOGIN_FILE, keychain: keychainItem(moved) };
  },
  select: (saved) => (saved.claudeAiOauth ? { fields: ["claudeAiOauth"] } : undefined),
  queryPlan({ claudeAiOauth }) {
    const { accessToken, scopes } = asFields(claudeAiOauth);
    return Array.isArray(scopes) && scopes.includes("user:profile") ? queryClaudePlan(asText(accessToken)) : undefined;
  },
  tokenEnv: "CLAUDE_CODE_OAUTH_TOKEN",
  itemOfCopy: keychainItem,
  rotation: {
    expiresAt(login) {
      const { refreshToken, expiresAt } = asFields(login.claudeAiOauth);
      return refreshToken ? asCount(expiresAt) || Infinity : undefined;
    },
    withheld: { refreshToken: null, expiresAt: Date.parse(FAR_FUTURE) },
  },
};

/** The `env` of the user's settings outranks their environment, as it does for Claude Code. */
export function readClaudeSettings(env: NodeJS.ProcessEnv, home: string): OwnSettings {
  const settings = readSettingsFile(join(env.CLAUDE_CONFIG_DIR || join(home, ".claude"), "settings.json"));
  const variables = Object.fromEntries(
    Object.entries(asFields(settings.env)).map(([name, value]) => [name, String(value)]),
  );
  const all = { ...env, ...variables };
  // The first is no model, and the second is Opus only while planning.
  const chosen = firstText(all.ANTHROPIC_MODEL, settings.model)?.replace(/^(?:default|opusplan)$/, "sonnet");
  const cloud = CLOUDS.find((name) => /^(?:1|true|yes|on)$/i.test(all[`CLAUDE_CODE_USE_${name.toUpperCase()}`] ?? ""));
  if (cloud) return { model: chosen, cloud: { name: cloud, variables } };

  const key = firstText(variables.ANTHROPIC_AUTH_TOKEN, variables.ANTHROPIC_API_KEY);
  const keyEnv = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY"].find((name) => env[name]);
  if (!key && !(variables.ANTHROPIC_BASE_URL && keyEnv)) return { model: chosen };
  const alias = chosen?.replace(/\[1m\]$/i, "") ?? "sonnet";
  return {
    model: firstText(all[`ANTHROPIC_DEFAULT_${alias.toUpperCase()}_MODEL`], chosen),
    endpoint: { baseUrl: firstText(all.ANTHROPIC_BASE_URL) ?? ANTHROPIC_URL, ...(key ? { key } : { keyEnv }) },
  };
}

/** A home that was moved has an item of its own. */
function keychainItem(folder: string | undefined): string {
  return `Claude Code-credentials${folder ? `-${sha256(folder.normalize("NFC")).slice(0, 8)}` : ""}`;
}
