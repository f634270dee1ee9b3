import { once } from "node:events";
import { statSync } from "node:fs";
import { availableParallelism } from "node:os";
import { basename } from "node:path";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { InputError } from "@lane-stack/host";
import type { LoggedDecision } from "../mod/shared/decisions.js";
import { changedContext } from "./actual.js";
import { measureCharsPerToken } from "./chars-per-token.js";
import { type ReplayedRequest, replay } from "./replay.js";
import { readTranscript, type Thread } from "./transcript.js";
import { withMod } from "./with-mod.js";
import { withoutMod } from "./without-mod.js";

export interface ReplayedThread extends Omit<Thread, "events"> {
  hadMod: boolean;
  requests: ReplayedRequest[];
}

export interface ReplayedFile {
  threads: ReplayedThread[];
  unreadableLines: number;
}

/** What the mod changed, by session. */
type Logs = Map<string, LoggedDecision[]>;
type Reply = { replayed: ReplayedFile } | { inputError: string };

/**
 * How much text makes a worker pay. V8 compiles the code anew for each, which keeps a second core busy for about a
 * second. Where no core is spare for that, it takes the time from the other workers.
 */
const BYTES_A_WORKER = { withSpareCore: 4_000_000, without: 16_000_000 };
const MAX_WORKERS = 4;

/** Replays each transcript, on several cores if there is enough to do. The results are in the order of the files. */
export async function replayFiles(
  files: readonly string[],
  decisions: readonly LoggedDecision[],
  onReplayed: (count: number) => void,
): Promise<ReplayedFile[]> {
  const logs: Logs = new Map();
  for (const decision of decisions.filter(changedContext)) {
    if (!logs.has(decision.session)) logs.set(decision.session, []);
    logs.get(decision.session)?.push(decision);
  }
  const sizes = files.map((file) => statSync(file, { throwIfNoEntry: false })?.size ?? 0);
  const workers = Array.from({ length: countWorkers(sizes) }, () => startWorker(logs));

  const results: ReplayedFile[] = [];
  // The largest go first, so that none is left to run alone at the end.
  const waiting = [...files.entries()].sort(([a], [b]) => sizes[b]! - sizes[a]!);
  let done = 0;
  const takeFiles = async (worker?: Worker): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const [index, file] = next;
      results[index] = await (worker ? askWorker(worker, file) : replayFile(file, logs));
      onReplayed(++done);
    }
  };
  try {
    await (workers.length > 0 ? Promise.all(workers.map(takeFiles)) : takeFiles());
    return results;
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

/** None, where one would do. */
function countWorkers(sizes: readonly number[]): number {
  const bytes = sizes.reduce((sum, size) => sum + size, 0);
  const cores = availableParallelism();
  const paying = Math.max(
    Math.min(cores / 2, bytes / BYTES_A_WORKER.withSpareCore),
    Math.min(cores, bytes / BYTES_A_WORKER.without),
  );
  const count = Math.min(Math.floor(paying), MAX_WORKERS, sizes.length);
  return count > 1 ? count : 0;
}

async function replayFile(file: string, logs: Logs): Promise<ReplayedFile> {
  const transcript = await readTranscript(file);
  const threads: ReplayedThread[] = [];
  for (const thread of transcript.threads) {
    const session = thread.session || basename(file);
    const log = logs.get(session);
    const charsPerToken = measureCharsPerToken(thread.events);
    const requests = await replay(thread, log ? withoutMod(log, charsPerToken) : withMod(charsPerToken));
    threads.push({
      session,
      project: thread.project,
      isSubagent: thread.isSubagent,
      hadMod: log !== undefined,
      requests,
    });
  }
  return { threads, unreadableLines: transcript.unreadableLines };
}

/** A worker runs this same file, and so needs no entry of its own in the bundle. */
function startWorker(logs: Logs): Worker {
  return new Worker(import.meta.filename, { workerData: { savingsLogs: logs } });
}

async function askWorker(worker: Worker, file: string): Promise<ReplayedFile> {
  worker.postMessage(file);
  const [reply] = (await once(worker, "message")) as [Reply];
  if ("inputError" in reply) throw new InputError(reply.inputError);
  return reply.replayed;
}

async function answer(file: string, logs: Logs): Promise<void> {
  try {
    parentPort?.postMessage({ replayed: await replayFile(file, logs) } satisfies Reply);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    parentPort?.postMessage({ inputError: error.message } satisfies Reply);
  }
}

const { savingsLogs } = (workerData ?? {}) as { savingsLogs?: Logs };
if (savingsLogs) parentPort?.on("message", (file: string) => void answer(file, savingsLogs));
