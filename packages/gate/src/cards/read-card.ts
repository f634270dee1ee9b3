import { parse, resolve } from "node:path";
import { type KeyPath, parseUserText, type Problem } from "@lane-stack/host/user-files";
import { type Measure, parseMeasure } from "../task/measure.js";
import { createTask, type Task } from "../task/task.js";
import { cardChecks, SENTENCE } from "./card-checks.js";
import { type Card, cardSchema, soundKeys, TEXT_KEYS } from "./card-schema.js";
import { cardScope, filePaths, reportSubmodules } from "./card-scope.js";
import { checkoutRoots, retargetCommand } from "./checkouts.js";
import { reportMisspeltKeys } from "./misspelt-keys.js";
import type { ReportProblem } from "./report-problem.js";

export interface CardPlaces {
  /** By default the current folder. */
  repoRoot?: string;
  /** Other paths by which the run's cards may name the repository. */
  checkouts?: ReadonlyArray<string | undefined>;
}

export interface CardReading {
  /** As much as could be read. It must not be run while `problems` holds an error. */
  task?: Task & {
    /** No rule reads it. `lane validate --json` shows it. */
    risk?: string;
  };
  problems: Problem[];
  /** Adds to `problems`, for what shows only beside the run's other cards. */
  report: ReportProblem;
}

/** An id names a folder and a git ref. */
const ID = /^(?!.*\.\.)(?!.*\.(?:lock)?$)[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u;
const MAX_ID_BYTES = 128;
const VERIFY_LEVELS = ["none", "smoke", "tests"];
export const NOTE_HEADINGS = {
  read_first: "Read first",
  context_selectors: "Passages to read",
  interfaces: "Interfaces",
  invariants: "Invariants",
  out_of_scope: "Out of scope",
  expected_outputs: "Expected outputs",
  skills: "Skills that apply",
} as const;

/** Reads one card, in YAML or JSON. `file` is the name to show: absolute, or relative to the repository. */
export function readCard(
  file: string,
  content: string | Uint8Array,
  { repoRoot = process.cwd(), checkouts = [] }: CardPlaces = {},
): CardReading {
  const parsed = parseUserText(Buffer.from(content).toString(), file, cardSchema, { textKeys: TEXT_KEYS });
  const problems = parsed.ok ? [] : [...parsed.problems];
  const report: ReportProblem = (severity, at: KeyPath, message, remedy) =>
    void problems.push({ severity, file, line: parsed.lineOf(at), message, remedy });
  if (typeof parsed.raw !== "object" || parsed.raw === null || Array.isArray(parsed.raw)) return { problems, report };

  const raw = parsed.raw as Record<string, unknown>;
  const card = parsed.ok ? parsed.value : soundKeys(raw);
  const meant = reportMisspeltKeys(raw, report);
  reportGaps(card, (key) => meant.has(key) || (key in raw && !(key in card)), report);

  const id = (card.id || parse(file).name).normalize("NFC");
  if (Buffer.byteLength(id) > MAX_ID_BYTES || !ID.test(id)) {
    const remedy = `Give an id of up to ${MAX_ID_BYTES} letters, digits, dots, dashes and underscores, such as "001".`;
    report("error", ["id"], `"${id.slice(0, MAX_ID_BYTES)}" cannot be a card's id.`, remedy);
  }
  const roots = checkoutRoots(repoRoot, [card.project_cwd, ...checkouts]);
  const task = createTask(
    {
      id,
      file: resolve(repoRoot, file),
      title: card.title || undefined,
      objective: card.objective || card.title || "",
      commit: { title: card.title || undefined, message: card.commit_message || undefined },
      scope: cardScope({ ...card, never_touch: neverTouch(card, raw) }, roots, report),
      checks: cardChecks(card, repoRoot, roots, report),
      criteria: [...(card.acceptance ?? []), ...(card.done_when ?? []).filter((line) => SENTENCE.test(line))],
      measures: readMeasures(card, roots),
      tier: card.review_tier,
      testsFailFirst: card.tests_fail_first,
      dependsOn: card.depends_on ?? [],
      rewritesTests: card.rewrites_tests ?? false,
      lane: card.lane,
      skills: card.skills?.flatMap((names) => names.split(/\s*,\s*/)),
      notes: readNotes(card, raw),
    },
    content,
  );
  reportSubmodules(task.scope, repoRoot, report);
  return { task: { ...task, risk: card.risk?.toLowerCase() }, problems, report };
}

/** Keys of the author's own become notes under their own names. */
function readNotes(card: Card, raw: Record<string, unknown>): Task["notes"] {
  const known = Object.entries(NOTE_HEADINGS).map(([key, heading]) => ({
    heading,
    items: card[key as keyof typeof NOTE_HEADINGS] ?? [],
  }));
  const own = Object.entries(raw)
    .filter(([key]) => !Object.hasOwn(cardSchema.shape, key) && key !== "$schema")
    .map(([key, value]) => ({
      heading: key.replace(/\s+/g, " "),
      items: [value].flat().map((item) => (typeof item === "string" ? item.trim() : JSON.stringify(item))),
    }));
  return [...known, ...own].filter(({ items }) => items.length > 0);
}

function readMeasures(card: Card, roots: readonly string[]): Measure[] {
  return (card.measured_criteria ?? [])
    .flatMap((text) => parseMeasure(text) ?? [])
    .map((measure) => ({ ...measure, command: retargetCommand(measure.command, roots) }));
}

/** `never_touch: .env prisma/**` is one path with a space or two paths. Both readings are forbidden. */
function neverTouch(card: Card, raw: Record<string, unknown>): string[] {
  const patterns = card.never_touch ?? [];
  const parts = typeof raw.never_touch === "string" ? patterns.flatMap((pattern) => pattern.split(/\s+/)) : [];
  return [...new Set([...patterns, ...parts])];
}

/** `isReported` tells which keys are missing through a fault that has its own message. */
function reportGaps(card: Card, isReported: (key: string) => boolean, report: ReportProblem): void {
  if (!card.objective && !card.title) {
    report("error", ["objective"], "The card has no objective.", "Say under objective what is to be done.");
  }
  if (!card.owns_paths?.length && filePaths(card).length === 0 && !isReported("owns_paths")) {
    report("error", ["owns_paths"], "The card owns no paths.", "List what it may change under owns_paths.");
  }
  const level = card.verify?.toLowerCase() ?? "none";
  if (card.verification?.length || card.done_when?.length || isReported("verification") || level === "none") return;
  const message = VERIFY_LEVELS.includes(level)
    ? `verify is "${level}", but the card has no command to run.`
    : "verify takes none, smoke or tests, and runs nothing.";
  report("error", ["verify"], message, "Put the command under verification.");
}
