import { limitLines, listSome } from "@lane-stack/host";
import type { Report } from "@lane-stack/host/cli";
import { dollars } from "../capacity/cost.js";
import type { StoredResult } from "../dispatch/stored-result.js";
import type { JobEvidence } from "../dispatch/types.js";
import { type JobSummary, totalTokens } from "../ledger/entry.js";
import { describeIgnored } from "../workspace/ignored-files.js";
import { timeSpan, tokenCount } from "./figures.js";

const LISTED_FILES = 20;
const OUTPUT_LINES = 30;
const ANSWER_CHARACTERS = 20_000;
const LETTERS = { added: "A", modified: "M", deleted: "D" } as const;

/** The Lane's own words come first, and the evidence last, where a reader looks. */
export function resultReport(result: StoredResult): Report {
  const said = result.status === "done" ? answerText(result) : result.message;
  const lines = [
    ...(said ? [said, ""] : []),
    summaryLine(result),
    ...(result.evidence ? evidenceLines(result.evidence) : []),
    ...(result.advice ? [result.advice] : []),
  ];
  return { ok: result.outcome === "done", data: result, text: lines.join("\n") };
}

export function summaryLine(job: JobSummary & { outcome: string }): string {
  const { id, outcome, capacity, model, tokens, costUsd, durationMs } = job;
  if (!capacity) return `Job ${id}: ${outcome}`;
  const total = totalTokens(tokens);
  const details = [
    model === capacity ? capacity : `${model} on ${capacity}`,
    ...(total > 0 ? [`${tokenCount(total)} tokens`] : []),
    costUsd === null ? "cost unknown" : dollars(costUsd),
    timeSpan(durationMs),
  ];
  return `Job ${id}: ${outcome} (${details.join(", ")})`;
}

function answerText({ text, answer }: { text: string; answer?: unknown }): string {
  if (answer !== undefined) return JSON.stringify(answer, null, 2);
  return text.length > ANSWER_CHARACTERS ? `[--json has what came before]\n${text.slice(-ANSWER_CHARACTERS)}` : text;
}

function evidenceLines({ branch, base, files, unfiltered, withheld, ignored, accept }: JobEvidence): string[] {
  const changes = files.map(({ status, path }) => `${LETTERS[status]} ${path.replaceAll("\n", "\\n")}`);
  const lines = limitLines(changes, LISTED_FILES).map((line) => `  ${line}`);
  if (branch) lines.push(`Branch ${branch}. See it with: git diff ${base.slice(0, 12)} ${branch}`);
  if (withheld) {
    lines.push(`The work is on no branch, since ${listSome(withheld.reasons, LISTED_FILES)}.`);
    lines.push(`See it with: git diff ${base.slice(0, 12)} ${withheld.ref}. Have it mended with: lane job resume`);
  } else if (unfiltered.length > 0) {
    const names = listSome(unfiltered, LISTED_FILES);
    lines.push(`Do not push this branch as it is: your git filter, such as git-crypt or LFS, did not run on ${names}.`);
  }
  if (ignored) lines.push(describeIgnored(ignored).replaceAll("\n", "\\n"));
  if (!accept) return lines;
  if (accept.ok) return [...lines, "Accept passed."];
  const how = accept.timedOut
    ? "timed out"
    : accept.cancelled
      ? "was cancelled"
      : `failed with exit code ${accept.exitCode}`;
  const output = accept.output.trimEnd();
  return [...lines, `Accept ${how}${output ? ":" : "."}`, ...(output ? output.split("\n").slice(-OUTPUT_LINES) : [])];
}
