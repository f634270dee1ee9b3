import type { Failure } from "./failure.js";
import type { Fields } from "./fields.js";
import type { OwnSettings } from "./own-settings.js";
import type { PlanQuery } from "./plans.js";
import type { MeteredUsage } from "./usage.js";

export const AGENT_NAMES = ["claude", "codex", "qwen", "kimi", "grok", "gemini", "opencode", "agy", "command"] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

/** In place of an id: the newest session in the agent's state folder. */
export const LATEST_SESSION = "latest";

/** All that differs between agents. An adapter describes; it starts nothing and keeps no state. */
export interface Adapter {
  /** The size of the agent's own prompt and tool list. */
  promptTokens: number;
  /** `conversation`: after a resume, the totals include the earlier runs. */
  reportsUsage: "run" | "conversation" | "never";
  /** False if the agent cannot be pointed at a base URL. */
  takesEndpoint: boolean;
  /** The maker's own API, and the variables in which people keep its key. */
  vendor?: { baseUrl: string; keyEnvs: readonly string[] };
  /** It names its session only when it ends well, so after any other end it is resumed as `LATEST_SESSION`. */
  namesSessionLast?: true;
  login?: Login;
  /** What `lane doctor` suggests: the CLI's default model, with a cautious window. */
  usualModel?: { model: string; context: number };
  /** Its npm package, and the oldest version that our flags are known to work with. */
  release?: { npm: string; oldest: string };
  readSettings?(env: NodeJS.ProcessEnv, home: string): OwnSettings;
  launch(launch: LaunchRequest): Invocation;
  /** Maps one JSON line of stdout. Without it, stdout is plain text and all of it is the answer. */
  read?(line: Fields): LineReading[];
  /** A limit that the agent notes only in a log below its state folder. */
  log?: { folder: string; read(this: void, line: string): Failure | undefined };
}

export interface LaunchRequest {
  role: string;
  model: string;
  brief: string;
  cwd: string;
  stateDir: string;
  context: number;
  maxOutput: number;
  readOnly: boolean;
  /** In our sandbox the agent's own permission rules are switched off. */
  isSandboxed: boolean;
  /** Says where the user's own settings are. It is not for the Lane. */
  userEnv: NodeJS.ProcessEnv;
  effort?: string;
  /** The session to continue. */
  resume?: string;
  /** The folder of Lane Stack's plugin for Claude Code, for a job that may use it. */
  pluginDir?: string;
  /** Where model calls go. Without it the agent uses its saved login, with its maker. */
  endpoint?: { url: string; token: string };
}

export interface Invocation {
  args: string[];
  env: Record<string, string>;
  /** Written into the state folder before launch, by relative path. */
  files?: Record<string, string>;
  /** Outside the workspace, and only to be read. */
  readPaths?: string[];
  /** The brief, unless given. */
  stdin?: string;
}

export interface LoginPlace {
  path: string;
  /** Where the Lane looks for it, below its state folder. */
  copy: string;
  /** The macOS Keychain item that is used in place of the file. */
  keychain?: string;
}

/** Where an agent saves its login. */
export interface Login {
  locate(env: NodeJS.ProcessEnv, home: string): LoginPlace;
  /** What the file holds for this model. Only the named fields are shown to the Lane. */
  select(saved: Fields, model: string): { fields: string[]; apiKey?: string } | undefined;
  /** How the selected login asks for its plan's usage, if it can. */
  queryPlan?(login: Fields, env: NodeJS.ProcessEnv): PlanQuery | undefined;
  /** A variable that can hold the subscription's token instead. */
  tokenEnv?: string;
  /** The Keychain item of an agent whose home is this folder. */
  itemOfCopy?(stateDir: string): string;
  /** Set if a refresh token works only once. */
  rotation?: {
    /** When the access token runs out, in epoch milliseconds. Undefined if this login has no such refresh token. */
    expiresAt(login: Fields): number | undefined;
    /** What replaces these keys, at any depth, so that the agent has no refresh token and does not ask for one. */
    withheld: Fields;
    /** The file holds a login for each provider. */
    hasManyLogins?: true;
  };
}

export type AgentEvent =
  | { type: "text"; text: string }
  | { type: "tool"; name: string; detail: string }
  | { type: "notice"; text: string }
  /** The agent has said its last word. It may still fail to exit. */
  | { type: "result" };

/** One fact from an agent's output. */
export type LineReading =
  | { type: "session"; id: string }
  | { type: "model"; model: string }
  /** `continues`: a fragment, which adds to the text before it. */
  | { type: "text"; text: string; continues?: boolean }
  | { type: "tool"; name: string; input: unknown }
  | { type: "notice"; text: string }
  | { type: "usage"; usage: MeteredUsage; of: "call" | "all" }
  | { type: "failure"; failure: Failure }
  /** A tool call that the agent's own permission rules did not let through. */
  | { type: "denial"; name: string; input: unknown }
  /** A failed call that the agent will make again by itself. */
  | { type: "retry"; failure: Failure; delayMs: number }
  /** A failure that the agent would sit out or pay its way past, so we end it. */
  | { type: "stop"; failure: Failure }
  /** The agent is waiting for this file in its state folder, which tells it that we have read this far. */
  | { type: "checkpoint"; file: string }
  | { type: "result"; text?: string };
