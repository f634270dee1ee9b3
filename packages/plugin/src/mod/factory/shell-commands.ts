import parse from "shell-quote/parse.js";

export interface ShellCommand {
  /** The program's name, without its folder. */
  program: string;
  args: string[];
  /** `NAME=value` words before the program. */
  assignments: string[];
  /** Files that its output is redirected to. */
  writes: string[];
}

/** Words that only lead up to the real program, as options and numbers do. */
const LEAD_INS = new Set([
  "sudo",
  "env",
  "command",
  "exec",
  "time",
  "nohup",
  "timeout",
  "nice",
  "while",
  "until",
  "elif",
  "npx",
  "xargs",
  "export",
  "if",
  "then",
  "else",
  "do",
  "{",
  "!",
]);
const SHELLS = new Set(["sh", "bash", "zsh"]);

/** The simple commands of a shell script, as far as they can be told without running it. */
export function shellCommands(script: string): ShellCommand[] {
  const commands = [emptyCommand()];
  let redirect: string | undefined;
  // The parser takes a line end for a space, and refuses some `${...}`. Variables are left as they were written.
  const text = withoutDocuments(script)
    .join("\n;")
    .replace(/\$\{(?!\w+\})/g, "$$_");
  for (const token of parse(text, (name) => `$${name}`)) {
    const command = commands.at(-1) as ShellCommand;
    const word = typeof token === "string" ? token : "pattern" in token ? token.pattern : undefined;
    if (word === undefined) {
      const operator = typeof token === "object" && "op" in token ? token.op : ";";
      redirect = /^(?:<|&?>)(?!\()/.test(operator) ? operator : undefined;
      if (!redirect) commands.push(emptyCommand());
      else if (/^\d$/.test(command.args.at(-1) ?? "")) command.args.pop();
    } else if (redirect) {
      if (/^&?>[>|]?$/.test(redirect)) command.writes.push(word);
      redirect = undefined;
    } else if (command.program) command.args.push(word);
    else if (/^\w+=/.test(word)) command.assignments.push(word);
    else if (!LEAD_INS.has(word) && !/^(?:-|\d+[smh]?$)/.test(word))
      command.program = word.slice(word.lastIndexOf("/") + 1);
  }
  return commands.flatMap((command) => {
    const inner = SHELLS.has(command.program) && /^-\w*c$/.test(command.args[0] ?? "") ? command.args[1] : undefined;
    return inner ? [command, ...shellCommands(inner)] : command;
  });
}

function emptyCommand(): ShellCommand {
  return { program: "", args: [], assignments: [], writes: [] };
}

/** The script's lines, less the bodies of here-documents, which are text. A `<<` that nothing ends opens none. */
function withoutDocuments(script: string): string[] {
  const lines = script.replaceAll("\\\n", "").split("\n");
  const lastAt = new Map(lines.map((line, index) => [line.trim(), index]));
  let end: string | undefined;
  return lines.filter((line, index) => {
    if (end !== undefined) {
      if (line.trim() === end) end = undefined;
      return false;
    }
    const mark = /(?<!<)<<-?[ \t]*['"\\]?([\w.-]+)/.exec(line)?.[1];
    if (mark !== undefined && (lastAt.get(mark) ?? 0) > index) end = mark;
    return true;
  });
}
