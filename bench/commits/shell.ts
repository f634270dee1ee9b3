import { spawn, spawnSync } from "node:child_process";
import { text } from "node:stream/consumers";

export interface Place {
  cwd: string;
  env: NodeJS.ProcessEnv;
}

const MAX_OUTPUT_BYTES = 2 ** 30;
/** Makes the shell the first process of a namespace, where it inherits the CPU time of every sandbox and orphan. */
const AS_INIT = "unshare --map-current-user --pid --fork --kill-child --mount-proc".split(" ");
const TIMED = '"$@" >&2; code=$?; sleep 0.1; times; exit $code';

/** What the program printed. Throws unless it succeeds. */
export function output({ cwd, env }: Place, program: string, ...args: string[]): Buffer {
  const result = spawnSync(program, args, { cwd, env, maxBuffer: MAX_OUTPUT_BYTES });
  if (result.status === 0) return result.stdout;
  throw new Error(`${program} ${args.join(" ")} failed in ${cwd}: ${String(result.error ?? result.stderr)}`);
}

export function git(place: Place, ...args: string[]): string {
  return output(place, "git", ...args)
    .toString()
    .trim();
}

/** Runs a program, and adds up the user and system time of all that it starts. */
export function withCpuTime({ cwd, env }: Place, ...argv: string[]): { ok: boolean; seconds: number; log: string } {
  const [program = "", ...args] = [...(process.platform === "linux" ? AS_INIT : []), "sh", "-c", TIMED, "sh", ...argv];
  const result = spawnSync(program, args, { cwd, env, encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES });
  const times = [...(result.stdout ?? "").matchAll(/(\d+)m([\d.]+)s/g)];
  if (times.length === 0) throw new Error(`${argv.join(" ")} could not be timed: ${result.error ?? result.stderr}`);
  const seconds = times.reduce((sum, [, minutes, rest]) => sum + Number(minutes) * 60 + Number(rest), 0);
  return { ok: result.status === 0, seconds, log: result.stderr };
}

/** A file with several hard links counts once. */
export function megabytes(place: Place, folder: string): number {
  return Number.parseInt(output(place, "du", "-sk", folder).toString(), 10) / 1024;
}

/** Measures a folder twice a second, until the function that it returns is called. That resolves with the most it saw. */
export function watchMegabytes(folder: string): () => Promise<number> {
  const script = 'while kill -0 $PPID; do du -sk "$1"; sleep 0.5; done';
  const sampler = spawn("sh", ["-c", script, "sh", folder], { stdio: ["ignore", "pipe", "ignore"] });
  const printed = text(sampler.stdout);
  return async () => {
    sampler.kill();
    return Math.max(0, ...((await printed).match(/^\d+/gm) ?? []).map(Number)) / 1024;
  };
}
