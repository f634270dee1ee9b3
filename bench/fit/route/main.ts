// Fits the router's weights, and prints how each source fares under weights and thresholds fitted without it.
// Usage: tsx --conditions=@lane-stack/source bench/fit/route/main.ts <replay folder> [--write]
import { writeFileSync } from "node:fs";
import { parseArgs } from "node:util";
import { corpusCases, writtenCases } from "./cases.js";
import { figuresOf, fitModel, type Outcome, outcomesOf } from "./fit-model.js";

/** No prompt of this source was read while the lexicons, rules and priors were written. Keep it so. */
const UNREAD = "cli";
const WEIGHTS = new URL("../../../packages/router/src/classifier/weights.ts", import.meta.url);

const { values, positionals } = parseArgs({ allowPositionals: true, options: { write: { type: "boolean" } } });
const [replayFolder] = positionals;
if (!replayFolder) throw new Error("Name the replay folder, which holds score.mjs and corpus/.");

const corpus = await corpusCases(replayFolder);
const { tuning, heldOut } = writtenCases();
const model = fitModel(corpus, tuning);

const bySource = new Map<string, Outcome[]>();
for (const source of new Set(corpus.map((item) => item.source))) {
  const others = corpus.filter((item) => item.source !== source);
  const own = corpus.filter((item) => item.source === source);
  bySource.set(source, outcomesOf(own, fitModel(others, tuning)));
}

const rows: Array<[string, Outcome[]]> = [
  ...bySource,
  ["each source left out", [...bySource.values()].flat()],
  ["the source never read", bySource.get(UNREAD) ?? []],
  ["fitted to all sources", outcomesOf(corpus, model)],
  ["written, tuned on", outcomesOf(tuning, model)],
  ...["english", "russian", "other"].map((source): [string, Outcome[]] => {
    const cases = heldOut.filter((item) => item.source === source);
    return [`written, held out: ${source}`, outcomesOf(cases, model)];
  }),
];
const inPercent = (outcomes: Outcome[]): object =>
  Object.fromEntries(Object.entries(figuresOf(outcomes)).map(([name, share]) => [name, Math.round(share * 1000) / 10]));
console.table(Object.fromEntries(rows.map(([name, all]) => [name, { cases: all.length, ...inPercent(all) }])));

if (values.write) {
  const literal = JSON.stringify(model, null, 2)
    .replace(/"(\w+)":/g, "$1:")
    .replace(/([\d}])\n/g, "$1,\n");
  const header = '// Written by bench/fit/route/main.ts.\nimport type { Model } from "./model.js";';
  writeFileSync(WEIGHTS, `${header}\n\nexport const MODEL: Model = ${literal};\n`);
}
