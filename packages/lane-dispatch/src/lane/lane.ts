import type { Ending } from "@lane-stack/host";
import type { AgentEvent } from "../agents/adapter.js";
import type { Failure } from "../agents/failure.js";
import type { MeteredUsage } from "../agents/usage.js";
import type { RuledOut } from "../capacity/capacity.js";
import type { UserConfig } from "../config/config-schema.js";
import type { CallWatcher } from "../relay/patience.js";

export interface LaneJob extends CallWatcher {
  config: UserConfig;
  env: NodeJS.ProcessEnv;
  brief: string;
  cwd: string;
  /** The agent's own home for this job: writable by the Lane, and kept for a resume. */
  stateDir: string;
  /** Ends a wait for the login. */
  signal?: AbortSignal;
  /** The launch waits for another Lane to refresh the login. If it still does at `until`, this is called again. */
  onLoginWait?(this: void, reason: string, until: number): void;
  /** Something that the user must know, and is told only once. */
  onWarning?(this: void, text: string): void;
  inputTokens?: number;
  readOnly?: boolean;
  effort?: string;
  /** From the earlier outcome, on the same capacity, `stateDir` and `cwd`. */
  resume?: AgentSession;
}

export interface AgentSession {
  id: string;
  /** The conversation's total so far, for agents that report no other. */
  usage?: MeteredUsage;
}

/** An agent that is ready to start. The caller owns the process, the sandbox and the clock. */
export interface Lane {
  argv: [string, ...string[]];
  env: Record<string, string>;
  stdin: string;
  /** What a sandbox must show, read-only, for the agent to run. */
  readPaths: string[];
  /** To be masked in all that is stored or shown. It grows when a login is refreshed. */
  secrets: string[];
  /** Aborts when the agent must be killed at once. `finish` says why. */
  stop: AbortSignal;
  read(line: string): AgentEvent[];
  /** Settles the money, remembers exhaustion and keeps a refreshed login. It must be called, however the run ended. */
  finish(end: LaneEnding): Promise<LaneOutcome>;
}

export interface LaneEnding {
  exitCode?: number | null;
  stderr: string;
  /** Why its caller ended it, if it did. */
  stopped?: Ending["stopped"];
  /** The machine slept after the model's last reply. */
  hasSlept?: boolean;
}

export interface LaneOutcome {
  text: string;
  session?: AgentSession;
  /** As the provider or the agent reported them. */
  servedModels: string[];
  /** Of this run alone. */
  usage?: MeteredUsage;
  /** Zero on free and flat-rate capacity, and undefined if it could not be metered. */
  costUsd?: number;
  /** Whether a model answered in this run. */
  hasReply: boolean;
  failure?: Failure;
  /** Set when the capacity failed and not the work, so that the next choice is worth a try. */
  ruledOut?: RuledOut;
}
