import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { CLAUDE_BIN } from "./paths.js";

export interface ClaudeRigOptions {
  /** A scratch folder. HOME, TMPDIR and, by default, the project go inside it. */
  root: string;
  model: { url: string };
  bin?: string;
  cwd?: string;
  env?: Record<string, string>;
}

/** One line of `--output-format stream-json`. */
export interface StreamLine {
  type: string;
  subtype?: string;
  text?: string;
  result?: string;
  [field: string]: unknown;
}

export interface Session {
  lines: StreamLine[];
  toasts: string[];
  /** A mod that fails to load still exits 0, so a test that depends on it asserts this. */
  modLoaded: boolean;
  debugLog: string;
}

export interface ClaudeRig {
  home: string;
  cwd: string;
  env: Record<string, string>;
  /** Runs a subcommand such as `plugin install`, and rejects if it fails. */
  command(...args: string[]): Promise<string>;
  /** Holds a headless conversation. Each prompt is sent once the one before has its result. `null` lets a result pass. */
  session(prompts: ReadonlyArray<string | object[] | null>, ...args: string[]): Promise<Session>;
}

const HEADLESS = ["-p", "--verbose", "--input-format", "stream-json", "--output-format", "stream-json"];
const PERMISSIONS = ["--permission-mode", "dontAsk", "--allowedTools", "Read,Edit,Write,Grep,Bash,Agent,Skill"];

/** The real Claude Code, with an empty environment, a scratch HOME, a made-up key and a loopback model. */
export function claudeRig({
  root,
  model,
  bin = CLAUDE_BIN,
  cwd = join(root, "project"),
  ...rest
}: ClaudeRigOptions): ClaudeRig {
  const home = join(root, "home");
  const tmp = join(root, "tmp");
  for (const folder of [home, tmp, cwd]) mkdirSync(folder, { recursive: true });
  const env = {
    PATH: process.env.PATH ?? "",
    HOME: home,
    TMPDIR: tmp,
    ANTHROPIC_BASE_URL: model.url,
    ANTHROPIC_API_KEY: "made-up-key",
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
    DISABLE_AUTOUPDATER: "1",
    ...rest.env,
  };
  const isolated = { cwd, env, extendEnv: false, timeout: 110_000 };
  let sessions = 0;

  return {
    home,
    cwd,
    env,
    async command(...args) {
      return (await execa(bin, args, { ...isolated, stdin: "ignore" })).stdout;
    },
    async session(prompts, ...args) {
      const debugFile = join(tmp, `debug-${++sessions}.log`);
      const claude = execa(bin, [...HEADLESS, ...PERMISSIONS, "--debug-file", debugFile, ...args], {
        ...isolated,
        reject: false,
      });
      const waiting = [...prompts];
      const sendNext = (): void => {
        const content = waiting.shift();
        if (content === undefined) claude.stdin.end();
        else if (content !== null)
          claude.stdin.write(`${JSON.stringify({ type: "user", message: { role: "user", content } })}\n`);
      };
      const lines: StreamLine[] = [];
      sendNext();
      for await (const line of claude) {
        lines.push(JSON.parse(line) as StreamLine);
        if (lines.at(-1)?.type === "result") sendNext();
      }
      const ended = await claude;
      if (ended.timedOut || lines.length === 0) throw new Error(`Claude Code did not finish: ${ended.stderr}`);
      const debugLog = readFileSync(debugFile, "utf8");
      const toasts = lines.filter(({ subtype }) => subtype === "ui_toast").map(({ text = "" }) => text);
      return { lines, toasts, debugLog, modLoaded: /hooks module lane-stack\S* loaded/.test(debugLog) };
    },
  };
}
