import { join } from "node:path";
import { type Judgement, judgementSchema, type Verdict } from "@lane-stack/gate";
import { changedFiles, missingCommits, openRepository, readState } from "@lane-stack/host";
import { ARTIFACT_ENTRIES } from "@lane-stack/host/layout";
import { attemptFolder, locateRun, type RunAddress, type RunPlace } from "../state/find-run.js";
import { readJournal } from "../state/journal.js";
import { type AttemptRecord, type CardRecord, countAttempts } from "../state/run-state.js";
import { JUDGEMENT_VERSION } from "../work/progress.js";
import { readRun } from "./read-run.js";
import { type CardView, hasLanded, type RunView } from "./run-view.js";

type Evidence = Judgement["evidence"];

export interface CardReport extends Pick<CardView, "id" | "title" | "status" | "reason" | "question" | "pull"> {
  /** Its commit on the base branch or, if it has not shipped, the one that keeps its work. */
  commit?: string;
  /** What was merged for its earlier texts, and is on the base branch whatever its status is now. */
  earlierCommits: string[];
  files: Array<Pick<Evidence["changes"][number], "path" | "status">>;
  /** Existing tests whose earlier version the work fails. `approvedBy` is "user", "card" or a reviewer's name. */
  rewrittenTests?: { paths: string[]; approvedBy?: string; why?: string };
  /** The writer's last message, and the lines of it that warn or say what is not done. */
  report?: string;
  warnings: string[];
  /** For each attempt that made any: ignored files that look like work, which no commit holds. */
  ignored: Array<NonNullable<AttemptRecord["ignored"]>>;
  /** What the last review found. Nothing has been changed since. */
  findings: Array<Verdict["findings"][number] & { reviewer: string }>;
  reviewers: string[];
  attempts: number;
  /** The time that its attempts took, with their checks and reviews. */
  durationMs: number;
  tokens: number;
  costUsd: number;
}

export interface RunReport extends Pick<RunView, "slug" | "status" | "line" | "base" | "needs" | "next" | "costUsd"> {
  shipped: CardReport[];
  unshipped: CardReport[];
  /** From the start of the first attempt to the end of the last. */
  durationMs: number;
  tokens: number;
}

const WARNING =
  /^[^\p{L}\n]{0,8}(?:warning|caution|caveat|note|not done|needs the owner)s?[*_]{0,2}:[*_]{0,2} *(?!(?:none|nothing|n\/a)\W*$)\S.*/gimu;

/** What a run has shipped and what it has not, from its stored evidence. */
export async function readReport(address: RunAddress): Promise<RunReport> {
  const place = locateRun(address);
  const { slug, status, line, base, needs, next, costUsd, cards } = await readRun(place);
  const records = readJournal(place)?.cards;
  const reports: CardReport[] = [];
  for (const card of cards) reports.push(await reportCard(place, card, records?.get(card.id)));
  const times = cards.flatMap(({ attempts }) => attempts.flatMap(readTimes)).sort((a, b) => a - b);
  return {
    slug,
    status,
    line,
    base,
    shipped: reports.filter(({ status }) => hasLanded(status)),
    unshipped: reports.filter(({ status }) => !hasLanded(status)),
    durationMs: (times.at(-1) ?? 0) - (times[0] ?? 0),
    tokens: sum(reports.map(({ tokens }) => tokens)),
    costUsd,
    needs,
    next,
  };
}

async function reportCard(place: RunPlace, card: CardView, record: CardRecord | undefined): Promise<CardReport> {
  const { id, title, status, reason, question, pull, attempts, costUsd, landedAs } = card;
  const { work, attempt = 0, report = record?.progress.writer?.report } = record?.progress ?? {};
  const evidence = readEvidence(place, id, attempt);
  const verdicts = evidence?.verdicts ?? [];
  const kept = work && work.commit !== work.base ? work : undefined;
  const changes = evidence?.changes ?? (await readChanges(place, landedAs ?? kept?.commit));
  return {
    id,
    title,
    status,
    reason,
    question,
    pull,
    commit: landedAs ?? (changes.length > 0 ? kept?.commit : undefined),
    earlierCommits: record?.earlierLandings?.map(({ commit }) => commit) ?? [],
    files: changes.map(({ path, status: change }) => ({ path, status: change })),
    rewrittenTests: evidence && findRewrittenTests(evidence),
    report: report || undefined,
    warnings: report?.match(WARNING) ?? [],
    ignored: record?.attempts.flatMap(({ ignored }) => ignored ?? []) ?? [],
    findings: verdicts.flatMap(({ reviewer, findings }) => findings.map((finding) => ({ reviewer, ...finding }))),
    reviewers: verdicts.map(({ reviewer }) => reviewer),
    attempts: countAttempts(attempts),
    durationMs: sum(attempts.map(readTimes).map(([start, end]) => end - start)),
    tokens: sum(attempts.map(({ tokens }) => tokens)),
    costUsd,
  };
}

function findRewrittenTests({ baseTests, verdicts }: Evidence): CardReport["rewrittenTests"] {
  if (!baseTests || baseTests.passed) return undefined;
  const { paths, approvedBy } = baseTests;
  const approval = approvedBy === "reviewer" && verdicts.find(({ testChanges }) => testChanges === "approved");
  return approval ? { paths, approvedBy: approval.reviewer, why: approval.summary } : { paths, approvedBy };
}

/** A report must not say "no findings" of a judgement that it cannot read, so a damaged one is an error. */
function readEvidence(place: RunPlace, id: string, attempt: number): Evidence | undefined {
  const path = join(attemptFolder(place, id, attempt), ARTIFACT_ENTRIES.judgement);
  return readState(path, JUDGEMENT_VERSION, judgementSchema)?.evidence;
}

/** For work that was never judged here. */
async function readChanges({ root }: RunPlace, commit: string | undefined): Promise<Evidence["changes"]> {
  if (!commit) return [];
  const repository = await openRepository(root);
  return (await missingCommits(repository, [commit])).size > 0 ? [] : changedFiles(repository, `${commit}^`, commit);
}

function readTimes({ startedAt, endedAt = startedAt }: AttemptRecord): [start: number, end: number] {
  return [Date.parse(startedAt), Date.parse(endedAt)];
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, number) => total + number, 0);
}
