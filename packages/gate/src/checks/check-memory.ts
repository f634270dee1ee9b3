// What is known of checks, in LANE_HOME, where the sandbox lets no Lane read or write. Losing it only costs time.
import { rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { listFolder, readCache, sha256, writeState } from "@lane-stack/host";
import { HOME_ENTRIES } from "@lane-stack/host/layout";
import type { Workspace } from "@lane-stack/lane-dispatch";
import * as z from "zod";
import type { Check } from "../task/task.js";

const VERSION = 2;
const DAY_MS = 24 * 60 * 60_000;
/** A pass also rests on what no key can hold, such as the date and a database. A collision may have been a flake. */
const LIFETIMES_MS = { passed: DAY_MS, collided: 7 * DAY_MS, doubted: 7 * DAY_MS };

const passSchema = z.object({
  ms: z.number(),
  output: z.string(),
  tests: z.number().optional(),
  skipped: z.number().optional(),
  /** The commit and refs, if the check looked at them. */
  git: z.string().optional(),
  /** It may have changed the tree, so a later check cannot run without it. */
  changesTree: z.boolean(),
});

const doubtsSchema = z.object({ passes: z.record(z.string(), z.number()) });

/** For each check that a task's work has failed, by `nameCheck`: how many passes in a row will clear it. */
export type Doubts = Record<string, number | undefined>;
export type Pass = z.output<typeof passSchema>;
type Kind = keyof typeof LIFETIMES_MS;

const prunedAt = new Map<string, number>();

export function recallPass(workspace: Workspace, key: string): Pass | undefined {
  const path = join(folderFor(workspace, "passed"), key);
  return isCurrent(path, "passed") ? readCache(path, VERSION, passSchema) : undefined;
}

export function rememberPass(workspace: Workspace, key: string, pass: Pass): void {
  store(workspace, "passed", key, pass);
}

export function hasCollided(workspace: Workspace, check: Check): boolean {
  return isCurrent(join(folderFor(workspace, "collided"), nameCheck(workspace, check)), "collided");
}

export function rememberCollision(workspace: Workspace, check: Check): void {
  store(workspace, "collided", nameCheck(workspace, check), { command: check.command });
}

export function recallDoubts(workspace: Workspace, task: string): Doubts {
  const path = join(folderFor(workspace, "doubted"), task);
  return (isCurrent(path, "doubted") && readCache(path, VERSION, doubtsSchema)?.passes) || {};
}

export function rememberDoubts(workspace: Workspace, task: string, passes: Doubts): void {
  store(workspace, "doubted", task, { passes });
}

/** The same for one command in one folder of one repository. */
export function nameCheck({ repository }: Workspace, { command, cwd }: Pick<Check, "command" | "cwd">): string {
  return sha256(JSON.stringify([repository.commonDir, cwd, command]));
}

function store(workspace: Workspace, kind: Kind, name: string, value: object): void {
  const folder = folderFor(workspace, kind);
  if (Date.now() - (prunedAt.get(folder) ?? 0) > DAY_MS) {
    prunedAt.set(folder, Date.now());
    const paths = listFolder(folder).map((entry) => join(folder, entry));
    for (const path of paths) if (!isCurrent(path, kind)) rmSync(path, { force: true });
  }
  writeState(join(folder, name), VERSION, value, { durable: false });
}

function isCurrent(path: string, kind: Kind): boolean {
  return Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0) < LIFETIMES_MS[kind];
}

function folderFor({ laneHome }: Workspace, kind: Kind): string {
  return join(laneHome, HOME_ENTRIES.checks, kind);
}
