/** The tokens that a launch, a job or a group of jobs used. */
export interface TokenUsage {
  /** Not counting `cached`. It includes what was written to the cache. */
  input: number;
  cached: number;
  output: number;
}

/** One launch of a Lane. A job has several when it moves on to other capacity or corrects its answer. */
export interface LaunchRecord {
  capacity: string;
  agent: string;
  /** The model that served it, or the one that was asked for if nobody said. */
  model: string;
  tokens: TokenUsage;
  /** Null for metered capacity that could not be metered. */
  costUsd: number | null;
}

/** Names are those of the last launch. Tokens and cost cover all of them. */
export interface JobSummary {
  id: string;
  role: string;
  capacity?: string;
  agent?: string;
  model?: string;
  session?: string;
  tokens: TokenUsage;
  costUsd: number | null;
  durationMs: number;
  /** The path of the job's log. */
  log: string;
}

/** What a job waits for, in the provider's words, and when it tries again. */
export interface JobWait {
  capacity: string;
  reason: string;
  until: string;
}

export interface LedgerEntry extends JobSummary {
  startedAt: string;
  /** `done`, `running`, `interrupted`, or the kind of failure. */
  outcome: string;
  repository: string;
  /** The first line of the brief. */
  title: string;
  labels: Record<string, string>;
  /** One for each launch. */
  attempts: LaunchRecord[];
  branch?: string;
  waiting?: JobWait;
}

export function totalTokens({ input, cached, output }: TokenUsage): number {
  return input + cached + output;
}

export function sumTokens(parts: ReadonlyArray<{ tokens: TokenUsage }>): TokenUsage {
  const sum = (kind: keyof TokenUsage): number => parts.reduce((total, { tokens }) => total + tokens[kind], 0);
  return { input: sum("input"), cached: sum("cached"), output: sum("output") };
}
