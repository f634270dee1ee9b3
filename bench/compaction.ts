import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { compact, sizeOf } from "@lane-stack/compaction";
import { claudeRig, laneUser, PLUGIN_DIR, startModelServer, text, toolUse } from "@lane-stack/test-fixtures";
import { conversationOf, sourceOf, transcriptOf } from "@lane-stack/test-fixtures/conversations";
import { memoryArchive } from "@lane-stack/winnow";
import { duration, inScratch, type Row, summarise, time } from "./harness.js";

export async function bench(): Promise<Row[]> {
  return [
    await library(14, 30, "30 ms"),
    await library(210, 5, "500 ms"),
    await inClaudeCode(3),
    await inClaudeCode(30, "300 ms"),
    await savings(3),
    await savings(30),
  ];
}

async function library(turns: number, runs: number, target: string): Promise<Row> {
  const messages = conversationOf(turns);
  const ours = await time(runs, () => compact(messages, { archive: memoryArchive() }));
  const words = await time(runs, () => new Set(JSON.stringify(messages).match(/\w+/g)));
  return {
    name: `compact(), ${Math.round(sizeOf(messages) / 4).toLocaleString("en")} tokens`,
    measured: duration(ours.medianMs),
    baseline: `${duration(words.medianMs)} (collect its words in a Set)`,
    target,
  };
}

/** From `/compact` to its result line, as Claude Code itself times it. Each step reads five files of 13 KB. */
async function inClaudeCode(steps: number, target?: string): Promise<Row> {
  const run = (...args: string[]): Promise<number> =>
    inScratch(async (root) => {
      let step = 0;
      const model = await startModelServer(() => {
        if (++step > steps + 3) return { blocks: [text("Done.")], inputTokens: 1000 };
        const blocks = ["a", "b", "c", "d", "e"].map((letter) => {
          const file_path = join(root, "project", `${letter}${step}.ts`);
          writeFileSync(file_path, sourceOf(`${letter}${step}x`, step > steps ? 1 : 60));
          return toolUse("Read", { file_path });
        });
        return { blocks, inputTokens: 1000 };
      });
      const { lines } = await claudeRig({ root, model }).session(["Read.", "/compact"], ...args);
      await model.close();
      return Number(lines.findLast(({ type }) => type === "result")?.duration_ms);
    });
  const median = async (...args: string[]): Promise<string> =>
    duration(summarise([await run(...args), await run(...args), await run(...args)]).medianMs);
  return {
    name: `/compact in Claude Code, ${steps * 5} files read`,
    measured: await median("--plugin-dir", PLUGIN_DIR),
    baseline: `${await median()} (the built-in summary, from a model that answers at once)`,
    target,
  };
}

function savings(transcripts: number): Promise<Row> {
  return inScratch(async (root) => {
    const { home, lane } = laneUser(root);
    const folder = join(home, ".claude/projects/shop");
    mkdirSync(folder, { recursive: true });
    for (let index = 0; index < transcripts; index++) {
      writeFileSync(join(folder, `${index}.jsonl`), transcriptOf(conversationOf(30), `session${index}`));
    }
    return {
      name: `lane savings, ${transcripts} transcripts of 120 calls`,
      measured: duration((await time(1, () => lane(root, "savings"))).medianMs),
      baseline: `${duration((await time(3, () => lane(root, "--version"))).medianMs)} (lane --version)`,
      target: transcripts === 30 ? "1.5 s" : undefined,
    };
  });
}
