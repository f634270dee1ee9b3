import { existsSync, realpathSync, statSync } from "node:fs";
import { userInfo } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import { isInside, laneHome, type Launch, userHome } from "@lane-stack/host";
import { findToolchains } from "./toolchains.js";

/** What one sandboxed process is given. Everything else is read-only, or hidden if it is private. */
export interface Grant {
  argv: readonly string[];
  cwd: string;
  env: Record<string, string>;
  /** The environment of the user, which says where their private places are. */
  userEnv: NodeJS.ProcessEnv;
  /** Private, like HOME: the user's checkout and its git directory. */
  hide: readonly string[];
  /** Further paths to hide, in which toolchains may lie. */
  conceal?: readonly string[];
  read: readonly string[];
  write: readonly string[];
  /** The workspace's own folder for the sandbox's files. Nothing inside the sandbox can write to it directly. */
  store: string;
  /** Which caches keep what the process adds to them, for later processes. `held`: the compilers', for this commit alone. */
  keeps?: "downloads" | "compiled" | "held";
  /** A second path for `cwd`, in a hidden place. Only bubblewrap can give one. */
  alias?: string;
}

export interface SandboxedLaunch extends Launch {
  /** Call it when the process has ended. */
  afterwards?(this: void): void;
}

export type PathAccess = "hidden" | "scratch" | "read" | "write";

export interface PathRule {
  path: string;
  access: PathAccess;
}

const SCRATCH = ["/tmp", "/var/tmp"];
/** Other people's homes, removable disks, and where the sockets of Docker, ssh-agent and the desktop live. */
const PRIVATE = ["/home", "/root", "/Users", "/run", "/var/run", "/media", "/mnt", "/Volumes"];
/** Name resolution, and the system's own programs on NixOS, lead into /run. */
const SYSTEM = ["/etc/resolv.conf", "/run/current-system"];
const CREDENTIAL_VARIABLES = `SSH_AUTH_SOCK DOCKER_HOST DOCKER_CONFIG GNUPGHOME GH_CONFIG_DIR KUBECONFIG
  NETRC AWS_SHARED_CREDENTIALS_FILE GOOGLE_APPLICATION_CREDENTIALS XDG_CONFIG_HOME XDG_RUNTIME_DIR
  CLAUDE_CONFIG_DIR CODEX_HOME QWEN_HOME KIMI_CODE_HOME GROK_HOME GEMINI_CLI_HOME`.split(/\s+/);

/** The rules for a grant, outermost first. The innermost rule around a path decides, and each one changes something. */
export function rulesFor(grant: Grant): PathRule[] {
  const { userEnv } = grant;
  const [home = ""] = real([userHome(userEnv)]);
  const named = CREDENTIAL_VARIABLES.flatMap((name) => userEnv[name]?.replace(/^unix:\/\//, "") ?? []);
  // The rest of that folder holds toolchains.
  const openCodeLogins = join(userEnv.XDG_DATA_HOME ?? "", "opencode");
  const homes = [home, ...accountHome()];
  const secret = real([...homes, laneHome(userEnv), ...grant.hide, ...named, openCodeLogins]);
  const scratch = real([...SCRATCH, userEnv.TMPDIR ?? ""]);
  const toolchains = findToolchains(homes, grant.env, [...secret, ...scratch, ...PRIVATE], grant.store);
  // A link on the PATH may lead into the checkout. One that holds HOME also holds the user's tools.
  const checkouts = real(grant.hide).filter((checkout) => !isInside(home, checkout));
  const readable = [
    ...SYSTEM,
    ...toolchains.read.filter((path) => !checkouts.some((checkout) => isInside(path, checkout))),
    ...grant.read,
  ].filter((path) => isAbsolute(path) && existsSync(path));

  // Of two rules for one path, the later holds.
  const byPath = new Map<string, PathAccess>([
    ...real([...toolchains.hide, ...(grant.conceal ?? [])]).map((path) => [path, "hidden"] as const),
    ...[...real(readable), ...readable.map((path) => resolve(path))].map((path) => [path, "read"] as const),
    ...[...real(PRIVATE), ...secret].map((path) => [path, "hidden"] as const),
    ...[...scratch, home].map((path) => [path, "scratch"] as const),
    ...real(grant.write).map((path) => [path, "write"] as const),
  ]);
  const rules: PathRule[] = [];
  for (const [path, access] of [...byPath].sort(([a], [b]) => a.length - b.length)) {
    if (path.length <= 1) continue;
    const around = rules.findLast((rule) => isInside(path, rule.path))?.access ?? "read";
    if (access !== around || (access === "scratch" && path === home)) rules.push({ path, access });
  }
  return rules;
}

export function isFile(path: string): boolean {
  return !statSync(path).isDirectory();
}

export function resolveHome({ userEnv }: Grant): string {
  return real([userHome(userEnv)])[0] ?? join("/tmp", "home");
}

/** The grant's environment with `home` in place of the user's. An agent that was given a HOME of its own keeps it. */
export function withHome({ env, userEnv }: Grant, home: string): Record<string, string> {
  return env.HOME === userEnv.HOME ? { ...env, HOME: home } : env;
}

/** The paths that exist, with their links resolved. */
function real(paths: readonly string[]): string[] {
  return paths.filter((path) => isAbsolute(path) && existsSync(path)).map((path) => realpathSync.native(path));
}

function accountHome(): string[] {
  try {
    return [userInfo().homedir].filter((path) => !/^\/(usr|bin|sbin|dev|var)?(\/s?bin)?$/.test(path));
  } catch {
    // A container may run under a user id that has no account.
    return [];
  }
}
