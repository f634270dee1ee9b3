import { type Ending, LineSplitter, Tail } from "@lane-stack/host";
import type { Choice, RuledOut } from "../capacity/capacity.js";
import type { Lane, LaneOutcome } from "../lane/lane.js";
import { openLane } from "../lane/open-lane.js";
import { type LaunchRecord, totalTokens } from "../ledger/entry.js";
import type { PooledWorkspace } from "../workspace/pooled-workspace.js";
import type { Job } from "./job.js";
import { WorkClock } from "./work-clock.js";

export interface LaunchSettings {
  choice: Choice;
  brief: string;
  inputTokens: number;
  stateDir: string;
  resume: LaneOutcome["session"];
  isUnderWay: boolean;
  totalMs: number;
  idleMs: number;
}

export type LaunchResult = { ruledOut: RuledOut } | EndedLaunch;

interface EndedLaunch {
  outcome: LaneOutcome;
  stopped: Ending["stopped"];
  /** What counts against the job's time limit. */
  workedMs: number;
  /** When the calls began to fail, if the agent was being held through that. */
  troubleSince: number | undefined;
}

const MAX_LINE_BYTES = 4 * 2 ** 20;
const STDERR_TAIL_BYTES = 16 * 1024;
/** How long an agent may go on after its last word. Some never exit by themselves. */
const LINGER_MS = 2000;
/** A pause this long breaks connections. Shorter ones also come from a busy machine. */
const SLEEP_MS = 10_000;

/** Launches one Lane on one choice of capacity, and adds the launch to the job's record. */
export async function runLane(job: Job, workspace: PooledWorkspace, settings: LaunchSettings): Promise<LaunchResult> {
  const { choice, brief, inputTokens, stateDir, resume, isUnderWay } = settings;
  const { name, agent } = choice.capacity;
  let lastReply = { workedMs: 0, sleptMs: 0 };
  let troubleSince: number | undefined;
  const { readOnly } = job.spec;
  const lane = await openLane(choice, {
    ...job.owner,
    brief,
    cwd: workspace.path,
    signal: job.signal,
    stateDir,
    inputTokens,
    readOnly,
    resume,
    isUnderWay,
    waitMs: job.spec.timeouts?.waitMs,
    onWait({ message }, delayMs) {
      troubleSince ??= Date.now();
      clock.hold(delayMs);
      if (delayMs > 0) job.beginWait(name, message, Date.now() + delayMs);
    },
    onLoginWait: (reason, until) => job.beginWait(name, reason, until),
    onWarning: (text) => job.log.tell({ type: "notice", text, isLasting: true }),
    onAnswering: () => job.announce(choice),
    onReply() {
      troubleSince = undefined;
      lastReply = { workedMs: clock.now(), sleptMs: clock.sleptMs };
    },
  });
  if ("ruledOut" in lane) return lane;

  // It starts here, since a wait for the login is no work.
  const clock = new WorkClock();
  const stderr = new Tail(STDERR_TAIL_BYTES);
  // Asking capacity again is part of the wait, until it answers. It takes the place of a launch that came to nothing.
  const isAsking = job.isWaiting && agent !== "command" && job.launches.some(({ capacity }) => capacity === name);
  const empty = job.launches.findIndex((launch) => launch.capacity === name && isEmpty(launch));
  if (isAsking && empty >= 0) job.launches.splice(empty, 1);
  const at = job.launches.push(recordLaunch(choice)) - 1;
  let ending: Ending | undefined;
  let outcome: LaneOutcome;
  try {
    job.log.secrets.push(lane.secrets, workspace.runner.copiedSecrets);
    job.recordProgress();
    if (!readOnly) workspace.beginWriting(job.id);
    if (!isAsking) job.announce(choice);
    ending = await follow(job, workspace, lane, { ...settings, clock: clock.now }, stderr);
  } finally {
    const hasSlept = clock.sleptMs - lastReply.sleptMs > SLEEP_MS;
    outcome = await lane.finish({ ...ending, stderr: stderr.text(), hasSlept });
    job.launches[at] = recordLaunch(choice, outcome);
  }
  const workedMs = outcome.ruledOut ? lastReply.workedMs : clock.now();
  return { outcome, stopped: ending.stopped, workedMs, troubleSince };
}

async function follow(
  job: Job,
  workspace: PooledWorkspace,
  lane: Lane,
  settings: LaunchSettings & { clock: () => number },
  stderr: Tail,
): Promise<Ending> {
  const { log, spec } = job;
  const kill = new AbortController();
  const killNow = (): void => kill.abort();
  let linger: NodeJS.Timeout | undefined;
  const lines = {
    stdout: new LineSplitter(MAX_LINE_BYTES, (line) => {
      for (const event of lane.read(line)) {
        if (event.type === "result") linger ??= setTimeout(killNow, LINGER_MS);
        else log.relay(event);
      }
    }),
    stderr: new LineSplitter(MAX_LINE_BYTES, (text) => log.relay({ type: "text", text }, { live: false })),
  };
  lane.stop.addEventListener("abort", killNow);
  try {
    const ending = await workspace.runner.run(
      {
        argv: lane.argv,
        env: { ...lane.env, LANE_JOB: job.id },
        readOnly: spec.readOnly,
        read: lane.readPaths,
        write: [settings.stateDir],
      },
      {
        stdin: lane.stdin,
        totalMs: settings.totalMs,
        idleMs: settings.idleMs,
        clock: settings.clock,
        signal: job.signal,
        kill: kill.signal,
        onOutput(chunk, stream) {
          if (stream === "stderr") stderr.push(chunk);
          if (stream === "stdout" || !log.isFull) lines[stream].push(chunk);
          log.flush();
        },
      },
    );
    const hadFinished = linger !== undefined && ending.stopped !== "cancelled";
    lines.stdout.end();
    lines.stderr.end();
    log.flush();
    return hadFinished ? { ...ending, stopped: undefined } : ending;
  } finally {
    clearTimeout(linger);
  }
}

function isEmpty({ tokens, costUsd }: LaunchRecord): boolean {
  return totalTokens(tokens) === 0 && !costUsd;
}

function recordLaunch({ capacity }: Choice, outcome?: LaneOutcome): LaunchRecord {
  const { input = 0, cacheRead = 0, cacheWrite = 0, output = 0 } = outcome?.usage ?? {};
  const isPaidFor = capacity.cost === "free" || capacity.cost === "flat-rate";
  return {
    capacity: capacity.name,
    agent: capacity.agent,
    model: outcome?.servedModels.join(", ") || capacity.model,
    tokens: { input: input + cacheWrite, cached: cacheRead, output },
    costUsd: outcome?.costUsd ?? (isPaidFor ? 0 : null),
  };
}
