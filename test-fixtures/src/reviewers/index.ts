import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** The first rule that fits a brief decides the answer. With none, the reviewer passes every criterion. */
export interface ReviewRule {
  reviewer?: string;
  /** Text in the brief, which holds the diff. */
  when?: string;
  /** An important finding. */
  finding?: string;
  failCriterion?: number;
  testChanges?: "approved" | "rejected";
  /** Printed in place of a verdict. */
  raw?: string;
}

/** A reviewer's answer to a brief. It is also run as a program's text, so it uses nothing from outside itself. */
export function reviewAnswer(brief: string, rule: ReviewRule = {}): object {
  const count = Number(/judge each of the (\d+) acceptance criteria/.exec(brief)?.[1] ?? 0);
  const isAskedAboutTests = brief.includes("testChanges: approved or rejected");
  const objects = rule.finding !== undefined || rule.failCriterion !== undefined;
  return {
    verdict: objects ? "failure" : "success",
    summary: rule.finding ?? "The scripted reviewer read the change.",
    criteria: Array.from({ length: count }, (_, position) => ({
      index: position + 1,
      result: rule.failCriterion === position + 1 ? "fail" : "pass",
      evidence: "As scripted.",
    })),
    findings: rule.finding
      ? [{ severity: "important", file: /^\+\+\+ b\/(.*)$/m.exec(brief)?.[1] ?? "", line: 1, summary: rule.finding }]
      : [],
    testChanges: isAskedAboutTests ? (rule.testChanges ?? "approved") : "not-asked",
  };
}

/** Writes a reviewer program into `folder`, and gives its entry for the user's `lanes.yaml`, named "reviewer". */
export function scriptedReviewer(folder: string, rules: readonly ReviewRule[] = []): { capacity: object } {
  const path = join(folder, "reviewer.cjs");
  const program = `
    const brief = require("node:fs").readFileSync(0, "utf8");
    const rule = ${JSON.stringify(rules)}.find(
      ({ reviewer = "", when = "" }) => brief.includes("You are the " + reviewer) && brief.includes(when),
    );
    console.log(rule?.raw ?? JSON.stringify((${reviewAnswer.toString()})(brief, rule)));`;
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, program);
  return {
    capacity: { name: "reviewer", agent: "command", run: [process.execPath, path], cost: "free", context: 200_000 },
  };
}
