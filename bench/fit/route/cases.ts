import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { backgroundOf, type Message } from "../../../packages/router/src/classifier/conversation.js";
import { type Features, featuresOf } from "../../../packages/router/src/classifier/features.js";
import { type Reading, read } from "../../../packages/router/src/classifier/reading.js";

export interface Case {
  source: string;
  label: "mechanical" | "standard" | "hard" | "risky";
  reading: Reading;
  features: Features;
}

interface Replay {
  loadCorpus(folder: string): Array<{ id: string }>;
  routeCases(conversation: object): Array<{ given: { prompt: string; messages: Message[] }; label: Case["label"] }>;
}

/** The labelled prompts of the replay corpus, loaded by the scorer's own code. */
export async function corpusCases(replayFolder: string): Promise<Case[]> {
  const load = (name: string): Promise<Replay> => import(pathToFileURL(resolve(replayFolder, name)).href);
  const [corpus, scorer] = await Promise.all([load("corpus.mjs"), load("route.mjs")]);
  return corpus.loadCorpus(join(replayFolder, "corpus")).flatMap((conversation) =>
    scorer.routeCases(conversation).map(({ given, label }) => {
      const source = conversation.id.replace(/-[^-]*$/, "");
      return caseOf(source, label, read(given.prompt, backgroundOf(given.messages)));
    }),
  );
}

/** The cases written for this project. Every third is held out: nothing is fitted or tuned on it. */
export function writtenCases(): { tuning: Case[]; heldOut: Case[] } {
  const parts = { tuning: [] as Case[], heldOut: [] as Case[] };
  for (const source of ["english", "russian", "other"]) {
    const lines = readFileSync(new URL(`cases-${source}.tsv`, import.meta.url), "utf8").split("\n");
    lines
      .filter((line) => line !== "" && !line.startsWith("#"))
      .forEach((line, index) => {
        const [label, prompt = "", said = ""] = line.replaceAll("\\n", "\n").split("\t");
        parts[index % 3 === 2 ? "heldOut" : "tuning"].push(
          caseOf(source, label as Case["label"], read(prompt, { said, asked: "" })),
        );
      });
  }
  return parts;
}

function caseOf(source: string, label: Case["label"], reading: Reading): Case {
  return { source, label, reading, features: featuresOf(reading) };
}
