import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { countNoun, homePath, InputError, laneHome } from "@lane-stack/host";
import type { CommandContext, Report } from "@lane-stack/host/cli";
import { readDecisions } from "../decisions/read-decisions.js";
import { claudeConfigDir } from "../setup/claude-code.js";
import { describeSavings } from "./describe.js";
import { findTranscripts } from "./find-transcripts.js";
import { emptyPage, savingsPage } from "./page.js";
import { measureSavings } from "./savings.js";

const DEFAULT_DAYS = 30;
const DAY_MS = 86_400_000;

export async function run(context: CommandContext<{ days?: string; html?: string | true }>): Promise<Report> {
  const { args, options, cwd, env, progress } = context;
  const named = args.map((path) => resolve(cwd, path));
  const days = Number(options.days ?? (named.length > 0 ? Infinity : DEFAULT_DAYS));
  if (!(days > 0)) throw new InputError(`--days must be a number above 0, but is "${options.days}".`);
  const page = options.html === true ? homePath(env, "savingsPage") : options.html && resolve(cwd, options.html);
  // `--html a.jsonl` would otherwise write over a transcript.
  if (page && !/\.html?$/i.test(page))
    throw new InputError(`--html takes a file name that ends in .html, but got ${page}.`);
  const sinceMs = Date.now() - days * DAY_MS;
  const ownFolder = join(claudeConfigDir(env), "projects");

  const files = findTranscripts(named, ownFolder, sinceMs);
  // With no period named, a conversation that was active lately counts whole.
  const countFromMs = options.days === undefined ? -Infinity : sinceMs;
  const savings = await measureSavings(files, await readDecisions(laneHome(env)), { sinceMs: countFromMs, progress });
  const isEmpty = savings.total.requests === 0;
  if (isEmpty && named.length > 0 && files.length > 0 && options.days === undefined) {
    throw new InputError(
      `${named.join(", ")} holds no model request. Name a Claude Code transcript: a UTF-8 .jsonl file.`,
    );
  }
  const place = named.join(", ") || ownFolder;
  const nothing =
    days === Infinity
      ? `No transcript is in ${place}.`
      : `No Claude Code conversation of the last ${countNoun(days, "day")} is in ${place}.`;

  // An empty report is written too, or the page of an earlier period would pass for this one's.
  if (page) writePage(page, isEmpty ? emptyPage(nothing) : savingsPage(savings));
  const conversations = savings.conversations.map(({ points: _points, ...figures }) => figures);
  const text = (isEmpty ? nothing : describeSavings(savings)) + (page ? `\n\nThe page is at ${page}` : "");
  return { ok: true, data: { ...savings, conversations, page }, text };
}

function writePage(path: string, html: string): void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, html);
  } catch (cause) {
    throw new InputError(`Cannot write ${path}: ${(cause as Error).message}. Give --html another file.`);
  }
}
