import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findRun, readRun, runCards } from "@lane-stack/conveyor";
import { createRepository, type Files, LANE_BIN, laneUser, type SampleRepository } from "@lane-stack/test-fixtures";
import { sandboxWorks, scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { bareNode, duration, inScratch, type Row, time } from "./harness.js";

const CLOCK_TICKS_PER_SECOND = 100;
const WAIT_SECONDS = 4;

/** The least that any conveyor must do, one card after another: no sandbox, scope, receipt, retest or crash safety. */
const FLOOR = `set -e
for id in "$@"; do
  git worktree add -q -b "$id" "../$id" main
  (cd "../$id"; echo "$id" | ../tools/writer; git add -A; git commit -qm "$id"; sh -c "test -f out/$id")
  git merge -q --ff-only "$id"
  git worktree remove "../$id"
done`;

interface Factory {
  repo: SampleRepository;
  env: Record<string, string>;
}

export async function bench(): Promise<Row[]> {
  return inScratch(async (root) => {
    let made = 0;
    const fresh = (files?: Files, writer?: string): Factory => factory(join(root, String(made++)), files, writer);
    const withCards = (count: number, isChain = false): Factory => addRun(fresh(), "work", idsOf(count), isChain);
    const rows: Row[] = [];
    const cases = [
      { name: "1 card", count: 1, runs: 5, target: "0.5 s" },
      { name: "chain of 5", count: 5, isChain: true, runs: 3, target: "1.8 s" },
      { name: "20 independent", count: 20, runs: 3, target: "3 s" },
    ];
    let eachOfTwentyMs = 0;
    for (const { name, count, isChain, runs, target } of cases) {
      const ours = await time(
        runs,
        (made: Factory) => lane(made, "run", "work", "--merge"),
        () => withCards(count, isChain),
      );
      const floor = await time(
        runs,
        (made: Factory) => runFloor(made, idsOf(count)),
        () => fresh(),
      );
      const baseline = `${duration(floor.medianMs)} (git and shell)`;
      rows.push({
        name: `cards to main, CLI, ${name}${sandboxWorks ? "" : ", NO SANDBOX"}`,
        measured: duration(ours.medianMs),
        baseline,
        target,
      });
      eachOfTwentyMs = ours.medianMs / count;
    }

    const library = await time(3, runLibrary, () => withCards(1));
    rows.push({ name: "cards to main, library, 1 card", measured: duration(library.medianMs) });

    const many = withCards(200);
    const { medianMs } = await time(1, () => lane(many, "run", "work", "--merge"));
    const baseline = `${duration(eachOfTwentyMs)} (each of 20)`;
    rows.push({
      name: "cards to main, CLI, each of 200",
      measured: duration(medianMs / 200),
      baseline,
      target: "no more",
    });
    rows.push(...(await statusRows(many)));
    if (existsSync("/proc/self/stat")) rows.push(await waitingRow(fresh(undefined, "exec sleep 600")));
    rows.push(...(await largeRepositoryRows(fresh())));
    return rows;
  });
}

function factory(
  root: string,
  files?: Files,
  writer = 'read id; cat >/dev/null; mkdir -p out; echo done > "out/$id"',
): Factory {
  const { env, laneHome } = laneUser(root);
  const capacity = [scriptCapacity(join(root, "tools"), "writer", writer)];
  writeLanesConfig(laneHome, { capacity, roles: { implement: { use: ["writer"] } }, parallel: 8 });
  return {
    env,
    repo: createRepository(join(root, "repo"), { ".agents/lanes.yaml": "checks: [test -d out]\n", ...files }),
  };
}

function idsOf(count: number, prefix = "c"): string[] {
  return Array.from({ length: count }, (_, index) => `${prefix}${index}`);
}

function addRun(made: Factory, slug: string, ids: string[], isChain = false): Factory {
  ids.forEach((id, index) => {
    const below = isChain && index > 0 ? `depends_on: [${ids[index - 1]}]\n` : "";
    const card = `id: ${id}\nobjective: ${id}\nowns_paths: [out/${id}]\nverification: [test -f out/${id}]\n${below}`;
    made.repo.write({ [`.agents/runs/${slug}/tasks/${id}.yaml`]: card });
  });
  return made;
}

/** Throws unless the command succeeds, so a figure always stands for merged work. */
function lane({ repo, env }: Factory, ...args: string[]): void {
  execFileSync(process.execPath, [LANE_BIN, ...args], { cwd: repo.path, env, stdio: "pipe" });
}

function runFloor({ repo, env }: Factory, ids: string[]): void {
  execFileSync("sh", ["-c", FLOOR, "floor", ...ids], { cwd: repo.path, env });
}

async function runLibrary({ repo, env }: Factory): Promise<void> {
  const { status, needs } = await runCards({ cwd: repo.path, env, merge: true });
  if (status !== "merged") throw new Error(needs.join("\n"));
}

async function statusRows(made: Factory): Promise<Row[]> {
  const bare = await bareNode();
  const cli = await time(11, () => lane(made, "status", "work"));
  const library = await time(11, () => readRun(findRun(made.repo.path, "work")));
  const baseline = `${duration(bare.medianMs)} (bare Node)`;
  return [
    { name: "status, CLI, 200 cards", measured: duration(cli.medianMs), baseline, target: "60 ms more" },
    { name: "status, library, 200 cards", measured: duration(library.medianMs) },
  ];
}

async function waitingRow(made: Factory): Promise<Row> {
  const { repo, env } = addRun(made, "work", idsOf(5));
  const start = (command: string) =>
    spawn(process.execPath, [LANE_BIN, command, "work"], { cwd: repo.path, env, stdio: "ignore" });
  const controller = start("run");
  while (controller.exitCode === null && (await readRun(findRun(repo.path))).counts.writing !== 5) await sleep(50);
  const watcher = start("watch");
  await sleep(1000);
  // User and system time, of the process and of the children that it has waited for.
  const ticks = (): number =>
    [controller, watcher]
      .flatMap(({ pid }) => readFileSync(`/proc/${pid}/stat`, "utf8").split(") ")[1]?.split(" ").slice(11, 15) ?? [])
      .reduce((sum, field) => sum + Number(field), 0);
  const before = ticks();
  await sleep(WAIT_SECONDS * 1000);
  const share = (ticks() - before) / CLOCK_TICKS_PER_SECOND / WAIT_SECONDS;
  controller.kill();
  await Promise.all([once(controller, "exit"), once(watcher, "exit")]);
  return {
    name: "waiting on 5 writers, run and watch",
    measured: `${(share * 100).toFixed(2)}% of a core`,
    target: "under 1%",
  };
}

async function largeRepositoryRows(made: Factory): Promise<Row[]> {
  const { repo, env } = made;
  const files = idsOf(50_000).map(
    (id, n) => `M 644 inline src/${n % 500}/${id}.ts\ndata <<.\nexport const ${id} = ${n};\n.\n`,
  );
  const input = `commit refs/heads/main\ncommitter A <a@example.com> 1 +0000\ndata 0\nfrom refs/heads/main^0\n${files.join("")}`;
  execFileSync("git", ["fast-import", "--quiet"], { cwd: repo.path, env, input });
  repo.git("reset", "--hard", "--quiet");
  const through = async (slug: string, count: number, isChain = false): Promise<number> => {
    addRun(made, slug, idsOf(count, slug), isChain);
    return (await time(1, () => lane(made, "run", slug, "--merge"))).medianMs / count;
  };
  const floor = `${duration((await time(1, () => runFloor(made, ["floor"]))).medianMs)} (git and shell)`;
  const name = "cards to main, CLI, 50,000 files";
  return [
    { name: `${name}, the first card`, measured: duration(await through("first", 1)), baseline: floor },
    {
      name: `${name}, a later card alone`,
      measured: duration(await through("later", 1)),
      baseline: floor,
      target: "0.8 s",
    },
    {
      name: `${name}, each of a chain of 5`,
      measured: duration(await through("chain", 5, true)),
      baseline: floor,
      target: "under 1 s",
    },
    {
      name: `${name}, each of 5 independent`,
      measured: duration(await through("wide", 5)),
      baseline: floor,
      target: "under 1 s",
    },
  ];
}
