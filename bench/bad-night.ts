// Runs of cards with nobody there, while their providers fail. The writer is the real Claude Code.
import { createHash } from "node:crypto";
import { join } from "node:path";
import { findRun, readRun } from "@lane-stack/conveyor";
import { createRepository, laneUser, type Reply, startModelServer, text } from "@lane-stack/test-fixtures";
import { fastClock, shellCall, TROUBLES } from "@lane-stack/test-fixtures/agents";
import { writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { inScratch, type Row } from "./harness.js";

/** What a provider answers in place of its work, so many milliseconds after the first call, on the clock of `lane`. */
type Weather = (ms: number) => Reply;

const SPELL_MS = 30_000;
const HOUR_MS = 3_600_000;
/** Each card takes this many tool calls, so that trouble can meet it under way. */
const STEPS = 3;

export async function bench(): Promise<Row[]> {
  const offline: Weather = (ms) => (ms < HOUR_MS ? TROUBLES["dropped call"]() : undefined);
  return [
    {
      name: "30 cards, two providers that each fail a third of the time, clock at 5x",
      // With these seeds, one fails in the first spell and one in the second, so even a quick machine meets both.
      measured: await runNight({ cards: 30, speed: 5, weathers: [randomWeather(2), randomWeather(8)] }),
      target: "all merge, no attempt lost",
    },
    {
      name: "3 cards, offline for an hour from the first card's second call, clock at 60x",
      measured: await runNight({ cards: 3, speed: 60, weathers: [offline], parallel: 1 }),
      target: "all merge, no attempt lost",
    },
  ];
}

/** In every three spells, one that the seed picks has one kind of trouble. */
function randomWeather(seed: number): Weather {
  const troubles = Object.values(TROUBLES);
  const pick = (round: number, count: number): number =>
    createHash("sha256").update(`${seed} ${round} ${count}`).digest().readUInt32BE() % count;
  return (ms) => {
    const spell = Math.floor(ms / SPELL_MS);
    const round = Math.floor(spell / 3);
    return spell % 3 === pick(round, 3) ? troubles[pick(round, troubles.length)]?.() : undefined;
  };
}

function runNight(night: { cards: number; speed: number; weathers: Weather[]; parallel?: number }): Promise<string> {
  const { cards, speed, weathers, parallel = 3 } = night;
  return inScratch(async (root) => {
    let startedAt: number | undefined;
    const calls = { all: 0, failed: 0, first: 0 };
    const providers = await Promise.all(
      weathers.map((weather) =>
        startModelServer(({ raw, step }) => {
          const trouble = calls.all++ > 0 ? weather((Date.now() - (startedAt ??= Date.now())) * speed) : undefined;
          if (trouble && ++calls.failed) return trouble;
          if (step === 0) calls.first++;
          // The agent's prompt also names the files of recent commits, so the card's own is read from its check.
          const [file] = /(?<=grep -q 2 )out\/c\d+/.exec(raw) ?? [];
          return step < STEPS ? [shellCall("claude", `mkdir -p out; echo ${step} >> ${file}`)] : [text("Done.")];
        }),
      ),
    );
    try {
      const user = laneUser(root, { KEY: "made-up-key", ...fastClock(speed) });
      const files = Array.from({ length: cards }, (_, at) => {
        const [id, file] = [`c${at}`, `out/c${at}`];
        const card = { id, objective: `Write ${file}`, owns_paths: [file], verification: [`grep -q 2 ${file}`] };
        return [`.agents/runs/night/tasks/${id}.yaml`, JSON.stringify(card)] as const;
      });
      const repo = createRepository(join(root, "project"), {
        ...Object.fromEntries(files),
        ".agents/lanes.yaml": "attempts: 1\n",
      });
      const plan = { agent: "claude", model: "chosen", key_env: "KEY", cost: "flat-rate", context: 200_000 };
      const capacity = providers.map(({ url }, at) => ({ ...plan, name: `provider-${at}`, base_url: url }));
      writeLanesConfig(user.laneHome, {
        capacity,
        roles: { implement: { use: capacity.map(({ name }) => name) } },
        parallel,
      });
      await user.lane(repo.path, "run", "night", "--merge", "--idle-timeout", "60m");
      if (calls.failed === 0) throw new Error("The run ended before any call had failed, so it shows nothing.");
      const minutes = Math.round(((Date.now() - (startedAt ?? NaN)) * speed) / 60_000);
      const run = await readRun(findRun(repo.path, "night"));
      const lost = run.cards.flatMap(({ attempts }) => attempts).filter(({ outcome }) => outcome !== "accepted").length;
      const outcome = `${run.counts.merged ?? 0} of ${cards} merged, ${lost} attempts lost`;
      return `${outcome}; ${calls.failed} of ${calls.all} calls failed; ${calls.first} conversations; ${minutes} min on that clock`;
    } finally {
      await Promise.all(providers.map((provider) => provider.close()));
    }
  });
}
