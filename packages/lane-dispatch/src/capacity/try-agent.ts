import { randomUUID } from "node:crypto";
import { mkdirSync, mkdtempSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { homePath, oneLine, removeTree, shorten, supervise, Tail } from "@lane-stack/host";
import type { AgentName } from "../agents/adapter.js";
import { ADAPTERS } from "../agents/adapters/registry.js";
import { writeStateFile } from "../agents/state-folder.js";
import type { UserConfig } from "../config/config-schema.js";
import { laneEnvironment } from "../config/lane-environment.js";
import { commandPaths } from "../sandbox/installation.js";
import { sandboxed } from "../sandbox/sandbox.js";

const TIME_LIMIT_MS = 90_000;
const OUTPUT_BYTES = 4096;
const COMPLAINT_CHARS = 300;
/** Nothing can listen on port 0. */
const NOWHERE = { url: "http://127.0.0.1:0", token: "no-key" };
/** How each agent turns down an empty brief, which it reads only after its flags and settings. */
const ASKS_FOR_BRIEF =
  /no (?:input|prompt)|(?:input|prompt).{0,30}(?:must be provided|empty|required)|empty (?:input|prompt)|provide a message/i;

/**
 * Starts an agent as a Lane is started, in the sandbox, with its flags and settings, but with no login and an empty
 * brief, so that no model is called. Resolves with its complaint, or undefined if it got as far as the brief.
 */
export async function tryAgent(
  agent: AgentName,
  program: string,
  config: Pick<UserConfig, "env" | "expose" | "sandbox">,
  userEnv: NodeJS.ProcessEnv,
): Promise<string | undefined> {
  mkdirSync(homePath(userEnv, "cache"), { recursive: true, mode: 0o700 });
  const store = realpathSync(mkdtempSync(homePath(userEnv, "cache", "trial-")));
  try {
    const [cwd, stateDir, tmp] = [join(store, "tree"), join(store, "state"), join(store, "tmp")];
    for (const folder of [cwd, stateDir, tmp]) mkdirSync(folder);
    const adapter = ADAPTERS[agent];
    const isSandboxed = config.sandbox !== "off";
    const job = { role: "implement", model: "trial", brief: "", context: 200_000, maxOutput: 8000, readOnly: false };
    const { args, env, files } = adapter.launch({ ...job, cwd, stateDir, isSandboxed, userEnv, endpoint: NOWHERE });
    for (const [path, content] of Object.entries(files ?? {})) writeStateFile(stateDir, path, content);
    const bare = {
      // An agent that cannot be pointed away from its maker is asked for no more than its version.
      argv: [program, ...(adapter.takesEndpoint ? args : ["--version"])],
      cwd,
      env: { ...laneEnvironment(config, userEnv), ...env, TMPDIR: tmp, PWD: cwd },
    };
    const read = [...commandPaths([program], userEnv), ...config.expose];
    const launch = isSandboxed
      ? await sandboxed({ ...bare, userEnv, hide: [], read, write: [cwd, stateDir, tmp], store })
      : { ...bare, selfContained: false, afterwards: undefined };
    const tail = new Tail(OUTPUT_BYTES);
    const watch = { stdin: "", totalMs: TIME_LIMIT_MS, onOutput: (chunk: Buffer) => tail.push(chunk) };
    const { exitCode, stopped } = await supervise(launch, randomUUID(), watch).finally(launch.afterwards);
    const said = oneLine(tail.text());
    if (exitCode === 0 || ASKS_FOR_BRIEF.test(said)) return undefined;
    return stopped ? "it hangs" : shorten(said, COMPLAINT_CHARS) || `it ends with exit code ${exitCode}`;
  } finally {
    removeTree(store);
  }
}
