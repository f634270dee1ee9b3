import * as z from "zod";
import type { Task } from "../task/task.js";
import { REVIEWERS } from "../policy/reviewers.js";

/** What a reviewer says. It has no say in what its verdict is bound to. */
export const answerSchema = z.object({
  verdict: z.enum(["success", "failure"]),
  summary: z.string(),
  criteria: z.array(
    z.object({
      index: z.int().min(1),
      result: z.enum(["pass", "fail", "not-applicable"]),
      evidence: z.string().min(1),
    }),
  ),
  findings: z.array(
    z.object({
      severity: z.enum(["critical", "important", "minor"]),
      file: z.string(),
      line: z.int().nullable(),
      summary: z.string(),
    }),
  ),
  testChanges: z.enum(["approved", "rejected", "not-asked"]),
});

export const reviewCostSchema = z.object({ tokens: z.number(), usd: z.number() });

export const verdictSchema = answerSchema.extend({
  version: z.literal(1),
  reviewer: z.enum(REVIEWERS),
  tree: z.string(),
  taskHash: z.string(),
  policyHash: z.string(),
  usage: reviewCostSchema.optional(),
});

export type ReviewerAnswer = z.output<typeof answerSchema>;
export type ReviewCost = z.output<typeof reviewCostSchema>;
export type Verdict = z.output<typeof verdictSchema>;

/** A verdict holds for one tree, one task text and one policy. */
export type Binding = Pick<Verdict, "tree" | "taskHash" | "policyHash">;

export function verdictCovers(verdict: Binding, { tree, taskHash, policyHash }: Binding): boolean {
  return verdict.tree === tree && verdict.taskHash === taskHash && verdict.policyHash === policyHash;
}

/** Why the verdict does not let the work pass. A stated success counts for nothing against its own details. */
export function verdictObjections(verdict: ReviewerAnswer, task: Pick<Task, "criteria">): string[] {
  const objections = [
    ...verdict.findings.filter(({ severity }) => severity !== "minor").map(describeFinding),
    ...verdict.criteria
      .filter(({ result }) => result === "fail")
      .map(
        ({ index, evidence }) =>
          `Criterion ${index} ("${task.criteria[index - 1] ?? "the objective"}") is not met: ${evidence}`,
      ),
    ...unjudgedCriteria(verdict, task).map((index) => `Criterion ${index} was not judged.`),
    ...(verdict.testChanges === "rejected" ? [`The change to existing tests is not approved: ${verdict.summary}`] : []),
  ];
  return objections.length === 0 && verdict.verdict === "failure"
    ? [verdict.summary || "The review failed."]
    : objections;
}

export function describeFinding(finding: {
  file: string;
  line: number | null;
  severity: string;
  summary: string;
}): string {
  const { file, line, severity, summary } = finding;
  return `${file}${line ? `:${line}` : ""} (${severity}): ${summary}`;
}

export function unjudgedCriteria(answer: ReviewerAnswer, task: Pick<Task, "criteria">): number[] {
  const judged = new Set(answer.criteria.map(({ index }) => index));
  return task.criteria.map((_, index) => index + 1).filter((index) => !judged.has(index));
}
