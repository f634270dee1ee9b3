import type { RepositoryStatus } from "../api/read-repository.js";
import type { Remote } from "../api/remote.js";
import { findExpiredLeases, findRecord, isCoolingDown, listRefills } from "./leases.js";
import { findOwnHolder } from "./own-leases.js";
import { type Lease, readSharedState, type WorkRecord } from "./shared-state.js";

/** What all machines share, as it was when it was read. */
export interface GateState {
  /** The default branch. */
  branch: string;
  /** Oldest first. */
  records: WorkRecord[];
  leases: Lease[];
  /** Those of `leases` whose time is up, or whose process on this machine has died. */
  expiredLeases: Lease[];
  /** When each capacity that is spent in Actions refills. */
  refills: Record<string, string>;
  /** Where the work of a lease is being done. */
  locate(claim: NonNullable<WorkRecord["claim"]>): "this machine" | "another machine" | "Actions";
  findRecord(issues: readonly number[]): WorkRecord | undefined;
  /** After a lack of capacity or an infrastructure failure, work of that kind waits in that place. */
  isCoolingDown(inActions: boolean, kind: Lease["kind"]): boolean;
}

export async function readGateState(remote: Remote, { branch, stateCommit }: RepositoryStatus): Promise<GateState> {
  const state = await readSharedState(remote, stateCommit);
  return {
    branch,
    records: state.lanes,
    leases: state.lanes.flatMap(({ claim }) => claim?.order ?? []),
    expiredLeases: findExpiredLeases(state, remote.env),
    refills: listRefills(state),
    locate: (claim) =>
      findOwnHolder(remote.env, claim)
        ? "this machine"
        : claim.order.share === undefined
          ? "another machine"
          : "Actions",
    findRecord: (issues) => findRecord(state, issues),
    isCoolingDown: (inActions, kind) => isCoolingDown(state, inActions, kind),
  };
}
