import type { Verdict } from "@lane-stack/gate";

/** The format version of an attempt's `judgement.json`. */
export const JUDGEMENT_VERSION = 1;

/** A task's own change: `commit` is one commit on top of `base`. */
export interface Work {
  base: string;
  commit: string;
  tree: string;
}

/** A task's last writer. The next one goes on with its conversation, or else is told its report. */
export interface LastWriter {
  job: string;
  /** A conversation can go on only in the worktree in which it began. */
  workspace: string;
  /** Of the text that it was given. If the task's differs, the next writer is told that the task has changed. */
  taskHash: string;
  endedAt?: string;
  report?: string;
  /** It ended with `BLOCKED:`. */
  hasAsked?: boolean;
  /** What the owner said to the task's last question. It holds for every later writer. */
  answer?: string;
  /** What it made that looks like work, and that git ignores. */
  ignored?: string[];
}

/** All that is needed to go on with a task in another process. Plain JSON. */
export interface Progress {
  /** The number of the last attempt that began. */
  attempt: number;
  /** Attempts that count against the policy's limit. One that was interrupted does not. */
  failures: number;
  work?: Work;
  /** The writer that was at work on `base` when this was stored. If it died, the next one goes on from what it left. */
  writing?: { job: string; base: string };
  /** The writer has finished `work`, and it awaits a judgement. */
  unjudged?: boolean;
  /** `work` was on record as accepted, with no valid receipt. `lane run` has it judged again, and `lane merge` does not. */
  isReceiptLost?: boolean;
  /** The user has retried work that failed on a red base. If it still fails there, a writer goes on with it. */
  isRetried?: boolean;
  /** The policy or a red base has changed since `work` began, so it is judged on the newer base. */
  outdated?: boolean;
  /** The project's checks ran fewer tests with `work` in the merge queue, so the judge runs them too. */
  withProjectChecks?: boolean;
  /** What the next writer is told about the last failure. */
  feedback?: string;
  /** The user's part of `feedback`, until a writer has been told. It outlasts an edit of the task. */
  note?: string;
  /** Of the text under which the task was merged, before it was edited. */
  mergedHash?: string;
  /** The commit that the user approved. */
  approved?: string;
  /** Reviews that are already paid for. Each holds for as long as the tree stays the same. */
  verdicts?: Verdict[];
  /** The final message of the writer of `work`. */
  report?: string;
  writer?: LastWriter;
  /** What has changed in the task's text since `writer` was briefed, in words for the next one. */
  changed?: string;
  /** The latest verdict of each reviewer on earlier work, whose findings its next review is told. */
  reviewed?: Verdict[];
  /** The model that wrote `work`, which its reviewers avoid. */
  model?: string;
}
