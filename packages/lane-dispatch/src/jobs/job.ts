import { existsSync, mkdirSync } from "node:fs";
import { acquireAnyLock, homePath, type Lock, lockHolder, sha256, tryLock, writeState } from "@lane-stack/host";
import { headOf, secretsIn } from "@lane-stack/jev";
import type { Capacity, Choice } from "../capacity/capacity.js";
import type { UserContext } from "../config/user-context.js";
import { type LaunchRecord, type JobSummary, type JobWait, type LedgerEntry, sumTokens } from "../ledger/entry.js";
import { recordEnded, recordInterrupted, recordRunning } from "../ledger/ledger.js";
import { JOB_FORMAT_VERSION, type JobFiles, jobFiles, newJobId } from "./job-files.js";
import { JobLog } from "./job-log.js";
import { removeOldRecords } from "./prune-jobs.js";
import type { JobEnd, JobFailed, JobSpec } from "./types.js";

const CANCEL_CHECK_MS = 300;
const TITLE_CHARACTERS = 100;

export const CANCELLED: JobFailed = { status: "failed", kind: "cancelled", message: "The job was cancelled." };

/** A job's records from its start to its end: its folder, its log and its line in the ledger. */
export class Job {
  readonly id: string;
  readonly spec: JobSpec;
  readonly owner: UserContext;
  readonly files: JobFiles;
  readonly log: JobLog;
  readonly launches: LaunchRecord[] = [];
  session: string | undefined;
  readonly #repository: string;
  readonly #startedAt = new Date();
  readonly #cancellation = new AbortController();
  readonly #cancel = (): void => this.#cancellation.abort();
  #permit: Lock | undefined;
  #capacityPermit: Lock | undefined;
  #wait: JobWait | undefined;
  #announced: string | undefined;

  constructor(spec: JobSpec, owner: UserContext, repository: string, id = newJobId()) {
    this.id = id;
    this.spec = spec;
    this.owner = owner;
    this.files = jobFiles(owner.env, id);
    this.log = new JobLog(this.files.log, secretsIn(owner.env), spec.onEvent);
    this.#repository = repository;
  }

  /** Aborts with the caller's signal, or when `lane job cancel` asks. */
  get signal(): AbortSignal {
    return this.#cancellation.signal;
  }

  get isWaiting(): boolean {
    return this.#wait !== undefined;
  }

  get title(): string {
    const { resume, brief } = this.spec;
    const [firstLine = ""] = (resume && !resume.briefSuffices ? resume.followUp : brief).trim().split("\n", 1);
    return headOf(this.log.mask(firstLine), TITLE_CHARACTERS);
  }

