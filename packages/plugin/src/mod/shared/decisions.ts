export const DECISIONS_VERSION = 1;
/** Below `LANE_HOME`. It holds files of JSON lines, whose names sort by the time when each was begun. */
export const DECISIONS_FOLDER = "decisions";

export interface TrimDecision {
  kind: "trim";
  tool: string;
  toolUseId: string;
  charsBefore: number;
  charsAfter: number;
  blocksHidden: number;
  /** Reported, but not cut. */
  shadow: boolean;
}

export interface RecallDecision {
  kind: "recall";
  by: "stub" | "range" | "search";
  found: boolean;
  chars: number;
}

export interface CompactionDecision {
  kind: "compaction";
  outcome: "compacted" | "summary" | "skipped";
  trigger: string;
  reason: string;
  charsBefore: number;
  charsAfter?: number;
}

export interface RouteDecision {
  kind: "route";
  task: string;
  by: "local" | "jev";
  reason: string;
  effortBefore?: string | number;
  effort?: string | number;
  /** Set when a subagent was moved to this model. */
  model?: string;
  /** Why Jev was asked in vain. */
  jevFailure?: string;
}

/** Sizes and reasons only: the log holds none of the conversation's text. */
export type Decision = (TrimDecision | RecallDecision | CompactionDecision | RouteDecision) & { agentId?: string };

export type LoggedDecision = Decision & { v: typeof DECISIONS_VERSION; at: string; session: string };

export function isDecisionFile(name: string): boolean {
  return /^\d{8}T\d{9}-[\da-f]{8}\.jsonl$/.test(name);
}

export function newDecisionFile(at: string): string {
  return `${at.replace(/[^\dT]/g, "")}-${crypto.randomUUID().slice(0, 8)}.jsonl`;
}
