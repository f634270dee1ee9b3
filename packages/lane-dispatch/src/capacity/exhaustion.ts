import { rmSync } from "node:fs";
import { homePath, readState, withLock, writeState } from "@lane-stack/host";
import * as z from "zod/mini";
import { type Failure, isPassing, LONGEST_THROTTLE_MS } from "../agents/failure.js";
import type { Access } from "./access.js";
import { type Capacity, type Obstacle, RULED_OUT_KINDS } from "./capacity.js";

const VERSION = 1;
/** The cooldown of capacity that did not say when it refills. */
const DEFAULT_COOLDOWN_MS = 15 * 60_000;
/** Capacity that broke the spend rule costs money each time it is tried, so it waits for the user. */
const DISABLED_MS = 365 * 86_400_000;

const cooldownSchema = z.object({
  kind: z.enum(RULED_OUT_KINDS),
  reason: z.string(),
  refillsAt: z.optional(z.string()),
  /** When it may be tried again, in milliseconds since 1970. */
  until: z.number(),
});
const fileSchema = z.object({ marks: z.record(z.string(), cooldownSchema) });
type Cooldown = z.output<typeof cooldownSchema>;

export type Exhaustion = Readonly<Record<string, Cooldown>>;

/** The cooldowns that have not ended. Every process on this machine shares them. */
export function readExhaustion(env: NodeJS.ProcessEnv): Exhaustion {
  const marks = readState(cooldownsPath(env), VERSION, fileSchema)?.marks ?? {};
  return Object.fromEntries(Object.entries(marks).filter(([, { until }]) => until > Date.now()));
}

export function findCooldown(capacity: Capacity, access: Access, exhaustion: Exhaustion): Obstacle | undefined {
  const [cooldown] = [ownKey(capacity), allowanceKey(capacity), loginKey(capacity, access)]
    .flatMap((key) => exhaustion[key] ?? [])
    .sort((a, b) => b.until - a.until);
  return cooldown && describeCooldown(cooldown);
}

/** A soft cooldown does not rule capacity out: the capacity is tried last, and its first reply ends the cooldown. */
export function findSoftCooldown(capacity: Capacity, exhaustion: Exhaustion): Obstacle | undefined {
  const cooldown = exhaustion[softCooldownKey(capacity)];
  return cooldown && describeCooldown(cooldown);
}

export async function endSoftCooldown(capacity: Capacity, env: NodeJS.ProcessEnv): Promise<void> {
  const key = softCooldownKey(capacity);
  if (!readExhaustion(env)[key]) return;
  await changeCooldowns(env, ({ [key]: _ended, ...others }) => others);
}

/** Remembers a failure of the capacity, for every job on this machine. */
export async function markFailed(
  capacity: Capacity,
  access: Access,
  failure: Failure,
  env: NodeJS.ProcessEnv,
): Promise<void> {
  const [key, cooldown] = chooseCooldown(capacity, access, failure);
  const isKept = (known: Cooldown | undefined): boolean =>
    known !== undefined && known.until > cooldown.until && key !== softCooldownKey(capacity);
  await changeCooldowns(env, (marks) => (isKept(marks[key]) ? marks : { ...marks, [key]: cooldown }));
}

/** For a user who has topped up, or upgraded a plan. */
export function forgetExhaustion(env: NodeJS.ProcessEnv): void {
  rmSync(cooldownsPath(env), { force: true });
  rmSync(homePath(env, "capacity", "plans"), { recursive: true, force: true });
}

function chooseCooldown(capacity: Capacity, access: Access, failure: Failure): [key: string, Cooldown] {
  const { kind, message: reason, refillsAt, wholeLogin } = failure;
  const now = Date.now();
  if (kind === "spend-rule") {
    const remedy = "Once that is fixed, run `lane capacity --reset`.";
    return [ownKey(capacity), { kind: "not-allowed", reason: `${reason} ${remedy}`, until: now + DISABLED_MS }];
  }
  const isBrief = isPassing(failure) || kind === "unexplained";
  const until = refillsAt ? Date.parse(refillsAt) : now + (isBrief ? LONGEST_THROTTLE_MS : DEFAULT_COOLDOWN_MS);
  if (kind === "exhausted") {
    return [wholeLogin ? loginKey(capacity, access) : allowanceKey(capacity), { kind, reason, refillsAt, until }];
  }
  const obstacleKind = kind === "rate-limited" ? "exhausted" : kind === "outage" ? kind : "unavailable";
  return [softCooldownKey(capacity), { kind: obstacleKind, reason, refillsAt, until }];
}

function changeCooldowns(env: NodeJS.ProcessEnv, change: (marks: Exhaustion) => Exhaustion): Promise<void> {
  const path = cooldownsPath(env);
  return withLock(`${path}.lock`, () =>
    writeState(path, VERSION, { marks: change(readExhaustion(env)) }, { durable: false }),
  );
}

function describeCooldown({ kind, reason, refillsAt, until }: Cooldown): Obstacle {
  return { kind, reason, refillsAt, retryAt: kind === "not-allowed" ? undefined : new Date(until).toISOString() };
}

/** The key is stored, so it keeps this word. */
function softCooldownKey(capacity: Capacity): string {
  return JSON.stringify(["rest", ownKey(capacity)]);
}

/** Pointing an entry at another model or key makes it new capacity. */
function ownKey({ name, model, baseUrl, keyEnv }: Capacity): string {
  return JSON.stringify(["capacity", name, model, baseUrl, keyEnv]);
}

function allowanceKey(capacity: Capacity): string {
  return capacity.allowance ? JSON.stringify(["allowance", capacity.allowance]) : ownKey(capacity);
}

/** A plan's limit says nothing about the same agent on a key, even one that `lanes.yaml` does not name. */
function loginKey(capacity: Capacity, { via }: Access): string {
  return via === "login" ? JSON.stringify(["login", capacity.agent, capacity.run[0]]) : ownKey(capacity);
}

function cooldownsPath(env: NodeJS.ProcessEnv): string {
  return homePath(env, "capacity", "exhausted.json");
}
