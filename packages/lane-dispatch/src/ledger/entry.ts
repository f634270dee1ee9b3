export interface Tokens {
  /** Not counting `cached`. */
  input: number;
  cached: number;
  output: number;
}

/** One launch of a Lane. A job has several when it moves on to other capacity or corrects its answer. */
export interface Attempt {
  capacity: string;
  agent: string;
  /** The model that served it, or the one that was asked for if nobody said. */
  model: string;
  tokens: Tokens;
  /** Null for metered capacity that could not be metered. */
  costUsd: number | null;
}

/** Names are those of the last attempt. Tokens and cost cover all of them. */
export interface JobFacts {
  id: string;
  role: string;
  capacity?: string;
  agent?: string;
  model?: string;
  session?: string;
  tokens: Tokens;
  costUsd: number | null;
  durationMs: number;
  /** The path of the job's log. */
  log: string;
}

export interface LedgerEntry extends JobFacts {
  startedAt: string;
  /** `done`, `running`, `interrupted`, or the kind of failure. */
  outcome: string;
  repository: string;
  /** The first line of the brief. */
  title: string;
  labels: Record<string, string>;
  attempts: Attempt[];
  branch?: string;
}

export function sumTokens(parts: ReadonlyArray<{ tokens: Tokens }>): Tokens {
  const sum = (kind: keyof Tokens): number => parts.reduce((total, { tokens }) => total + tokens[kind], 0);
  return { input: sum("input"), cached: sum("cached"), output: sum("output") };
}
