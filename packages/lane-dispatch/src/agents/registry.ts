import type { Adapter, AgentName } from "./adapter.js";
import { agy } from "./adapters/agy.js";
import { claude } from "./adapters/claude.js";
import { codex } from "./adapters/codex.js";
import { command } from "./adapters/command.js";
import { gemini } from "./adapters/gemini.js";
import { grok } from "./adapters/grok.js";
import { kimi } from "./adapters/kimi.js";
import { opencode } from "./adapters/opencode.js";
import { qwen } from "./adapters/qwen.js";

export const ADAPTERS: Readonly<Record<AgentName, Adapter>> = {
  claude,
  codex,
  qwen,
  kimi,
  grok,
  gemini,
  opencode,
  agy,
  command,
};
