import { type Token, tokenize } from "./tokens.js";

export interface ShellCommand {
  /** The name of the program, past wrappers such as `env` and `timeout`. Empty if there is none. */
  program: string;
  /** The program as it was written, with its folder. */
  path: string;
  args: string[];
  /** All its words but `writes`: also `NAME=value`, wrappers, and a file that it reads as its input. */
  words: string[];
  /** Files that its output is redirected to. */
  writes: string[];
  /** Those of `writes` that lose what they held. */
  replaces?: string[];
  /** Whether its output becomes part of another command, as in `$(...)`. */
  isCaptured: boolean;
  /** Whether its output is piped to the next command of the list. */
  isPiped?: boolean;
  /** The operator that ends it, such as `&&` or a line break. */
  operator?: string;
}

/** Words that only lead up to the real program: wrappers, their options and numbers, and assignments. */
const LEAD_IN =
  /^(?:(?:sudo|env|cross-env|export|command|exec|time|timeout|nohup|nice|xargs|npx|uv|poetry|bundle|run|\d+[smh]?)$|-|\w+=)/;
const WRAPPER_OPTION_WITH_VALUE = /^(?:-[uC]|--(?:project|directory|env-file|with))$/;

/** The simple commands of a shell script, as far as they can be told without running it. */
export function readShell(script: string): ShellCommand[] {
  return groupCommands(tokenize(script.replaceAll("\r\n", "\n")), false);
}

function groupCommands(tokens: readonly Token[], isCaptured: boolean): ShellCommand[] {
  const commands: ShellCommand[] = [];
  let command: ShellCommand | undefined;
  for (const { kind, text, inner } of tokens) {
    // The head of a `for` or a `case` counts as a command of that name, so that its words are no program.
    if (kind === "operator" || (kind === "keyword" && text !== "for" && text !== "case")) {
      if (command) Object.assign(command, { isPiped: text === "|", operator: text });
      command = undefined;
      continue;
    }
    if (!command) commands.push((command = { program: "", path: "", args: [], words: [], writes: [], isCaptured }));
    // What is substituted runs first.
    for (const script of inner) commands.splice(-1, 0, ...groupCommands(script, true));
    if (kind === "write") (command.replaces ??= []).push(text);
    if (kind === "write" || kind === "append") command.writes.push(text);
    else if (kind === "redirect") command.words.push(text);
    else {
      if (command.path) command.args.push(text);
      else if (!LEAD_IN.test(text) && !WRAPPER_OPTION_WITH_VALUE.test(command.words.at(-1) ?? "")) {
        command.path = text;
        command.program = text.slice(text.lastIndexOf("/") + 1);
      }
      command.words.push(text);
    }
  }
  return commands.flatMap((each) => {
    const option = /^(?:ba|da|z)?sh$/.test(each.program) ? each.args.findIndex((arg) => /^-\w*c$/.test(arg)) : -1;
    return option < 0 ? each : [each, ...readShell(each.args[option + 1] ?? "")];
  });
}
