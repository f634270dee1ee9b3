import { randomUUID } from "node:crypto";
import { type Ending, redact, supervise, type Supervision, Tail, userCommand } from "@lane-stack/host";
import { secretsIn } from "@lane-stack/jev";
import type { UserContext } from "../config/user-context.js";
import { laneEnvironment } from "../config/lane-environment.js";
import type { Grant, SandboxedLaunch } from "../sandbox/policy.js";
import { sandboxed } from "../sandbox/sandbox.js";
import { listCheckouts, withOwnPrograms } from "./own-programs.js";
import { withoutProxyLogins } from "./proxy-login.js";
import type { Slot } from "./slot.js";
import type { ExecOptions, ExecResult } from "./types.js";

export interface Program {
  argv: readonly string[];
  env: Record<string, string>;
  readOnly?: boolean;
  keeps?: Grant["keeps"];
  /** A second path at which it finds the tree. */
  alias?: string;
  /** Further paths that it needs to read, and folders that it needs to write. */
  read?: readonly string[];
  write?: readonly string[];
}

const EXEC_TIMEOUT_MS = 15 * 60_000;
const OUTPUT_TAIL_BYTES = 16 * 1024;

/** Starts processes in a slot's tree, inside the sandbox unless the user has turned it off. */
export class Runner {
  readonly #slot: Slot;
  readonly #owner: UserContext;
  readonly #port: number;
  /** The secrets of the tree's `copy` files. A command may print them, and its output may be published. */
  copiedSecrets: readonly string[] = [];
  /** What `flagCgoSources` gave for the tree. */
  cgoFlag: string | undefined;

  constructor(slot: Slot, owner: UserContext, port: number) {
    this.#slot = slot;
    this.#owner = owner;
    this.#port = port;
  }

  async run(program: Program, supervision: Supervision): Promise<Ending> {
    const slot = this.#slot;
    const { tree, tmp } = slot;
    const { config, env: userEnv } = this.#owner;
    const inherited = await withoutProxyLogins(withOwnPrograms(slot, this.#owner, program.env), config.env);
    const own = { PORT: String(this.#port), TMPDIR: tmp, PWD: tree, GIT_TERMINAL_PROMPT: "0" };
    const bare = {
      argv: program.argv,
      cwd: tree,
      env: { GIT_CONFIG_SYSTEM: slot.gitDefaults, ...inherited.env, ...own },
    };
    let launch: SandboxedLaunch | undefined;
    try {
      launch =
        config.sandbox === "off"
          ? { ...bare, selfContained: false }
          : await sandboxed({
              ...bare,
              userEnv,
              hide: [...listCheckouts(slot), slot.repository.commonDir],
              read: [
                tree,
                slot.programs,
                slot.gitDefaults,
                ...slot.history.stores,
                ...config.expose,
                ...(program.read ?? []),
              ],
              write: [tmp, ...(program.readOnly ? [] : [tree]), ...(program.write ?? [])],
              store: slot.folder,
              keeps: program.keeps,
              alias: program.alias,
            });
      slot.expectHazards();
      return await supervise(launch, slot.mark + randomUUID(), supervision);
    } finally {
      inherited.close();
      launch?.afterwards?.();
      slot.expectHazards();
    }
  }

  async exec(command: string, options: ExecOptions & Pick<Program, "keeps" | "alias"> = {}): Promise<ExecResult> {
    const { config, env } = this.#owner;
    const { tree } = this.#slot;
    const { keeps, alias } = options;
    const inherited = { ...laneEnvironment(config, env), ...options.env };
    if (this.cgoFlag) inherited.CGO_CPPFLAGS = `${inherited.CGO_CPPFLAGS ?? ""} ${this.cgoFlag}`.trim();
    const start = performance.now();
    const tail = new Tail(OUTPUT_TAIL_BYTES);
    const { exitCode, stopped } = await this.run(
      {
        ...userCommand(command, { root: alias ?? tree, folder: options.cwd, env: inherited }),
        keeps,
        alias,
      },
      {
        totalMs: options.timeoutMs ?? EXEC_TIMEOUT_MS,
        signal: options.signal,
        onOutput(chunk, stream) {
          tail.push(chunk);
          options.onOutput?.(chunk, stream);
        },
      },
    );
    // A writer who is shown this output knows the tree by its real path.
    const output = alias ? tail.text().replaceAll(alias, () => tree) : tail.text();
    return {
      ok: exitCode === 0 && !stopped,
      exitCode,
      timedOut: stopped === "timed-out",
      cancelled: stopped === "cancelled",
      output: output && redact(output, [...secretsIn(env), ...this.copiedSecrets]),
      durationMs: Math.round(performance.now() - start),
    };
  }
}
