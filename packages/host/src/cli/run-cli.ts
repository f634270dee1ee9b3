import { Command as Commander, CommanderError, Help } from "commander";
import { InputError, RefusalError } from "../errors.js";
import { GitError } from "../git/git.js";
import { debugLog } from "../log.js";
import { interruptSignal } from "../process/interrupts.js";
import {
  type Command,
  type CommandContext,
  type CommandGroup,
  commandName,
  type CommandSpec,
  type Report,
} from "./command.js";
import { terminalText } from "./terminal-text.js";

const EXIT = { done: 0, failed: 1, badInput: 2 } as const;
const UNEXPECTED = "If that does not tell you what to mend, run it again with LANE_LOG=lane.log, and report that file.";

/** Runs a bin, named by `root.usage`, on the process's arguments, and resolves with its exit code. */
export async function runCli(root: Command, version: string, argv = process.argv.slice(2)): Promise<number> {
  let exitCode: number = EXIT.done;
  const [name = "", ...args] = root.usage.split(" ");
  const program = new Commander(name).version(version).exitOverride().showHelpAfterError("Add --help for usage.");
  program.configureOutput({ outputError: (text, write) => write(terminalText(text)) });
  // The list of commands gives names only, which leaves each summary a line. A command's own help has its arguments.
  program.configureHelp({
    subcommandTerm: (command) => command.name(),
    visibleCommands: (command) => new Help().visibleCommands(command).filter((child) => child.name() !== "help"),
  });
  if (args.length > 0) program.arguments(args.join(" "));
  mount(program, narrow(root, argv), name, (code) => (exitCode = code));
  // A reader that has seen enough, such as `head`, is not a failure, and must not end a run.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  try {
    await program.parseAsync(argv, { from: "user" });
    return exitCode;
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return EXIT.done;
    if (argv.includes("--json")) printJson({ ok: false, error: error.message });
    return EXIT.badInput;
  }
}

/** Leaves only the command that the arguments name. Commander never looks at the others, and each takes time to mount. */
function narrow(command: Command, [name, ...rest]: readonly string[]): Command {
  if (!("commands" in command)) return command;
  const named = command.commands.find((child) => commandName(child) === name);
  return named ? { ...command, commands: [narrow(named, rest)] } : command;
}

function mount(target: Commander, command: Command, bin: string, onExit: (code: number) => void): void {
  target.description(command.summary).addHelpText("after", `\nExample:\n  ${bin} ${command.example}`);
  if ("commands" in command) {
    for (const { child, heading } of arrange(command)) {
      const isDefault = commandName(child) === command.byDefault;
      const mounted = target.command(child.usage, { hidden: "hidden" in child && child.hidden, isDefault });
      mount(mounted.helpGroup(`${heading}:`), child, bin, onExit);
    }
    return;
  }
  for (const [flags, description] of command.options ?? []) {
    if (flags.endsWith("...>")) target.option(flags.replace("...>", ">"), `${description} (repeatable)`, collect);
    else target.option(flags, description);
  }
  target.option("--json", "print the result as JSON");
  target.action(async () => onExit(await execute(command, target.args, target.opts())));
}

/** A group's commands in the order of its help. Those that no section names come last. */
function arrange({ commands, sections = {} }: CommandGroup): Array<{ child: Command; heading: string }> {
  const places = Object.entries(sections).flatMap(([heading, names]) => names.map((name) => ({ heading, name })));
  return commands
    .map((child) => ({ child, place: places.findIndex(({ name }) => name === commandName(child)) }))
    .sort((a, b) => (a.place < 0 ? places.length : a.place) - (b.place < 0 ? places.length : b.place))
    .map(({ child, place }) => ({ child, heading: places[place]?.heading ?? "Commands" }));
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

async function execute(command: CommandSpec, args: string[], options: { json?: boolean }): Promise<number> {
  try {
    const loaded = await command.load();
    const report = await loaded.run(context(args, options) as CommandContext<never>);
    print(report, options.json === true);
    return report.exitCode ?? (report.ok ? EXIT.done : EXIT.failed);
  } catch (error) {
    const isExpected = error instanceof InputError || error instanceof RefusalError || error instanceof GitError;
    const message = error instanceof Error ? error.message : String(error);
    if (options.json) printJson({ ok: false, error: message });
    debugLog("command failed", { command: command.usage, error: error instanceof Error ? error.stack : message });
    printLine(process.stderr, isExpected ? message : `${message}\n${UNEXPECTED}`);
    return error instanceof InputError ? EXIT.badInput : EXIT.failed;
  }
}

function context(args: string[], options: { json?: boolean }): CommandContext {
  return {
    args,
    options,
    cwd: process.cwd(),
    env: process.env,
    get signal() {
      return interruptSignal();
    },
    progress: (line) => printLine(process.stderr, line),
  };
}

function print(report: Report, asJson: boolean): void {
  if (asJson) printJson({ ok: report.ok, ...report.data });
  else if (report.text) printLine(process.stdout, report.text);
}

function printJson(value: object): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

function printLine(stream: NodeJS.WriteStream, text: string): void {
  stream.write(`${terminalText(text)}\n`);
}
