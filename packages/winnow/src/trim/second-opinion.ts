import { clipRedacted, estimateTokens, JEV_LIMITS, type JevClient, type Question, redact } from "@lane-stack/jev";
import type { Examined } from "../risk/features.js";

const MAX_PASSAGES = 100;
const MIN_PASSAGE_PARTS = 5;
const TASK_CHARS = 1500;
const STATE_TOKENS = JEV_LIMITS.stateTokens * 0.8;
const DEADLINE_MS = 3000;
/** Jev's answers run low, and between these two they say little. */
const NEEDED_FROM = 0.5;
const UNNEEDED_BELOW = 0.1;
const UNNEEDED_FACTOR = 0.3;

/** The risks, raised where Jev thinks a passage is needed and lowered where it is sure of the opposite. */
export async function withSecondOpinion(
  jev: JevClient,
  { survey, task }: Examined,
  risks: readonly number[],
): Promise<number[]> {
  const { parts, rows, result } = survey;
  const size = Math.max(MIN_PASSAGE_PARTS, Math.ceil(parts.length / MAX_PASSAGES));
  const count = Math.ceil(parts.length / size);
  // A secret can span passages, so the output is redacted whole. That keeps its lines where they are.
  const lines = redact(result.output).split("\n");
  const lineAt = (part: number): number => (rows[parts[part]?.start ?? rows.length]?.line ?? lines.length + 1) - 1;

  const passages: Record<string, string> = {};
  const questions: Record<string, Extract<Question, { type: "noul" }>> = {};
  for (let index = 0; index < count; index++) {
    const text = lines.slice(lineAt(index * size), lineAt((index + 1) * size)).join("\n");
    if (text.trim() === "") continue;
    const charsPerToken = text.length / estimateTokens(JSON.stringify(text));
    passages[`p${index}`] = clipRedacted(text, (charsPerToken * STATE_TOKENS) / count);
    const instructions = `Does the assistant need to read \`passages.p${index}\` to carry out \`request\` and \`intent\`?`;
    questions[`p${index}`] = { type: "noul", instructions };
  }
  if (Object.keys(questions).length === 0) return [...risks];

  const state = {
    request: clipRedacted(task.request, TASK_CHARS),
    intent: clipRedacted(task.intent, TASK_CHARS),
    passages,
  };
  const asked = await jev.ask({ state, questions, deadlineMs: DEADLINE_MS });
  if (!asked.ok) throw new Error(asked.failure.message);
  return risks.map((risk, part) => {
    const needed = asked.answers[`p${Math.floor(part / size)}`]?.noul;
    if (needed === undefined) return risk;
    if (needed >= NEEDED_FROM) return 1;
    return needed < UNNEEDED_BELOW ? risk * UNNEEDED_FACTOR : risk;
  });
}
