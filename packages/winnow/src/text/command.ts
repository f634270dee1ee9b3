import type { ToolCall } from "./calls.js";

/** One program of a shell command, with its arguments. */
export interface Step {
  words: string[];
  /** It reads what the step before it printed. */
  isPiped: boolean;
}

const MAX_COMMAND_CHARS = 20_000;
const HERE_DOCUMENT = /<<-? ?["']?(\w+)["']?([^\n]*)\n[^]*?(?:\n[ \t]*\1\b|$)/g;
const TOKEN = /(?:"[^"]*"|'[^']*'|\\[^]|[<>]&|[^\s;&|()])+|\|\||[;&|()\n]/g;
/** Words that stand before the program that does the work, and redirections. */
const LEADING_WORD = /^(?:do|then|else|if|time|timeout|sudo|env|command|xargs|[{!]|\w+=.*|-.*|\d+[sm]?|\{\})$/s;
/** A program that runs the rest of its line somewhere else. */
const REMOTE =
  /\b((?:ssh|(?:docker|podman|compose|kubectl) exec)(?: -[inlopuce] \S+| -\S+)* \S+(?: --)?) (?:(["'])([^]*?)\2)?/g;
const PRINTER = /^(?:cat|bat|nl|less|more|head|tail|tac|sed|awk|cut|sort|column|jq|yq|zcat|pr)$/;

/** A dozen rules ask about the same command, one after another. */
let last = { command: "", steps: [] as Step[] };

/**
 * A rough reading of a call's shell command, good enough to tell what its output is. It never decides what may run.
 * `find -exec`, `sh -c`, `ssh` and `docker exec` count as the programs that they start.
 */
export function commandSteps({ input: { command } }: Pick<ToolCall, "input">): readonly Step[] {
  if (typeof command !== "string") return [];
  if (command !== last.command) last = { command, steps: parseSteps(command) };
  return last.steps;
}

function parseSteps(typed: string): Step[] {
  const command = typed
    .slice(0, MAX_COMMAND_CHARS)
    .replace(HERE_DOCUMENT, "$2")
    .replace(REMOTE, "$1;$3")
    .replace(/\b(?:ba|z)?sh -l?c (["'])([^]*?)\1/g, "$2");
  const steps: Step[] = [{ words: [], isPiped: false }];
  for (const token of command.match(TOKEN) ?? []) {
    const step = steps.at(-1)!;
    if (/^(?:[;&|()\n]+|-exec)$/.test(token)) steps.push({ words: [], isPiped: token === "|" });
    else if (step.words.length === 0 && LEADING_WORD.test(token)) step.isPiped &&= token !== "xargs";
    else if (!/^\d?>|^\\\n$/.test(token)) step.words.push(token.replace(/["']/g, ""));
  }
  return steps.filter(({ words }) => words.length > 0);
}

/** The files whose text a call shows. Where a loop or `find` supplies them, every path that the command names. */
export function printedPaths(call: ToolCall): string[] {
  if (call.tool === "Read") return typeof call.input.file_path === "string" ? [call.input.file_path] : [];
  const steps = commandSteps(call);
  const isPath = (word: string): boolean => /^[^-\s]\S*\.\w{1,12}$/.test(word);
  return steps.flatMap(({ words: [program = "", ...rest], isPiped }) => {
    if (program === "git") {
      if (rest.includes("blame")) return rest.slice(-1);
      return rest.includes("show") || rest.includes("cat-file") ? rest.filter((word) => /^[^-=\s]*:\S/.test(word)) : [];
    }
    if (program === "curl" || program === "wget")
      return rest.filter((word) => /^http\S+\.(?:md|rst|txt|csv)$/.test(word));
    if (isPiped || !PRINTER.test(program)) return [];
    const operands = rest.filter((word) => !/^-|^\d+$|\s/.test(word));
    if (operands.length > 0 && !operands.some((word) => /^\$|^\{\}$/.test(word))) {
      return operands.some(isPath) ? operands.filter(isPath) : operands.slice(-1);
    }
    return steps.flatMap(({ words }) => words.filter(isPath));
  });
}

/** The path of a call that shows one whole file and nothing else: Read, or a plain `cat`. */
export function singleFile(call: ToolCall): string | undefined {
  const steps = commandSteps(call).filter(({ words }) => words[0] !== "cd");
  const isPlain = call.tool === "Read" || (steps.length === 1 && /^(?:cat|bat|nl)$/.test(steps[0]!.words[0]!));
  const paths = isPlain ? printedPaths(call) : [];
  return paths.length === 1 && !/[*?]/.test(paths[0]!) ? paths[0] : undefined;
}

/** Whether any step, written as one line, matches. */
export function hasStep(call: ToolCall, pattern: RegExp): boolean {
  return commandSteps(call).some(({ words }) => pattern.test(words.join(" ")));
}
