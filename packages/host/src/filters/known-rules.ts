// What has been found out about the filter rules of a repository's trees, which saves starting git for it again.
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join, posix, resolve } from "node:path";
import { type Change, LINK_MODE } from "../git/commits.js";
import { readGitConfig } from "../git/config.js";
import { contentKey } from "../git/known-objects.js";
import type { Repository } from "../git/repository.js";
import { findProgram } from "../process/program.js";

/** One is shared by all the trees that have the same rules files. */
export interface KnownRules {
  /** Each rules file that was looked for, with its text if there is one. */
  files: Map<string, Promise<Buffer | undefined>>;
  /** Whether any rules file, in any folder, mentions a filter. */
  mentionFilter?: boolean;
  /** Git's answers by path, and the state of the user's own rules under which it gave them. */
  answers?: { stamp: string; names: Map<string, string> };
}

export type Driver = Partial<Record<"clean" | "smudge" | "process", string>>;

interface UserSettings {
  /** They have a filter, and rules outside any tree may call for it. */
  mayFilter: boolean;
  /** Changes with the rules files that lie outside any tree. */
  stamp: string;
}

export const RULES_FILE = ".gitattributes";
const DRIVER_KEY = /^filter\.(.+)\.(clean|smudge|process)$/s;

const byTree = new WeakMap<Repository, Map<string, KnownRules>>();

export function knownRules(
  repository: Repository,
  revision: string,
  ifNew: KnownRules = { files: new Map() },
): KnownRules {
  const key = contentKey(repository, revision);
  if (!key) return { files: new Map() };
  const trees = byTree.get(repository) ?? new Map<string, KnownRules>();
  const rules = trees.get(key) ?? ifNew;
  byTree.set(repository, trees.set(key, rules));
  return rules;
}

/**
 * `tree` has the rules of `base` unless it changes a rules file, or a link that stood in a folder's place. What a
 * linked rules file leads to does not count, since git does not follow it.
 */
export function inheritRules(repository: Repository, base: string, tree: string, changes: readonly Change[]): void {
  if (changes.some(({ path, mode }) => posix.basename(path) === RULES_FILE || mode === LINK_MODE)) return;
  knownRules(repository, tree, knownRules(repository, base));
}

export async function readUserSettings(repository: Repository): Promise<UserSettings> {
  const { root, commonDir } = repository;
  const { values, readAt } = await readGitConfig(repository);
  const chosen = values.get("core.attributesfile");
  const usual = join(process.env.XDG_CONFIG_HOME || "~/.config", "git/attributes");
  const global = (chosen ?? usual).replace(/^~(?=\/)/, homedir);
  const files = [join(commonDir, "info/attributes"), resolve(root, global), "/etc/gitattributes"];
  const hasDrivers = [...values.keys()].some((key) => DRIVER_KEY.test(key));
  // Only a Linux system's own git is known to keep its rules in /etc. Git expands more in a path than we do.
  const areKnown = (): boolean =>
    chosen === undefined && process.platform === "linux" && findProgram("git", process.env) === "/usr/bin/git";
  return {
    mayFilter: hasDrivers && (files.some(mentionsFilter) || !areKnown()),
    // A system's rules file may lie in an unusual place, so the stamp also changes with each reading of the settings.
    stamp: [readAt, ...files.map(stampFile)].join(),
  };
}

/** The shell commands of each filter that the user's git has at this moment. */
export async function readDrivers(repository: Repository): Promise<Map<string, Driver>> {
  const drivers = new Map<string, Driver>();
  for (const [key, command] of (await readGitConfig(repository, { maxAgeMs: 0 })).values) {
    const [, name, role = ""] = DRIVER_KEY.exec(key) ?? [];
    if (name !== undefined && command) drivers.set(name, { ...drivers.get(name), [role]: command });
  }
  return drivers;
}

function mentionsFilter(path: string): boolean {
  try {
    return statSync(path, { throwIfNoEntry: false }) !== undefined && readFileSync(path).includes("filter");
  } catch {
    return true;
  }
}

/** As for git, a file that cannot be reached has no rules. */
function stampFile(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return `${stats?.ino}:${stats?.ctimeMs}:${stats?.size}`;
  } catch {
    return "";
  }
}
