import {
  countNoun,
  describeDuration,
  escapeMarkdown,
  limitLines,
  listSome,
  oneLine,
  paragraphs,
  shorten,
} from "@lane-stack/host";
import { terminalText } from "@lane-stack/host/cli";
import { describeIgnored } from "@lane-stack/lane-dispatch";
import type { CardReport, RunReport } from "./run-report.js";

const MAX_FILES = 20;
const MAX_FINDINGS = 20;
const MAX_LINE_CHARS = 600;
/** Of a writer's message the end is shown, where its doubts are. `--json` has all that was kept. */
const MESSAGE_CHARS = 1000;
/** GitHub takes 65,536 characters in a pull request's body, and the caller adds some. */
const MAX_MARKDOWN_CHARS = 55_000;
const APPROVERS: Record<string, string> = { user: "the user", card: "the card's rewrites_tests" };

/** A run's report for a terminal. */
export function describeReport(report: RunReport): string {
  const parts = listParts(report).flatMap(([heading, cards]) => [
    `${heading}:`,
    ...cards.map((card) =>
      [`  ${describeHead(card)}`, ...listDetails(card).map((line) => `    ${terminalLine(line)}`)].join("\n"),
    ),
  ]);
  const steps = [...report.needs, ...(report.next ? [`Next: ${report.next}`] : [])].join("\n");
  return paragraphs([`${report.line}. ${describeTotals(report)}`, ...parts, steps]);
}

/** A run's report for a pull request's body. No agent's text can format, mention anyone or close an issue. */
export function reportMarkdown(report: RunReport): string {
  const blocks = listParts(report).flatMap(([heading, cards]) => [
    `## ${heading}`,
    ...cards.map((card) => {
      // A folder on this machine is of no use to a pull request's readers.
      const ignored = card.ignored.map((files) => ({ ...files, folder: "" }));
      const details = listDetails({ ...card, ignored }).map((line) => `- ${escapeMarkdown(terminalLine(line))}`);
      return `### ${escapeMarkdown(describeHead(card))}\n\n${details.join("\n")}`;
    }),
  ]);
  let room = MAX_MARKDOWN_CHARS;
  const shown = blocks.filter((block) => (room -= block.length + 2) >= 0);
  const cut =
    shown.length < blocks.length ? [`Cut here. For the rest: lane report ${escapeMarkdown(report.slug)}`] : [];
  return [...shown, ...cut, describeTotals(report)].join("\n\n");
}

function listParts({ shipped, unshipped }: RunReport): Array<[heading: string, cards: CardReport[]]> {
  const isReady = ({ status }: CardReport): boolean => status === "accepted" || status === "merging";
  const parts = {
    Shipped: shipped,
    "Accepted, and not yet merged": unshipped.filter(isReady),
    "Not shipped": unshipped.filter((card) => !isReady(card)),
  };
  return Object.entries(parts).filter(([, cards]) => cards.length > 0);
}

function describeHead({ id, title }: CardReport): string {
  return `${id} ${title}`;
}

function listDetails(card: CardReport): string[] {
  const { status, reason, commit, files, rewrittenTests, report = "", warnings, reviewers, attempts } = card;
  const findings = card.findings.map(
    ({ reviewer, severity, file, line, summary }) =>
      `Open finding (${severity}, ${reviewer}) in ${file}${line ? `:${line}` : ""}: ${summary}`,
  );
  const paths = files.map(({ path, status: change }) => (change === "modified" ? path : `${path} (${change})`));
  const message = terminalLine(warnings.reduce((rest, warning) => rest.replace(warning, ""), report));
  const lines = [
    status !== "merged" && `Status: ${status}${reason ? `: ${reason}` : ""}`,
    commit && `Commit: ${commit.slice(0, 12)}`,
    card.earlierCommits.length > 0 &&
      `Merged before the card was edited: ${card.earlierCommits.map((earlier) => earlier.slice(0, 12)).join(", ")}`,
    rewrittenTests && describeRewrite(rewrittenTests),
    ...limitLines(
      warnings.map((warning) => `From the writer: ${warning}`),
      MAX_FINDINGS,
    ),
    ...limitLines(findings, MAX_FINDINGS),
  ].flatMap((line) => (line ? shorten(line, MAX_LINE_CHARS) : []));
  return [
    ...lines,
    ...card.ignored.map(describeIgnored),
    paths.length > 0 && `Files: ${listSome(paths, MAX_FILES)}`,
    message &&
      !card.question &&
      `The writer said: ${message.length > MESSAGE_CHARS ? "…" : ""}${message.slice(-MESSAGE_CHARS)}`,
    attempts > 0 &&
      `${countNoun(attempts, "attempt")}, ${reviewers.length > 0 ? `reviewed by ${reviewers.join(" and ")}` : "not reviewed"}. ${describeTotals(card)}`,
  ].flatMap((line) => line || []);
}

function describeRewrite({ paths, approvedBy, why }: NonNullable<CardReport["rewrittenTests"]>): string {
  const approval = approvedBy ? `approved by ${APPROVERS[approvedBy] ?? `the ${approvedBy}`}` : "not approved";
  return `Rewritten tests, ${approval}: ${listSome(paths, MAX_FILES)}${why ? `. ${why}` : ""}`;
}

function describeTotals({ durationMs, tokens, costUsd }: CardReport | RunReport): string {
  return `Took ${describeDuration(durationMs)}, ${tokens.toLocaleString("en")} tokens and $${costUsd.toFixed(2)}.`;
}

function terminalLine(text: string): string {
  return oneLine(terminalText(text));
}
