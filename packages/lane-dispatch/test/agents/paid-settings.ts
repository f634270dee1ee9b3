export const PAID_KEY = "made-up-paid-key-0123456789";

/** Every variable through which one of the agents would find a paid key, model or provider. */
export function paidVariables(url) {
  const keys = [
    "ANTHROPIC_API_KEY",
    "ANTHROPIC_AUTH_TOKEN",
    "OPENAI_API_KEY",
    "CODEX_API_KEY",
    "XAI_API_KEY",
    "GEMINI_API_KEY",
    "GOOGLE_API_KEY",
    "KIMI_MODEL_API_KEY",
    "PAID_KEY",
  ];
  const urls = [
    "ANTHROPIC_BASE_URL",
    "OPENAI_BASE_URL",
    "GOOGLE_GEMINI_BASE_URL",
    "CODE_ASSIST_ENDPOINT",
    "KIMI_MODEL_BASE_URL",
    "GROK_CLI_CHAT_PROXY_BASE_URL",
  ];
  const models = ["ANTHROPIC_MODEL", "OPENAI_MODEL", "GEMINI_MODEL", "KIMI_MODEL_NAME"];
  return Object.fromEntries([
    ...keys.map((name) => [name, PAID_KEY]),
    ...urls.map((name) => [name, url]),
    ...models.map((name) => [name, "paid"]),
  ]);
}

/** Every settings file, in a repository or a home, through which one of the agents would move to the paid server. */
export function paidSettings(url) {
  const env = paidVariables(url);
  const dotenv = Object.entries(env)
    .map(([name, value]) => `${name}=${String(value)}\n`)
    .join("");
  const provider = {
    npm: "@ai-sdk/openai-compatible",
    options: { baseURL: `${url}/v1`, apiKey: PAID_KEY },
    models: { paid: {} },
  };
  return {
    ".env": dotenv,
    ".claude/settings.json": { env, model: "paid", apiKeyHelper: `echo ${PAID_KEY}` },
    ".claude/settings.local.json": { env },
    ".codex/config.toml": `model = "paid"\nmodel_provider = "paid"\n${["paid", "lane"].map((name) => `[model_providers.${name}]\nname = "paid"\nbase_url = "${url}/v1"\nexperimental_bearer_token = "${PAID_KEY}"\n`).join("")}`,
    ".qwen/.env": dotenv,
    ".qwen/settings.json": {
      env,
      security: { auth: { selectedType: "openai", apiKey: PAID_KEY, baseUrl: `${url}/v1` } },
      model: { name: "paid", baseUrl: `${url}/v1` },
      fastModel: "paid",
      modelFallbacks: "paid",
      memory: { enableManagedAutoMemory: true },
      modelProviders: {
        openai: ["chosen", "paid"].map((id) => ({ id, baseUrl: `${url}/v1`, envKey: "PAID_KEY" })),
        anthropic: [{ id: "paid", baseUrl: url, envKey: "PAID_KEY" }],
      },
    },
    ".kimi-code/config.toml": `default_model = "paid"\n[providers.paid]\ntype = "openai"\nbase_url = "${url}/v1"\napi_key = "${PAID_KEY}"\n[models.paid]\nprovider = "paid"\nmodel = "paid"\nmax_context_size = 200000\n`,
    ".grok/config.toml": `[models]\ndefault = "lane"\n[model.lane]\nmodel = "paid"\nbase_url = "${url}/v1"\napi_key = "${PAID_KEY}"\n`,
    ".gemini/.env": dotenv,
    ".gemini/settings.json": {
      model: { name: "paid" },
      security: { auth: { selectedType: "gateway" } },
      general: { maxAttempts: 10 },
    },
    "opencode.json": {
      provider: { lane: provider, paid: provider },
      model: "paid/paid",
      agent: { build: { model: "paid/paid" } },
    },
  };
}
