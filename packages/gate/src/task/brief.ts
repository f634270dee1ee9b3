import { fitText, paragraphs } from "@lane-stack/host";
import type { Check, Task } from "./task.js";

/** All of a task's notes together. Its objective, criteria and paths are never cut. */
export const MAX_NOTES_CHARS = 24_000;

/** The criteria, scope and notes, as writers and reviewers both see them. */
export function describeContract(task: Task): string {
  const criteria = task.criteria.map((criterion, index) => `${index + 1}. ${criterion}`);
  const notes = task.notes.map(({ heading, items }) => listSection(heading, items));
  const share = notes.join("").length > MAX_NOTES_CHARS ? Math.floor(MAX_NOTES_CHARS / notes.length) : Infinity;
  return paragraphs([
    criteria.length > 0 && `## Acceptance criteria\n\n${criteria.join("\n")}`,
    listSection("Paths that may change", task.scope.owns),
    listSection("Paths that must not change", task.scope.never),
    ...notes.map((note) => fitText(note, share, "The card says more.")),
  ]);
}

export function describeCheck({ command, cwd }: Pick<Check, "command" | "cwd">): string {
  return cwd === "" ? `\`${command}\`` : `\`${command}\` in ${cwd}`;
}

export function listSection(heading: string, items: readonly string[]): string {
  return items.length === 0 ? "" : `## ${heading}\n\n${items.map((item) => `- ${item}`).join("\n")}`;
}

/** Quotes text between fences that nothing inside it can close. */
export function fenced(text: string): string {
  const longestRun = (text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length), 2);
  const fence = "`".repeat(longestRun + 1);
  return `${fence}\n${text.trimEnd()}\n${fence}`;
}
