import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { checkScope, judge, readCard, readPolicy, readRunFolder, scopesOverlap } from "@lane-stack/gate";
import { openRepository } from "@lane-stack/host";
import { acquireWorkspace } from "@lane-stack/lane-dispatch";
import { createRepository, type Files, laneUser } from "@lane-stack/test-fixtures";
import { writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { bareNode, duration, inScratch, type Row, type Timing, time } from "./harness.js";

const RUNS = 5;

export async function bench(): Promise<Row[]> {
  const rows: Row[] = [];
  for (const cards of [20, 200]) rows.push(...(await inScratch((root) => cardRows(root, cards))));
  for (const files of [10, 5000]) rows.push(...(await inScratch((root) => judgeRows(root, files))));
  return [...rows, await scopeRow(50_000)];
}

async function cardRows(root: string, count: number): Promise<Row[]> {
  const { lane } = laneUser(root);
  const repo = createRepository(join(root, "repo"));
  const dir = join(repo.path, ".agents/runs/bench");
  const card = (id: number): string =>
    `id: ${id}\nobjective: src/p${id}\nowns_paths: [src/p${id}/**, test/**/p${id}.*.ts]\nnever_touch: [.env*]\nverification: [true]\n`;
  repo.write(numbered(count, (id) => [`.agents/runs/bench/tasks/${id}.yaml`, card(id)]));
  const readBytes = (): unknown =>
    readdirSync(join(dir, "tasks")).map((name) => readFileSync(join(dir, "tasks", name)));
  const everyPair = ({ tasks }: ReturnType<typeof readRunFolder>): unknown =>
    tasks.map((a, index) => tasks.slice(index + 1).filter((b) => scopesOverlap(a.scope, b.scope)));
  const node = await bareNode();
  const rows = [
    row(
      `read ${count} cards, library`,
      await time(RUNS, () => readRunFolder(dir, repo.path)),
      await time(RUNS, readBytes),
      "read the bytes",
    ),
    row(
      `overlap of every pair of ${count} cards, library`,
      await time(RUNS, everyPair, () => readRunFolder(dir, repo.path)),
    ),
    {
      ...row(
        `lane validate, ${count} cards`,
        await time(RUNS, () => succeed(lane(repo.path, "validate"))),
        node,
        "bare Node",
      ),
      target: count === 20 ? "120 ms" : undefined,
    },
  ];
  return rows;
}

async function judgeRows(root: string, count: number): Promise<Row[]> {
  const { env, laneHome } = laneUser(root);
  writeLanesConfig(laneHome, {});
  const files = numbered(count, (id) => [`src/${id % 50}/${id}.txt`, `${id}\n`]);
  const repo = createRepository(join(root, "repo"), { ...files, "test/a.sh": "true\n" });
  const base = repo.git("rev-parse", "HEAD");
  const policy = await readPolicy(repo.path, base);
  const { task } = readCard("1.yaml", "{ objective: x, owns_paths: '**', verification: sh test/a.sh }");
  if (!task) throw new Error("The card could not be read.");
  const workspace = await acquireWorkspace(await openRepository(repo.path), { env });
  await workspace.checkout(base);
  const judging = (path: string): Promise<Timing> =>
    time(
      RUNS,
      async (work: { commit: string }) => {
        const { outcome, reason } = await judge({ task, policy, workspace, base, ...work });
        if (outcome !== "accepted") throw new Error(reason);
      },
      (run) => ({ commit: repo.commit({ [path]: `# ${run}\n` }) }),
    );
  const byHand = "git diff --name-only HEAD && git reset -q --hard && git clean -qfdx && sh test/a.sh";
  const floor = await time(RUNS, () => execFileSync("sh", ["-c", byHand], { cwd: repo.path }));
  try {
    return [
      row(`judge a commit, library, ${count} files`, await judging("src/0/0.txt"), floor, "git and sh, no sandbox"),
      row(
        `judge a commit that edits a test, library, ${count} files`,
        await judging("test/a.sh"),
        floor,
        "git and sh, no sandbox",
      ),
    ];
  } finally {
    await workspace.release();
  }
}

async function scopeRow(count: number): Promise<Row> {
  const changes = Array.from({ length: count }, (_, id) => ({
    path: `src/${id % 97}/part/${id}.ts`,
    status: "added" as const,
  }));
  const scope = { owns: ["docs", "test/**", "src/**/*.ts"], never: [".env*", "**/*.pem"] };
  return row(`scope of ${count} changed files, library`, await time(RUNS, () => checkScope(scope, changes)));
}

function numbered(count: number, file: (id: number) => [path: string, content: string]): Files {
  return Object.fromEntries(Array.from({ length: count }, (_, id) => file(id)));
}

async function succeed(process: Promise<{ exitCode?: number; stdout: string; stderr: string }>): Promise<void> {
  const { exitCode, stdout, stderr } = await process;
  if (exitCode !== 0) throw new Error(stdout + stderr);
}

function row(name: string, timing: Timing, baseline?: Timing, what?: string): Row {
  return {
    name,
    measured: duration(timing.medianMs),
    baseline: baseline && `${duration(baseline.medianMs)} (${what})`,
  };
}
