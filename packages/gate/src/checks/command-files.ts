import { readShell, type ShellCommand } from "@lane-stack/host/shell";

/** The files that shell text may name. It errs towards naming too much. */
export interface CommandFiles {
  /** The words of each simple command. A path that began with a variable begins with `/`. */
  commands: string[][];
  /** Words that are run as a program or a script. Where the output is inspected, the exit code is not the verdict. */
  executed: Array<{ word: string; isInspected: boolean }>;
  /** Words that follow an option such as `--config`. */
  settings: string[];
  /** Folders that are entered. */
  folders: string[];
  /** A program or script is named by a variable. */
  runsVariable: boolean;
  /** Its name is worked out in a way that the text does not show. */
  runsUnknown: boolean;
}

const INTERPRETER = /^(?:(?:ba|z|da)?sh|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|pwsh|bats|source|\.)$/;
const SCRIPT = /\.(?:(?:ba|z)?sh|[cm]?[jt]s|py|rb|pl|php|bats)$/;
/** With these an interpreter only looks at the file, or takes code in its place. */
const RUNS_NO_FILE = /^(?:-e|-p|-n|-c|--eval|--check|-m)$/;
const SETTINGS_OPTION = /^--(?:config|config-file|project|require|import|rcfile|makefile|env-file)$/;
const FOLDER_OPTION = /^(?:cd|pushd|-C|--prefix|--dir|--directory|--cwd|-w|--workspace)$/;
const INSPECTORS = new Set(["grep", "diff", "cmp", "jq", "test", "["]);
const MAX_FOLDERS = 4;

export function commandFiles(text: string): CommandFiles {
  const shell = readShell(text);
  const commands = shell.map(({ words }) => normalizeWords(words));
  const after = (option: RegExp): string[] =>
    commands.flatMap((words) => words.filter((_, index) => option.test(words[index - 1] ?? "")));
  const executed = shell.flatMap((command, index) => {
    const word = executedFile(command);
    const isPipedToInspector = Boolean(command.isPiped) && INSPECTORS.has(shell[index + 1]?.program ?? "");
    return word === undefined ? [] : { word, isInspected: command.isCaptured || isPipedToInspector };
  });
  const runsVariable =
    shell.some(({ path }) => /^\$\w+$/.test(path)) || executed.some(({ word }) => word.includes("$"));
  const runsUnknown = shell.some(({ path }) => path === "$_") || executed.some(({ word }) => word === "$_");
  const folders = after(FOLDER_OPTION).slice(0, MAX_FOLDERS);
  return { commands, executed, settings: after(SETTINGS_OPTION), folders, runsVariable, runsUnknown };
}

function normalizeWords(words: readonly string[]): string[] {
  return words
    .flatMap((word) => (word.startsWith("--") ? word.split("=", 2) : word))
    .map((word) => word.replace(/^\$\w+(?=\/)/, ""));
}

/** The file that a simple command runs: its program if that is a path, or its interpreter's script. */
function executedFile({ program, path, args, words }: ShellCommand): string | undefined {
  const isVariable = /^\$\w+$/.test(path);
  if (!INTERPRETER.test(program) && !isVariable) return path.includes("/") ? normalizeWords([path])[0] : undefined;
  // With no arguments, the script may be the interpreter's input.
  const rest = normalizeWords(args.length > 0 ? args : words.slice(words.indexOf(path) + 1));
  const at = rest.findIndex(
    (word, index) => !/^(?:-|run$|pipefail$)/.test(word) && !SETTINGS_OPTION.test(rest[index - 1] ?? ""),
  );
  const script = rest[at];
  // `$PYTHON check.py` runs its argument, and `$CC main.c` does not.
  if (script === undefined || (isVariable && !SCRIPT.test(script))) return undefined;
  const onlyLooks = rest.slice(0, at).some((word) => RUNS_NO_FILE.test(word));
  return onlyLooks && !/^\S*\.(?:ba)?sh$/.test(script) ? undefined : script;
}
