import { ADAPTERS } from "../agents/adapters/registry.js";
import type { UserConfig } from "./config-schema.js";

const PROVIDER_VARIABLE = /^(?:ANTHROPIC|CLAUDE_CODE_(?:OAUTH|USE)|OPENAI|OPENROUTER|CODEX|GEMINI|XAI|KIMI|MOONSHOT)_/;
/** Providers that no agent is made for, but that a project's own code may call. */
const OTHER_PROVIDERS =
  "AI_GATEWAY ANYSCALE AZURE_AI CEREBRAS CLAUDE COHERE DASHSCOPE DEEPINFRA DEEPSEEK FIREWORKS GOOGLE_AI GOOGLE_GENAI " +
  "GOOGLE_GENERATIVE_AI GROK GROQ LITELLM LLM MINIMAX MISTRAL OPEN_AI OPEN_ROUTER PERPLEXITY REPLICATE SAMBANOVA " +
  "TOGETHER TOGETHERAI TYPESAFE VOYAGE ZAI ZHIPUAI";

/** The variables that are known to hold a model's key: those of the user's capacity, and each maker's usual ones. */
export function listKeyVariables({ capacity, sources }: UserConfig): string[] {
  return [
    ...[...capacity, ...sources].flatMap(({ key_env }) => key_env ?? []),
    ...Object.values(ADAPTERS).flatMap(({ vendor }) => vendor?.keyEnvs ?? []),
  ];
}

/** Any setting of a model's provider, such as its key, its address or the model. */
export function isProviderVariable(name: string): boolean {
  return PROVIDER_VARIABLE.test(name);
}

/** As `isProviderVariable`, and also for the providers that only a project calls. */
export function namesAnyProvider(name: string): boolean {
  return isProviderVariable(name) || OTHER_PROVIDERS.split(" ").some((provider) => name.startsWith(`${provider}_`));
}
