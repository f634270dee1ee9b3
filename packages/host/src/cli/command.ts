/** A command as data. Its code loads only when it runs, so that no command pays for another's imports. */
export interface CommandSpec {
  /** The name with its arguments, in commander's syntax: `run <slug>`. */
  usage: string;
  summary: string;
  /** One line as a user would type it, without the name of the bin. */
  example: string;
  /** `[flags, description]`. Flags that end in `...>` may be repeated, and arrive as an array. */
  options?: ReadonlyArray<readonly [flags: string, description: string]>;
  /**
   * The project manager may run it without a permission prompt: with any option (`true`), or with only those listed.
   * Leave it out for whatever approves, widens spending or publishes.
   */
  unasked?: true | readonly string[];
  /** Left out of the list of commands. */
  hidden?: boolean;
  load(): Promise<{ run(context: CommandContext<never>): Promise<Report> }>;
}

export interface CommandGroup {
  usage: string;
  summary: string;
  example: string;
  commands: readonly Command[];
  /** Headings for the help, each with the names of its commands in order. */
  sections?: Readonly<Record<string, readonly string[]>>;
  /** The name of the command that runs when none is named. */
  byDefault?: string;
}

export type Command = CommandSpec | CommandGroup;

export interface CommandContext<Options = object> {
  args: readonly string[];
  options: Options & { json?: boolean };
  cwd: string;
  env: NodeJS.ProcessEnv;
  /** Aborts on Ctrl-C or SIGTERM. Reading it takes those signals over: the command then has 10 seconds to end. */
  readonly signal: AbortSignal;
  /** Shows one line of live progress on stderr, as text. */
  progress(this: void, line: string): void;
}

/** What a command ends with. */
export interface Report {
  /** False when the work failed or was refused. */
  ok: boolean;
  /** In place of 0 or 1: 2 for a report on bad input, or a code fixed by the tool that the command stands in for. */
  exitCode?: number;
  /** Printed beside `ok` under `--json`. */
  data: object;
  /** Printed otherwise, as text. */
  text: string;
}

/** The word that a user types: `run`, of `run <slug>`. */
export function commandName({ usage }: Command): string {
  return usage.split(" ")[0] ?? "";
}
