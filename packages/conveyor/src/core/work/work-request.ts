import type { Check, gatherContext, judge, Judgement, Policy, Task } from "@lane-stack/gate";
import {
  type JobEvent,
  type JobRequest,
  type JobResult,
  totalTokens,
  type UserConfig,
  type Workspace,
} from "@lane-stack/lane-dispatch";
import type { Progress, Work } from "./progress.js";

type JudgeOptions = Parameters<typeof judge>[0];

export interface WorkRequest {
  task: Task;
  policy: Policy;
  /** A checkout of the repository. It is only read. */
  root: string;
  env: NodeJS.ProcessEnv;
  config: UserConfig;
  /** The commit that the task starts from. Earlier work in `progress` is carried onto it. */
  base: string;
  progress?: Progress;
  /** Left out where review is off, or runs elsewhere. */
  review?: JudgeOptions["review"];
  /** The checks of the tasks that this one builds on, so that it cannot weaken their tests. */
  neighbourChecks?: readonly Check[];
  /** What the tasks that it depends on did, for its writer. */
  dependencies?: Parameters<typeof gatherContext>[2];
  /** What the judge must know about work that goes to a pull request. */
  judging?: Pick<JudgeOptions, "isPushedBeforeApproval" | "rejected">;
  /** How many failures end the task. By default, the limit for a card. */
  attempts?: number;
  /** Added to the writer's brief. */
  instructions?: string;
  /** Of the task's commit. Its title by default. */
  message?: string;
  /** For the ledger. */
  labels?: Record<string, string>;
  timeouts?: JobRequest["timeouts"];
  /** The ref that keeps an attempt's commit. */
  ref(this: void, attempt: number): string;
  /** Where an attempt's brief and judgement are written. */
  folder?(this: void, attempt: number): string;
  /** Asked before each launch of a writer. */
  mayWrite?(this: void): boolean;
  /** Called at the last moment before a writer or the reviewers start. It may abort `signal`, and throw. */
  beforeLaunch?(this: void): void;
  /** Asked when a check refuses the work. If so, the task ends with its work unjudged, and no attempt is spent. */
  isBaseToBlame?(this: void, failure: Judgement["evidence"]["checks"][number]): Promise<boolean>;
  signal?: AbortSignal;
  /** Store `progress` here to survive a crash. The work waits for a promise, except after `started` and `activity`. */
  onEvent?(this: void, event: WorkEvent, progress: Progress): void | Promise<void>;
}

export type WorkEvent =
  | { type: "started"; capacity: string; model: string; log: string }
  | { type: "activity"; event: JobEvent }
  /** The writer has ended, and what it left is committed. `progress.unjudged` says whether it finished. */
  | { type: "written"; job: JobResult; work: Work; ignored?: Awaited<ReturnType<Workspace["snapshot"]>>["ignored"] }
  | { type: "judging" }
  | { type: "judged"; judgement: Judgement; spent: AttemptCost };

export interface AttemptCost {
  tokens: number;
  costUsd: number;
}

export type WorkEnding = { reason: string } & (
  | { outcome: "accepted"; work: Work; judgement: Judgement & { outcome: "accepted" }; report: string }
  | {
      outcome: "blocked";
      /** The cause is not the work, such as a failed `setup`, so attempts are left. */
      stalled?: boolean;
      /** One model call costs more than the role's whole `max_usd`. */
      exceedsDailyCap?: boolean;
      /** The check that refused the work fails in the same way without it. */
      baseIsRed?: boolean;
      /** The writer ended with `BLOCKED:` and this. No attempt is spent, and its work is in `progress`. */
      question?: string;
      /** The judgement that refused the last attempt. */
      judgement?: Judgement;
    }
  | { outcome: "needs-approval" | "stopped" }
  | { outcome: "no-capacity"; refillsAt?: string; isOffline?: true }
);

export type WorkResult = WorkEnding & AttemptCost & { progress: Progress };

/** One task at work: what was asked, and what has become of it so far. */
export interface WorkSession extends AttemptCost {
  request: WorkRequest;
  workspace: Workspace;
  progress: Progress;
  /** How many failures end the task. */
  attempts: number;
}

export function jobSpent({ tokens, costUsd }: JobResult): AttemptCost {
  return { tokens: totalTokens(tokens), costUsd: costUsd ?? 0 };
}
