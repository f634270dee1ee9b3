import type { PromptOrigin } from "claude-code";

const HUMAN_ORIGINS = ["composer", "bridge", "sdk", "slack-ping"];

/** Whether a person wrote the prompt, and not a background task, a timer or another agent. */
export function isTyped(origin: PromptOrigin): boolean {
  return HUMAN_ORIGINS.includes(origin.kind);
}
