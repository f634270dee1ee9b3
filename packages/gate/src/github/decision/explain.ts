import type { Decision } from "./decide.js";

const MARKS = { success: "ok  ", pending: "wait", failure: "FAIL" } as const;
const MAX_EVIDENCE_LINES = 20;

/** Every rule, with what it looked at. */
export function explain({ state, reason, findings }: Decision): string {
  const rules = findings.flatMap((finding) => {
    const lines = finding.evidence.flatMap((item) => item.split("\n"));
    const hidden = lines.length - MAX_EVIDENCE_LINES;
    const shown = [
      ...lines.slice(0, MAX_EVIDENCE_LINES),
      ...(hidden > 0 ? [`and ${hidden} more lines: see --json`] : []),
    ];
    return [
      `${MARKS[finding.state]}  ${finding.rule}: ${finding.reason.replace(/\s+/g, " ")}`,
      ...shown.map((line) => `        ${line}`),
    ];
  });
  return [`lanes/gate: ${state}, ${reason.replace(/\s+/g, " ")}`, "", ...rules].join("\n");
}
