import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { basename, join, parse, relative } from "node:path";
import { InputError } from "@lane-stack/host";
import { isCardFile, RUN_ENTRIES } from "@lane-stack/host/layout";
import { readUserFile, type Problem } from "@lane-stack/host/user-files";
import * as z from "zod";
import type { Task } from "../task/task.js";
import { linkCards } from "./card-graph.js";
import { numeric, word } from "../input/lenient.js";
import { type CardReading, readCard } from "./read-card.js";

export interface RunFolder {
  dir: string;
  slug: string;
  /** In the order of their file names. They must not be run while `problems` holds an error. */
  tasks: Task[];
  problems: Problem[];
  /** How many writers, and how many checks, `run.yaml` allows at once. */
  settings: { writers?: number; checkers?: number };
}

const MAX_CARDS = 2000;
const MAX_CARD_BYTES = 2 ** 20;

const poolSize = numeric(z.int().positive()).optional();

export const runSchema = z.looseObject({
  repo: word.optional().describe("As a card's `project_cwd`."),
  project_cwd: word.optional().describe("Likewise."),
  pools: z
    .looseObject({
      provider: poolSize.describe("Writers at once."),
      verification: poolSize.describe("Cards being judged at once."),
    })
    .optional(),
});

/** Reads the cards in `dir/tasks`, and finds every problem that they have. */
export function readRunFolder(dir: string, repoRoot: string): RunFolder {
  return openRunFolder(dir, repoRoot).close();
}

/** Like `readRunFolder`, for a caller that reports more problems of each card before it takes the result. */
export function openRunFolder(dir: string, repoRoot: string): { cards: CardReading[]; close(): RunFolder } {
  const shown = (path: string): string => (path.startsWith(`${repoRoot}/`) ? relative(repoRoot, path) : path);
  const paths = cardFiles(dir);
  const runFile = ["run.yaml", "run.yml", "run.json"].map((name) => join(dir, name)).find((path) => existsSync(path));
  const run = runFile ? readUserFile(runFile, runSchema, { file: shown(runFile) }) : undefined;
  const { repo, project_cwd, pools } = run?.ok ? run.value : {};

  const cards = paths.map((path) => {
    const file = shown(path);
    return { file, ...readCard(file, readFileSync(path), { repoRoot, checkouts: [project_cwd, repo] }) };
  });
  const tasks = linkCards(
    cards.flatMap(({ task, ...card }) => (task ? [{ ...card, task }] : [])),
    cards.flatMap(({ task, file }) => (task ? [] : [parse(file).name])),
  );
  const close = (): RunFolder => ({
    dir,
    slug: basename(dir),
    tasks,
    problems: [
      ...(run && !run.ok ? run.problems : []),
      ...cards.flatMap((card) => card.problems.toSorted((a, b) => a.line - b.line)),
    ],
    settings: { writers: pools?.provider, checkers: pools?.verification },
  });
  return { cards, close };
}

function cardFiles(dir: string): string[] {
  const folder = join(dir, RUN_ENTRIES.cards);
  const isFolder = statSync(folder, { throwIfNoEntry: false })?.isDirectory();
  const names = (isFolder ? readdirSync(folder) : []).filter((name) => isCardFile(name));
  if (names.length === 0) throw new InputError(`${dir} holds no cards. Write one in ${join(folder, "001.yaml")}.`);
  if (names.length > MAX_CARDS) throw new InputError(`${folder} holds more than ${MAX_CARDS} cards. Split the run.`);
  const paths = names.sort(byNumberThenName).map((name) => join(folder, name));
  for (const path of paths) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) throw new InputError(`${path} is not a file. Remove it, or put a card there.`);
    if (stats.size > MAX_CARD_BYTES)
      throw new InputError(`${path} is larger than 1 MB. Point to long text under read_first.`);
  }
  return paths;
}

/** `2.yaml` comes before `10.yaml`. A collator would do the same, but takes milliseconds to start. */
function byNumberThenName(a: string, b: string): number {
  const padded = (name: string): string => name.replace(/\d+/g, (digits) => digits.padStart(20, "0"));
  return padded(a) < padded(b) ? -1 : 1;
}
