import { type Policy, readPolicy } from "@lane-stack/gate";
import { branchTip, type Repository } from "@lane-stack/host";
import type { CommitRules } from "@lane-stack/host/committing";
import type { UnnamedCommit } from "../../core/state/unnamed-commits.js";
import { Semaphore } from "./semaphore.js";

/** The base branch at one moment. */
export interface Base {
  tip: string;
  policy: Policy;
  /** For a run's own branch, which cannot change the policy: the commit of the real base that has it. */
  policyAt?: string;
}

/** The branch that a run starts from and merges into. */
export class BaseBranch {
  /** Those that may hold the work of the run's open cards, as this controller found them. */
  unnamedCommits: readonly UnnamedCommit[] = [];
  private readonly turn = new Semaphore(1);

  constructor(
    private readonly repository: Repository,
    readonly name: string,
    private last: Base,
    /** The user's rules for commits on this branch. */
    public rules: CommitRules,
  ) {}

  async read(): Promise<Base> {
    const tip = await branchTip(this.repository, this.name);
    const { policy, policyAt } = this.last;
    if (tip !== this.last.tip)
      this.last = { tip, policyAt, policy: policyAt ? policy : await readPolicy(this.repository.root, tip) };
    return this.last;
  }

  /** Runs `work` while this controller lands nothing else, so that the branch's tip and the cards' states agree. */
  async hold<Result>(work: () => Promise<Result>): Promise<Result> {
    const release = await this.turn.acquire();
    try {
      return await work();
    } finally {
      release();
    }
  }
}
