import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dispatch } from "@lane-stack/lane-dispatch";
import {
  createRepository,
  type Files,
  type LaneUser,
  laneUser,
  type SampleRepository,
} from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { execa } from "execa";
import { bareNode, duration, inScratch, type Row, time } from "./harness.js";

const WRITER = "cat > out.txt";
const FLOOD = `bytes=$(cat); yes '${"a line of an agent output ".repeat(4)}' | head -c $bytes; echo 1 > out.txt`;
const PLAIN_JOB = `git worktree add -q --detach ../plain && cd ../plain && echo Work | sh -c '${WRITER}' &&
  git add -A && git commit -qm Work && git diff HEAD~ > /dev/null && cd - && git worktree remove ../plain`;

export async function bench(): Promise<Row[]> {
  return [...(await inScratch(small)), ...(await inScratch(large)), ...(await inScratch(installed))];
}

interface Factory {
  user: LaneUser;
  repo: SampleRepository;
  lane(this: void, exitCode: number, ...args: string[]): Promise<void>;
  job(this: void, accept?: string): Promise<void>;
  plainJob(this: void): Promise<unknown>;
}

function factory(root: string, files?: Files): Factory {
  const user = laneUser(root);
  const repo = createRepository(join(root, "project"), files);
  const script = (name: string, text: string, extra?: object): object =>
    scriptCapacity(join(root, "writers"), name, text, extra);
  writeLanesConfig(user.laneHome, {
    capacity: [script("writer", WRITER), script("flood", FLOOD), script("paid", WRITER, { cost: "metered" })],
    roles: { implement: { use: ["writer"] }, flood: { use: ["flood"] }, paid: { use: ["paid"] } },
    parallel: 50,
  });
  const lane = async (exitCode: number, ...args: string[]): Promise<void> => {
    const result = await user.lane(repo.path, ...args);
    if (result.exitCode !== exitCode) throw new Error(`lane ${args.join(" ")}: ${result.stdout}${result.stderr}`);
  };
  const job = async (accept?: string): Promise<void> => {
    const result = await dispatch({ cwd: repo.path, env: user.env, brief: "Work", accept });
    if (!result.ok) throw new Error(JSON.stringify(result));
  };
  const plainJob = (): Promise<unknown> =>
    execa("sh", ["-c", PLAIN_JOB], { cwd: repo.path, env: user.env, extendEnv: false });
  return { user, repo, lane, job, plainJob };
}

async function median(runs: number, work: () => unknown): Promise<string> {
  return duration((await time(runs, work)).medianMs);
}

async function small(root: string): Promise<Row[]> {
  const { user, repo, lane, job, plainJob } = factory(root, sourceFiles(100));
  const node = `${duration((await bareNode()).medianMs)} (bare Node)`;
  const plain = `${await median(9, plainJob)} (git worktree and a shell, no sandbox)`;
  const row = async (name: string, work: () => unknown, baseline: string, target?: string, runs = 9): Promise<Row> => ({
    name,
    measured: await median(runs, work),
    baseline,
    target,
  });
  const flood = async (bytes: number): Promise<string> => {
    const start = performance.now();
    const peakMb = await peakMemoryMb(user.lane(repo.path, "dispatch", "--role", "flood", String(bytes)));
    return `${peakMb} MB peak, ${duration(performance.now() - start)}`;
  };
  const fifty = (): Promise<unknown> => Promise.all(Array.from({ length: 50 }, () => lane(0, "dispatch", "Work")));
  return [
    await row("first job, CLI, 100 files", () => lane(0, "dispatch", "Work"), plain, "250 ms", 1),
    await row("job, CLI, 100 files", () => lane(0, "dispatch", "Work"), plain, "250 ms"),
    await row(
      "job with --accept, CLI, 100 files",
      () => lane(0, "dispatch", "--accept", "true", "Work"),
      plain,
      "250 ms",
    ),
    await row("job, library, 100 files", () => job(), plain, "250 ms"),
    await row("refusal, CLI", () => lane(1, "dispatch", "--role", "paid", "Work"), node, "150 ms"),
    await row("50 jobs at once, CLI", fifty, plain, undefined, 1),
    await row("lane costs, 90 jobs", () => lane(0, "costs"), node),
    {
      name: "agent prints 1 GB, CLI",
      measured: await flood(1e9),
      baseline: `${await flood(1e8)} (100 MB)`,
      target: "flat memory",
    },
  ];
}

async function large(root: string): Promise<Row[]> {
  const { job, plainJob } = factory(root, sourceFiles(50_000));
  const baseline = `${await median(1, plainJob)} (git worktree and a shell, no sandbox)`;
  return [
    { name: "first job, library, 50,000 files", measured: await median(1, () => job()), baseline },
    { name: "later job, library, 50,000 files", measured: await median(3, () => job()), baseline },
    { name: "later job with accept, library, 50,000 files", measured: await median(3, () => job("true")), baseline },
  ];
}

async function installed(root: string): Promise<Row[]> {
  const setup =
    "for n in $(seq 200); do mkdir -p node_modules/$n && (cd node_modules/$n && seq 100 | xargs touch); done";
  const { job } = factory(root, { ".gitignore": "node_modules\n", ".agents/lanes.yaml": JSON.stringify({ setup }) });
  const baseline = `${await median(1, () => job())} (the first, which runs setup)`;
  return [{ name: "later job, library, 20,000 installed files", measured: await median(3, () => job()), baseline }];
}

function sourceFiles(count: number): Files {
  const entries = Array.from({ length: count }, (_, n) => [
    `src/${n % 50}/${n % 2000}/${n}.js`,
    `export default ${n % 500};\n`,
  ]);
  return Object.fromEntries(entries) as Files;
}

/** Linux keeps a process's high-water mark. Elsewhere this is NaN. */
async function peakMemoryMb(running: PromiseLike<unknown> & { pid?: number }): Promise<number> {
  const status = `/proc/${running.pid}/status`;
  let peakKb = Number.NaN;
  const sampler = setInterval(() => {
    const [, kb] = (existsSync(status) && /VmHWM:\s+(\d+)/.exec(readFileSync(status, "utf8"))) || [];
    if (kb) peakKb = Number(kb);
  }, 20);
  await running;
  clearInterval(sampler);
  return Math.round(peakKb / 1024);
}
