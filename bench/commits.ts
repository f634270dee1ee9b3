// `npm run bench -- commits <clone> <base>..<tip> '<test command>' [--policy <yaml>] [--keep <new folder>]`
import { mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { parseArgs } from "node:util";
import { checkScope, DEFAULT_PATHS } from "@lane-stack/gate";
import type { UpstreamCommit } from "./commits/history.js";
import { type Replay, replayCommits } from "./commits/replay.js";
import { inScratch, type Row } from "./harness.js";

const USAGE = "npm run bench -- commits <clone> <base>..<tip> '<test command>'";

export async function bench(args: string[]): Promise<Row[]> {
  if (args.length === 0) return [{ name: "a project's own commits", measured: `needs a clone: \`${USAGE}\`` }];
  const options = { policy: { type: "string" }, keep: { type: "string" } } as const;
  const { positionals, values } = parseArgs({ args, options, allowPositionals: true });
  const [path, range, test] = positionals;
  if (!path || !range || !test || positionals.length > 3) throw new Error(`Usage: ${USAGE}`);
  const from = process.env.INIT_CWD ?? ".";
  const replay = (root: string): Promise<Replay> =>
    replayCommits(root, { clone: resolve(from, path), range, test, policy: values.policy });
  if (!values.keep) return toRows(await inScratch(replay));
  mkdirSync(resolve(from, values.keep));
  return toRows(await replay(resolve(from, values.keep)));
}

function toRows({ commits, rounds, suiteRuns, cpuSeconds, megabytes, floor }: Replay): Row[] {
  const [unattended = [], last = []] = [rounds[0], rounds.at(-1)];
  const merged = unattended.filter(({ status }) => status === "merged").map(({ id }) => id);
  const free = listFreeOfOwner(commits);
  const left = last.filter(({ status }) => status !== "merged");
  const stuck = [...unattended.filter(({ status }) => status === "needs-approval"), ...left];
  const diskRow = (name: string, used: number): Row => ({
    name,
    measured: `${(used / (floor.megabytes + floor.cacheMegabytes)).toFixed(1)} times (${used.toFixed(1)} MB)`,
    baseline: `${floor.megabytes.toFixed(1)} MB (one checkout) + ${floor.cacheMegabytes.toFixed(1)} MB (what it adds to caches)`,
  });
  return [
    { name: "visits", measured: String(rounds.length - (left.length > 0 ? 0 : 1)), target: "at most 1" },
    {
      name: "merged unattended, of those that neither touch nor follow an owner's file",
      measured: `${free.filter((id) => merged.includes(id)).length} of ${free.length}`,
      baseline: `${merged.length} of all ${commits.length}; ${floor.failures} fail in a plain checkout`,
      target: "all",
    },
    {
      name: "suite runs a card",
      measured: `${(suiteRuns / commits.length).toFixed(2)} (${suiteRuns})`,
      target: "at most 1.6",
    },
    {
      name: "CPU",
      measured: `${(cpuSeconds / floor.cpuSeconds).toFixed(1)} times (${cpuSeconds.toFixed(1)} s)`,
      baseline: `${floor.cpuSeconds.toFixed(1)} s (one install, and one suite run a commit)`,
      target: "at most 2 times",
    },
    { ...diskRow("disk of LANE_HOME, with 4 Lanes", megabytes.last), target: "at most 2.5 times" },
    diskRow("the same at its peak", megabytes.peak),
    ...stuck.map(({ id, status, reason = "" }) => ({
      name: `card ${id}`,
      measured: `${status}: ${reason.replace(/[\s|]+/g, " ")}`,
    })),
  ];
}

function listFreeOfOwner(commits: readonly UpstreamCommit[]): string[] {
  const free: string[] = [];
  for (const { id, files, follows } of commits) {
    const changes = files.map((path) => ({ path, status: "modified" as const }));
    const touches = checkScope({ owns: ["**"], never: DEFAULT_PATHS.owner }, changes).length > 0;
    if (!touches && follows.every((earlier) => free.includes(earlier))) free.push(id);
  }
  return free;
}
