import { describeFailure, type Verdict } from "@lane-stack/gate";
import { InputError } from "@lane-stack/host";
import type { CommandContext, Report } from "@lane-stack/host/cli";
import { ISSUES_RUN } from "@lane-stack/host/layout";
import { describeEvent, readEvents } from "../core/state/events.js";
import { readJournal } from "../core/state/journal.js";
import { findCard } from "../local/controller/steer-run.js";
import { findRun } from "../core/state/find-run.js";
import { type AttemptDetail, readAttempt } from "../core/view/read-attempt.js";
import { readRun } from "../core/view/read-run.js";
import { isEcho } from "./run-options.js";

const LOG_LINES = 200;

export async function run({
  args: [slug, id],
  options,
  cwd,
}: CommandContext<{ attempt?: string; diff?: boolean }>): Promise<Report> {
  const place = findRun(cwd, slug);
  if (id === undefined) {
    const events = readEvents(place);
    const lines = events
      .filter((event) => place.slug === ISSUES_RUN || !isEcho(event))
      .map((event) => `${event.at}  ${describeEvent(event)}`);
    const whyNone = (): string => (readJournal(place) ? "has no log, or none from the last 14 days" : "has not begun");
    return { ok: true, data: { events }, text: lines.join("\n") || `${place.slug} ${whyNone()}.` };
  }
  if (options.attempt !== undefined && !/^\d+$/.test(options.attempt)) {
    throw new InputError(`--attempt takes a number such as 1, not "${options.attempt}".`);
  }
  const card = findCard(await readRun(place), id);
  const number = options.attempt === undefined ? card.attempts.at(-1)?.number : Number(options.attempt);
  if (number === undefined) {
    return {
      ok: true,
      data: card,
      text: `No writer has started on ${id}. It is ${card.status}${card.reason ? `: ${card.reason}` : "."}`,
    };
  }
  const attempt = await readAttempt(place, id, number);
  const showsDiff = options.diff === true || card.status === "needs-approval";
  return { ok: true, data: attempt, text: describeAttempt(id, attempt, showsDiff) };
}

function describeAttempt(id: string, attempt: AttemptDetail, showsDiff: boolean): string {
  const { number, outcome = "under way", reason, capacity, work, judgement } = attempt;
  const { checks = [], baseTests, verdicts = [] } = judgement?.evidence ?? {};
  const listChecks = (results: typeof checks): string =>
    results.map((check) => (check.ok ? `passed: ${check.command}` : describeFailure(check))).join("\n");
  const sections = Object.entries({
    [`Writer's log (${attempt.logFile})`]: attempt.log?.trimEnd().split("\n").slice(-LOG_LINES).join("\n"),
    Checks: listChecks(checks),
    "The base's tests": listChecks(baseTests?.checks ?? []),
    Verdicts: verdicts.map(describeVerdict).join("\n"),
    "Sent back by the merge queue": attempt.mergeFailure,
    Diff: showsDiff ? attempt.diff : undefined,
  }).flatMap(([heading, body]) => (body ? [`${heading}:\n${body}`] : []));
  const head = `${id}, attempt ${number} on ${capacity}: ${outcome}${reason ? `: ${reason}` : ""}`;
  return [work ? `${head}\nIts work: git show ${work.commit}` : head, ...sections].join("\n\n");
}

function describeVerdict({ reviewer, verdict, summary, findings }: Verdict): string {
  const found = findings.map(
    ({ severity, file, line, summary: what }) => `  ${severity} ${file}${line ? `:${line}` : ""}: ${what}`,
  );
  return [`${reviewer}: ${verdict}. ${summary}`, ...found].join("\n");
}
