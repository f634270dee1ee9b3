import type { PromptSubmitInput } from "claude-code";

const HUMAN_ORIGINS = ["composer", "bridge", "sdk", "slack-ping"];

/** Whether a person wrote the prompt, and not a background task, a timer, another agent or the program around them. */
export function isTyped({ origin, isMeta }: Pick<PromptSubmitInput, "origin" | "isMeta">): boolean {
  return !isMeta && HUMAN_ORIGINS.includes(origin.kind);
}
