// How often one `recall` search for a lost fact's name returns its line.
//   npx tsx --conditions=@lane-stack/source bench/fit/compaction/found-again.ts <replay folder>
import { compact } from "@lane-stack/compaction";
import { memoryArchive, recall } from "@lane-stack/winnow";
import { loadReplay, neededKeys, type ReplayMessage } from "./replay.js";

const replay = await loadReplay(process.argv[2]);
const { codeNames, linesOf, tellingLines, textOf } = replay;
const keysOf = (text: string): string[] => [...codeNames(text), ...tellingLines(text)];
const textsOf = (messages: ReplayMessage[]): string[] => messages.flatMap(({ content }) => content.map(textOf));
const ways = ["a name, by that name", "a line, by its longest code name", "a line with no code name, by its text"];
const tallies = ways.map(() => ({ lost: 0, found: 0 }));

for (const conversation of replay.conversations) {
  for (const { before, budget } of replay.compactCases(conversation)) {
    const archive = memoryArchive();
    const shown = new Set(textsOf(await compact(before, { archive, budgetChars: budget })).flatMap(keysOf));
    const lines = textsOf(before).flatMap((text) => text.split("\n"));
    const held = new Set(lines.flatMap(keysOf));
    for (const key of neededKeys(replay, conversation.messages.slice(before.length), keysOf)) {
      if (shown.has(key) || !held.has(key)) continue;
      const holders = lines.filter((line) => keysOf(line).includes(key));
      const names = codeNames(holders[0] ?? "").sort((a, b) => b.length - a.length);
      const way = names.includes(key) ? 0 : names.length > 0 ? 1 : 2;
      const { text } = await recall(archive, { query: way === 1 ? names[0] : key });
      const answer = linesOf(text).join("\n");
      tallies[way]!.lost++;
      if (holders.some((line) => answer.includes(linesOf(line)[0] ?? line))) tallies[way]!.found++;
    }
  }
}

const all = tallies.reduce((a, b) => ({ lost: a.lost + b.lost, found: a.found + b.found }));
const rows = [...tallies, all].map(({ lost, found }, way) => {
  return [ways[way] ?? "all", { lost, foundAgain: `${((100 * found) / lost).toFixed(1)}%` }];
});
console.table(Object.fromEntries(rows));
