import { type Check, isSameCheck, type Judgement, type Policy, type Task } from "@lane-stack/gate";

export type CheckResult = Judgement["evidence"]["checks"][number];
type TestCounts = Pick<CheckResult, "tests" | "skipped">;

export interface TrialFailure {
  /** Left out when it was the project's setup that failed. */
  check?: Check;
  /** "`npm test`". */
  name: string;
  /** The command, how it ended, and its output. */
  details: string;
  output?: string;
  /** How the user can retire the check, if it is another run's. */
  remedy?: string;
}

export interface TrialResult {
  failure?: TrialFailure;
  /** No part of it is a remembered result. */
  isFresh: boolean;
}

/** What one controller has learnt by running checks. */
export class TrialLog {
  /** The tests of bases that were begun, by commit and checks. */
  readonly bases = new Map<string, Promise<TrialResult & { endedAt: number }>>();
  /** The cards of the other runs, once they have been read. */
  otherCards: Array<{ name: string; task: Task }> | undefined;
  /** Their checks that the base has outgrown. */
  readonly outgrown: Check[] = [];
  /** How long each of the project's checks took when it last passed. */
  readonly #times = new Map<string, number>();
  readonly #tests = new Map<string, TestCounts>();

  noteTests(commit: string, results: readonly CheckResult[]): void {
    for (const { command, cwd, tests, skipped } of results) {
      this.#tests.set([commit, cwd, command].join("\0"), { tests, skipped });
    }
  }

  /** How many tests each check reported on the commit. Undefined unless they were run there. */
  findTests(commit: string, checks: readonly Check[]): Array<TestCounts | undefined> | undefined {
    const keys = checks.map(({ command, cwd }) => [commit, cwd, command].join("\0"));
    return this.#tests.has(keys[0] ?? "") ? keys.map((key) => this.#tests.get(key)) : undefined;
  }

  noteTimes({ checks }: Policy, results: readonly CheckResult[]): void {
    const passes = results.filter((result) => result.ok && checks.some((check) => isSameCheck(check, result)));
    for (const { command, cwd, ms } of passes) this.#times.set([cwd, command].join("\0"), ms);
  }

  get projectChecksMs(): number {
    return [...this.#times.values()].reduce((sum, ms) => sum + ms, 0);
  }
}
