import { execFileSync } from "node:child_process";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** One measured figure. `bench/<area>.ts` exports `bench(): Promise<Row[]>`, and `bench/main.ts` prints the rows. */
export interface Row {
  /** The feature, the interface and the input: "trim, library, 10 MB log". */
  name: string;
  measured: string;
  /** What the same run measured without us, and what that was: "4 ms (split into lines)". */
  baseline?: string;
  target?: string;
}

export interface Timing {
  medianMs: number;
  p99Ms: number;
}

/** Times `work` after `prepare`, which is not counted, `runs` times over. */
export async function time<Input = undefined>(
  runs: number,
  work: (input: Input) => unknown,
  prepare?: (run: number) => Input | Promise<Input>,
): Promise<Timing> {
  const samples: number[] = [];
  for (let run = 0; run < runs; run++) {
    const input = (await prepare?.(run)) as Input;
    const start = performance.now();
    await work(input);
    samples.push(performance.now() - start);
  }
  return summarise(samples);
}

/** Node starting and doing nothing. Like every command measured here it gets no variables, since some slow its start. */
export function bareNode(): Promise<Timing> {
  return time(11, () => execFileSync(process.execPath, ["--eval", ""], { env: {} }));
}

export function summarise(samplesMs: readonly number[]): Timing {
  const sorted = samplesMs.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.min(sorted.length - 1, Math.floor(share * sorted.length))] ?? NaN;
  return { medianMs: at(0.5), p99Ms: at(0.99) };
}

/** "0.04 ms", "310 ms" or "2.8 s". */
export function duration(ms: number): string {
  if (ms >= 1000) return `${(ms / 1000).toFixed(1)} s`;
  return `${Math.abs(ms) >= 10 ? Math.round(ms) : Number(ms.toPrecision(2))} ms`;
}

/** Gives `work` an empty folder, and removes it afterwards. */
export async function inScratch<Result>(work: (root: string) => Promise<Result>): Promise<Result> {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "lane-bench-")));
  try {
    return await work(root);
  } finally {
    rmSync(root, { recursive: true, force: true, maxRetries: 5 });
  }
}
