import { randomBytes } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import { isAlive, utcDay } from "@lane-stack/host";
import type { Remote } from "../api/remote.js";
import { findOwnHolder, forgetLease, noteLease } from "./own-leases.js";
import { type Lease, type SharedState, updateSharedState, type WorkRecord } from "./shared-state.js";

export interface LeaseRequest extends Omit<Lease, "id" | "expires" | "share"> {
  /** The record on which the request was planned. If it has changed since, another machine has acted. */
  seen: WorkRecord | undefined;
  maxLanes: number;
  inActions: boolean;
}

/** What a lease used, and how it leaves its record. */
export interface LeaseResult
  extends Partial<Pick<WorkRecord, "pull" | "changedLines" | "judged" | "gaveUp" | "writerModel" | "kept">> {
  rounds: number;
  tokens: number;
  /** Left out, all that was reserved counts as spent. */
  share?: number;
  isInfrastructureFailure?: boolean;
  /** Until then, no more work of this kind is started in the same place. */
  cooldownUntil?: string;
  /** When each capacity that an Actions job found spent refills. */
  refills?: Record<string, string>;
}

/** The time that is kept back to deliver, before the lease expires and another machine takes the work. */
export const DELIVERY_MS = 15 * 60_000;
const LEASE_MS = 120 * 60_000;
/** Records of finished work are kept for the report. */
const MAX_RECORDS = 1000;

export function findRecord(state: SharedState, issues: readonly number[]): WorkRecord | undefined {
  return state.lanes.findLast((record) => isDeepStrictEqual(record.issues, issues));
}

/** Takes the issues for this machine or for an Actions job, atomically. Undefined if another was first, or all Lanes are taken. */
export async function acquireLease(
  remote: Remote,
  { seen, maxLanes, inActions, ...wanted }: LeaseRequest,
): Promise<Lease | undefined> {
  const id = randomBytes(6).toString("hex");
  if (!inActions) noteLease(remote.env, id);
  const granted = await updateSharedState(remote, `Claim ${wanted.issues.join(", ")} to ${wanted.kind}`, (state) => {
    const held = state.lanes.flatMap((record) => record.claim?.order ?? []);
    const isTaken = held.some(({ issues }) => issues.some((number) => wanted.issues.includes(number)));
    if (isTaken || held.length >= maxLanes || !isDeepStrictEqual(findRecord(state, wanted.issues), seen))
      return undefined;

    const expires = new Date(Date.now() + LEASE_MS).toISOString();
    const lease: Lease = {
      ...wanted,
      id,
      expires,
      ...(inActions && { share: freeShare(state, held) / (maxLanes - held.length) }),
    };
    const record = findRecord(state, wanted.issues) ?? addRecord(state, wanted.issues);
    if (record.gaveUp) Object.assign(record, { rounds: 0, mishaps: 0, tokens: 0, gaveUp: false });
    if (!wanted.pull) delete record.pull;
    record.claim = { order: lease };
    return lease;
  });
  if (!granted) forgetLease(remote.env, id);
  return granted;
}

/** Makes the lease last long enough to deliver. False if it has passed on, as it may while a laptop sleeps. */
export function renewLease(remote: Remote, lease: Lease): Promise<boolean> {
  return updateSharedState(remote, `Deliver ${lease.issues.join(", ")}`, ({ lanes }) => {
    const held = lanes.find((record) => record.claim?.order.id === lease.id)?.claim?.order;
    const needed = Date.now() + DELIVERY_MS;
    if (held && Date.parse(held.expires) < needed) held.expires = new Date(needed).toISOString();
    return held !== undefined;
  });
}

/** Ends a lease. False when it was no longer held. */
export async function releaseLease(
  remote: Remote,
  lease: Lease,
  { rounds, tokens, share, isInfrastructureFailure, cooldownUntil, refills, ...rest }: LeaseResult,
): Promise<boolean> {
  const wasHeld = await updateSharedState(remote, `Release ${lease.issues.join(", ")}`, (state) => {
    const record = state.lanes.find((one) => one.claim?.order.id === lease.id);
    if (!record) return false;
    delete record.claim;
    const isRepeat = rest.judged !== undefined && rest.judged === record.judged;
    if (cooldownUntil) state.rests[cooldownKey(lease.share !== undefined, lease.kind)] = cooldownUntil;
    if (refills) state.refills = { ...listRefills(state), ...refills };
    Object.assign(record, rest);
    record.rounds += rounds;
    record.tokens += tokens;
    record.totalTokens += tokens;
    record.mishaps = isInfrastructureFailure || isRepeat ? record.mishaps + 1 : 0;
    if (lease.share !== undefined)
      state.spent = { day: utcDay(new Date()), share: spentToday(state) + (share ?? lease.share) };
    return true;
  });
  forgetLease(remote.env, lease.id);
  return wasHeld;
}

export function isCoolingDown({ rests }: SharedState, inActions: boolean, kind: Lease["kind"]): boolean {
  return Date.parse(rests[cooldownKey(inActions, kind)] ?? "") > Date.now();
}

/** The refills that are still to come. */
export function listRefills({ refills = {} }: SharedState): Record<string, string> {
  return Object.fromEntries(Object.entries(refills).filter(([, at]) => Date.parse(at) > Date.now()));
}

export function markGivenUp(remote: Remote, issues: readonly number[]): Promise<void> {
  return updateSharedState(remote, `Give up ${issues.join(", ")}`, (state) => {
    (findRecord(state, issues) ?? addRecord(state, issues)).gaveUp = true;
  });
}

/** Leases whose time is up, or whose process on this machine has died. */
export function findExpiredLeases({ lanes }: SharedState, env: NodeJS.ProcessEnv): Lease[] {
  return lanes.flatMap(({ claim: held }) => {
    const holder = held && findOwnHolder(env, held);
    const hasDied = holder && !isAlive(holder);
    return held && (hasDied || Date.parse(held.order.expires) < Date.now()) ? [held.order] : [];
  });
}

/** An Actions job starts with no ledger, so the daily caps are shared out here, where every job is known. */
function freeShare(state: SharedState, held: readonly Lease[]): number {
  return Math.max(
    0,
    held.reduce((left, { share = 0 }) => left - share, 1 - spentToday(state)),
  );
}

function cooldownKey(inActions: boolean, kind: Lease["kind"]): string {
  return `${inActions ? "actions" : "local"} ${kind}`;
}

/** The day is UTC's, since machines in any time zone share this sum. */
function spentToday({ spent }: SharedState): number {
  return spent?.day === utcDay(new Date()) ? spent.share : 0;
}

function addRecord(state: SharedState, issues: readonly number[]): WorkRecord {
  const record = {
    issues: [...issues],
    rounds: 0,
    mishaps: 0,
    tokens: 0,
    totalTokens: 0,
    changedLines: 0,
    gaveUp: false,
  };
  state.lanes = [...state.lanes.filter((one, index) => one.claim || index > state.lanes.length - MAX_RECORDS), record];
  return record;
}