  /** Runs `work` on the record: however it ends, the ledger gets one line. */
  async record<End extends JobEnd & { outcome?: string; branch?: string }>(
    work: () => Promise<End>,
  ): Promise<JobSummary & End> {
    const { signal } = this.spec;
    mkdirSync(this.files.folder, { recursive: true, mode: 0o700 });
    recordInterrupted(this.owner.env);
    removeOldRecords(this.owner.env);
    this.recordProgress();
    const cancelCheck = setInterval(() => existsSync(this.files.cancel) && this.#cancel(), CANCEL_CHECK_MS);
    signal?.addEventListener("abort", this.#cancel);
    if (signal?.aborted) this.#cancel();
    try {
      const end = await work().catch((error: unknown) => {
        this.#end({
          status: "failed",
          kind: "crashed",
          message: this.log.mask((error as Error).message),
          outcome: "error",
        });
        throw error;
      });
      return this.#end(end);
    } finally {
      clearInterval(cancelCheck);
      signal?.removeEventListener("abort", this.#cancel);
      this.releasePermits();
    }
  }

  /** Waits until fewer than the user's `parallel` Lanes run, in all processes. False if cancelled meanwhile. */
  async acquirePermit(): Promise<boolean> {
    const { config, env } = this.owner;
    const permits = Array.from({ length: config.parallel }, (_, number) => homePath(env, "locks", `lane-${number}`));
    try {
      this.#permit ??= await acquireAnyLock(permits, {
        signal: this.signal,
        onWait: () => this.log.tell({ type: "queued" }),
      });
      return true;
    } catch (error) {
      if (this.signal.aborted) return false;
      throw error;
    }
  }

  /** Takes one of a capacity's own `parallel` Lanes, in place of any that the job holds. False if all are taken. */
  tryCapacityPermit(capacity: Capacity): boolean {
    this.#capacityPermit?.release();
    this.#capacityPermit = undefined;
    for (const path of this.#listCapacityPermits(capacity)) this.#capacityPermit ??= tryLock(path);
    return capacity.parallel === undefined || this.#capacityPermit !== undefined;
  }

  hasFreeLane(capacity: Capacity): boolean {
    return this.#listCapacityPermits(capacity).some((path) => lockHolder(path) === undefined);
  }

  /** A job that waits with no agent running keeps no other job from its Lane. */
  releasePermits(): void {
    this.#permit?.release();
    this.#capacityPermit?.release();
    this.#permit = this.#capacityPermit = undefined;
  }

  /** Shows a wait in the log, the live events and the job's status. */
  beginWait(capacity: string, reason: string, until: number): void {
    const words = this.log.mask(reason).replace(/\s+/g, " ");
    const wait = { capacity, reason: words, until: new Date(until).toISOString() };
    if (JSON.stringify(wait) === JSON.stringify(this.#wait)) return;
    this.#wait = wait;
    this.recordProgress();
    this.log.tell({ type: "waiting", ...wait });
  }

  /** Says that the job is at work on this capacity, unless that is no news. */
  announce({ capacity: { name, model }, notes }: Choice): void {
    this.#endWait();
    if (this.#announced === name) return;
    this.#announced = name;
    this.log.tell({ type: "started", job: this.id, capacity: name, model, log: this.files.log });
    for (const text of notes) this.log.tell({ type: "notice", text });
  }

  #endWait(): void {
    if (!this.#wait) return;
    this.#wait = undefined;
    this.recordProgress();
    this.log.tell({ type: "continuing" });
  }

  recordProgress(): void {
    recordRunning(this.owner.env, this.#entry("running"));
  }

  #end<End extends JobEnd & { outcome?: string; branch?: string }>(end: End): JobSummary & End {
    this.#endWait();
    const outcome = end.outcome ?? nameOutcome(end);
    const result = { ...this.#summarize(), ...end };
    if ("message" in end) this.log.relay({ type: "notice", text: end.message }, { live: false });
    this.log.flush();
    writeState(this.files.result, JOB_FORMAT_VERSION, { ...result, outcome }, { durable: false });
    recordEnded(this.owner.env, { ...this.#entry(outcome), durationMs: result.durationMs, branch: end.branch });
    return result;
  }

  #listCapacityPermits({ name, parallel = 0 }: Capacity): string[] {
    if (parallel === 0) return [];
    const key = sha256(name).slice(0, 16);
    return Array.from({ length: parallel }, (_, at) => homePath(this.owner.env, "locks", `capacity-${key}-${at}`));
  }

  #summarize(): JobSummary {
    const { capacity, agent, model } = this.launches.at(-1) ?? {};
    const costs = this.launches.map(({ costUsd }) => costUsd);
    return {
      id: this.id,
      role: this.spec.role,
      capacity,
      agent,
      model,
      session: this.session,
      tokens: sumTokens(this.launches),
      costUsd: costs.includes(null) ? null : costs.reduce((total: number, cost) => total + (cost ?? 0), 0),
      durationMs: Date.now() - this.#startedAt.getTime(),
      log: this.files.log,
    };
  }

  #entry(outcome: string): LedgerEntry {
    const { resume, labels = {} } = this.spec;
    return {
      ...this.#summarize(),
      startedAt: this.#startedAt.toISOString(),
      outcome,
      repository: this.#repository,
      title: this.title,
      labels: resume ? { ...labels, resumes: resume.job } : labels,
      attempts: this.launches,
      waiting: this.#wait,
    };
  }
}

function nameOutcome(end: JobEnd): string {
  if (end.status === "done" && end.question) return "blocked";
  return end.status === "failed" ? end.kind : end.status;
}
