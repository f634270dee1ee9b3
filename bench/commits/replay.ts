import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findRun, readRun } from "@lane-stack/conveyor";
import { readPolicy } from "@lane-stack/gate";
import { detectSetup } from "@lane-stack/host";
import { LANE_BIN, writeFiles } from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { readHistory, startRepository, toCard, type UpstreamCommit } from "./history.js";
import { git, megabytes, type Place, watchMegabytes, withCpuTime } from "./shell.js";

export interface ReplayOptions {
  clone: string;
  range: string;
  test: string;
  /** The text of `.agents/lanes.yaml`. By default, what the doctor writes. */
  policy?: string;
}

type Cards = Awaited<ReturnType<typeof readRun>>["cards"];

export interface Replay {
  commits: UpstreamCommit[];
  /** The cards after the unattended run, and after each visit. */
  rounds: Cards[];
  suiteRuns: number;
  cpuSeconds: number;
  /** Of `LANE_HOME`, at the end and at its largest. */
  megabytes: { last: number; peak: number };
  /** `cacheMegabytes` is what the checkout's runs added to the user's caches. Ours add to those in `LANE_HOME`. */
  floor: { cpuSeconds: number; megabytes: number; cacheMegabytes: number; failures: number };
}

const RUN = "replay";
/** Programs, certificates and a registry. The user's HOME, and so every login, stays out. */
const INHERITED = /^(?:PATH|LANG|GOROOT|RUSTUP_HOME|PYENV_ROOT|npm_config_registry)$|SSL_CERT|CA_CERTS/;
const WRITER = `patch="$(dirname "$0")/$(sed -n 's/.*Replayed-Patch: //p' | head -n 1).patch"
git apply --whitespace=nowarn "$patch" 2>/dev/null || git apply --reverse --check "$patch"`;
const REVIEWER = `if grep -q 'testChanges: approved or rejected'; then tests=approved; else tests=not-asked; fi
echo '{"verdict":"success","summary":"Fine.","criteria":[],"findings":[],"testChanges":"'$tests'"}'`;

/** Takes a range of a clone's commits to main, one card each, with a writer that applies the upstream patch. */
export async function replayCommits(root: string, options: ReplayOptions): Promise<Replay> {
  const [home, laneHome, log] = [join(root, "home"), join(root, "lane-home"), join(root, "debug.jsonl")] as const;
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  const env = { ...Object.fromEntries(inherited), HOME: home, LANE_HOME: laneHome };
  const [clone, repo] = [
    { cwd: options.clone, env: process.env },
    { cwd: join(root, "repo"), env },
  ] as const;
  const { base, commits } = readHistory(clone, options.range);
  mkdirSync(home);
  startRepository(repo, clone, base);

  const tools = join(root, "tools");
  const capacity = Object.entries({ writer: WRITER, reviewer: REVIEWER }).map(([name, script]) =>
    scriptCapacity(tools, name, script, { context: 1_000_000 }),
  );
  const roles = { implement: { use: ["writer"] }, review: { use: ["reviewer"] } };
  writeLanesConfig(laneHome, { capacity, roles, expose: [tools], parallel: 4 });
  if (options.policy) {
    writeFiles(repo.cwd, { ".agents/lanes.yaml": options.policy });
    git(repo, "add", "--force", ".agents");
    git(repo, "commit", "--quiet", "--message=Add the policy");
  }

  // A user has worked in their checkout, so their caches hold the project's downloads and a standard library.
  const install = (await readPolicy(repo.cwd, "main")).setup ?? detectSetup(repo.cwd) ?? ":";
  const used = withCpuTime(cloneAt(repo, join(root, "used"), "main"), "sh", "-ec", `${install}\n${options.test}`);
  if (!used.ok) throw new Error(`The base of ${options.range} fails in a plain checkout:\n${used.log}`);
  if (!options.policy) spawnSync(process.execPath, [LANE_BIN, "doctor", "--apply", "--commit", "."], repo);
  const start = git(repo, "rev-parse", "main");
  const { setup = ":" } = await readPolicy(repo.cwd, start);
  for (const commit of commits) {
    writeFileSync(join(tools, `${commit.id}.patch`), commit.patch);
    const card = JSON.stringify(toCard(commit, options.test));
    writeFiles(repo.cwd, { [`.agents/runs/${RUN}/tasks/${commit.id}.json`]: card });
  }

  const readPeak = watchMegabytes(laneHome);
  const running = runWithVisits({ ...repo, env: { ...env, LANE_LOG: log } });
  await Promise.allSettled([running]);
  const [peak, last] = [await readPeak(), megabytes(repo, laneHome)];
  const { rounds, cpuSeconds } = await running;
  const suiteRuns = readFileSync(log, "utf8")
    .split("\n")
    .filter((line) => line.includes('"process started"'))
    .filter((line) => (JSON.parse(line) as { argv: string[] }).argv.includes(options.test)).length;
  const patches = commits.map(({ id }) => join(tools, `${id}.patch`));
  const floor = measureFloor(cloneAt(repo, join(root, "floor"), start), patches, setup, options.test);
  return { commits, rounds, suiteRuns, cpuSeconds, megabytes: { last, peak: Math.max(peak, last) }, floor };
}

function cloneAt(repo: Place, folder: string, commit: string): Place {
  const clone = { cwd: folder, env: { ...repo.env, CI: "1" } };
  git(repo, "clone", "--quiet", "--no-local", ".", folder);
  git(clone, "reset", "--quiet", "--hard", commit);
  return clone;
}

/** One checkout, one install and one run of the suite for each commit, with all that was built before kept. */
function measureFloor(checkout: Place, patches: string[], setup: string, test: string): Replay["floor"] {
  const home = checkout.env.HOME ?? "";
  const cachedBefore = megabytes(checkout, home);
  const install = withCpuTime(checkout, "sh", "-ec", setup);
  const runs = patches.map((patch) => {
    git(checkout, "checkout", "--quiet", "--", ".");
    git(checkout, "apply", "--index", "--whitespace=nowarn", patch);
    return withCpuTime(checkout, "sh", "-c", test);
  });
  return {
    cpuSeconds: runs.reduce((sum, { seconds }) => sum + seconds, install.seconds),
    megabytes: megabytes(checkout, "."),
    cacheMegabytes: megabytes(checkout, home) - cachedBefore,
    failures: runs.filter(({ ok }) => !ok).length,
  };
}

/** Runs unattended. Then plays a user who approves all that waits, for as long as anything does. */
async function runWithVisits(repo: Place): Promise<Pick<Replay, "rounds" | "cpuSeconds">> {
  const rounds: Cards[] = [];
  let cpuSeconds = 0;
  const lane = (...args: string[]): string => {
    const { seconds, log } = withCpuTime(repo, process.execPath, LANE_BIN, ...args);
    cpuSeconds += seconds;
    return log;
  };
  for (let log = lane("run", RUN, "--merge"); ; log = lane("merge", RUN)) {
    const { cards } = await readRun(findRun(repo.cwd, RUN));
    if (cards.every(({ attempts }) => attempts.length === 0)) throw new Error(`No writer was started:\n${log}`);
    rounds.push(cards);
    const isWaiting = cards.some(({ status }) => status === "needs-approval");
    if (!isWaiting || rounds.length > cards.length) return { rounds, cpuSeconds };
    lane("approve", RUN, "--all");
  }
}
