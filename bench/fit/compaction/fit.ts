// Fits the ranking of `compaction`, and scores each source with weights that were fitted without it.
//   npx tsx --conditions=@lane-stack/source bench/fit/compaction/fit.ts <replay folder> [--write-only]
import { writeFileSync } from "node:fs";
import { planCompaction } from "@lane-stack/compaction";
import type { Weights } from "../../../packages/compaction/src/rank/network.js";
import { examplesOf } from "./examples.js";
import { type Conversation, loadReplay, type Score } from "./replay.js";
import { train } from "./train.js";

const WEIGHTS_FILE = new URL("../../../packages/compaction/src/rank/weights.ts", import.meta.url);

const [folder, flag] = process.argv.slice(2);
const replay = await loadReplay(folder);
const examples = new Map(replay.conversations.map((conversation) => [conversation, examplesOf(replay, conversation)]));

writeFileSync(
  WEIGHTS_FILE,
  `// Written by bench/fit/compaction/fit.ts. Fit again whenever a feature changes.
import type { Weights } from "./network.js";

// biome-ignore format: a table of numbers
export const WEIGHTS: Weights = ${JSON.stringify(fit(replay.conversations)).replace(/(?<=\],|:\[(?=\[))/g, "\n  ")};
`,
);
if (flag !== "--write-only") console.table(await scoreEachLeftOut());

function fit(conversations: Conversation[]): Weights {
  const all = conversations.flatMap((conversation) => examples.get(conversation) ?? []);
  return { line: train(all.flatMap(({ line }) => line)), name: train(all.flatMap(({ name }) => name)) };
}

async function scoreEachLeftOut(): Promise<object> {
  const scores = new Map<string, Score>();
  for (const repo of new Set(replay.conversations.map(({ source }) => source.repo))) {
    const weights = fit(replay.conversations.filter(({ source }) => source.repo !== repo));
    const own = replay.conversations.filter(({ source }) => source.repo === repo);
    const score = await replay.scoreCompact(own, async (messages, budgetChars) => {
      return (await planCompaction(messages, { budgetChars, weights })).messages;
    });
    if (score.cases > 0) scores.set(repo, score);
  }
  const rows = [...scores].map(([repo, score]) => [repo, rowOf([score])]);
  return Object.fromEntries([...rows, ["all", rowOf([...scores.values()])]]);
}

function rowOf(scores: Score[]): object {
  const total = (value: (score: Score) => number): number => scores.reduce((sum, score) => sum + value(score), 0);
  const cases = total((score) => score.cases);
  const share = (key: keyof Score): string =>
    `${((100 * total((score) => score[key] * score.cases)) / cases).toFixed(1)}%`;
  const unpaired = total((score) => score.unpaired);
  return { cases, kept: share("kept"), factsLost: share("factsLost"), overBudget: share("overBudget"), unpaired };
}
