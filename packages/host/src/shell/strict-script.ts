import { raisePipeFailures } from "./pipelines.js";
import { CLOSERS, OPENERS, tokenize } from "./tokens.js";

/** The list of commands, joined by `&&`, `||` or `|`, that is being read at one level of nesting. */
interface List {
  /** Whether `set -e` may overlook its failure. */
  escapesErrexit?: boolean;
  /** Whether its last command is a jump, as in `grep -q bad log && exit 1`. That is an `if`, and no failure. */
  jumps?: boolean;
}

/** Fails with the status that it is given. Unlike a plain `exit`, that is harmless in a condition or after `set +e`. */
const PRELUDE = 'set -e; lane_status() { return "$1"; }; ';
const RAISE_STATUS = "; lane_status $?";

const JOINERS = new Set(["&&", "||", "|", "|&"]);
const JUMPS = new Set(["exit", "return", "break", "continue"]);

/**
 * The script that `sh` is given for a user's command. A pipe into `tee` or the like hides no failure, and several
 * lines end at their first. `set -e` overlooks a failure on the left of `&&` or after `!`, so the status of such a
 * list is raised again after it. No line is added, so the shell's messages keep their line numbers.
 */
export function strictScript(command: string): string {
  const script = raisePipeFailures(command.replaceAll("\r\n", "\n"));
  if (!script.trim().includes("\n")) return script;
  const ends = overlookedListEnds(script);
  return PRELUDE + [0, ...ends].map((start, index) => script.slice(start, ends[index])).join(RAISE_STATUS);
}

/** One command that runs these in order, in one shell, until one fails. Each means what it would alone. */
export function joinCommands(commands: readonly string[]): string {
  const isLenient = (command: string): boolean =>
    commands.length > 1 && !command.includes("\n") && command.includes(";");
  return commands
    .map((command) => command.trim())
    .map((command) => (isLenient(command) ? `{ ${command}\n} || exit` : command))
    .join("\n");
}

function overlookedListEnds(script: string): number[] {
  const ends: number[] = [];
  const outer: List[] = [];
  let list: List = {};
  let lastEnd = 0;
  let startsCommand = true;
  let isContinued = false;
  const endList = (): void => {
    if (list.escapesErrexit && !list.jumps) ends.push(lastEnd);
    list.escapesErrexit = false;
  };
  for (const { kind, text, end } of tokenize(script)) {
    const isSyntax = kind === "operator" || kind === "keyword";
    if (isSyntax && text === "\n" && isContinued) continue;
    if (!isSyntax) {
      if (startsCommand) list.jumps = JUMPS.has(text);
    } else if (OPENERS.has(text)) {
      outer.push(list);
      list = {};
    } else if (CLOSERS.has(text)) {
      endList();
      list = { ...outer.pop(), jumps: text === "}" && list.jumps };
    } else if (text === "&&" || text === "!") list.escapesErrexit = true;
    else if (text === "&") list.escapesErrexit = false;
    else if (!JOINERS.has(text) && text !== "function") endList();
    startsCommand = isSyntax && !CLOSERS.has(text);
    isContinued = isSyntax && JOINERS.has(text);
    lastEnd = end;
  }
  // After a last `&&` the script is cut short, which the shell must be left to report.
  if (!isContinued) endList();
  return ends;
}
