import { posix } from "node:path";

/** What can be told from shell text without running it. It errs towards naming too much. */
export interface ShellReading {
  words: string[];
  /** Words that are run as a program or a script. Where the output is inspected, the exit code is not the verdict. */
  executed: Array<{ word: string; isInspected: boolean }>;
  /** Words that follow an option such as `--config`. */
  settings: string[];
  /** Folders that are entered. */
  folders: string[];
}

const INTERPRETER = /^(?:(?:ba|z|da)?sh|node|tsx|ts-node|bun|deno|python[\d.]*|ruby|perl|php|pwsh|bats|source|\.)$/;
const WRAPPER =
  /^(?:if|then|else|elif|do|while|until|!|\{|env|exec|time|timeout|nice|npx|uv|poetry|bundle|run|cross-env|-.*|\d+[sm]?|\w+=.*)$/;
const SETTINGS_OPTION = /^--(?:config|config-file|project|require|import|rcfile|makefile|env-file)$/;
const FOLDER_OPTION = /^(?:cd|pushd|-C|--prefix|--dir|--cwd|-w|--workspace)$/;
const INSPECTOR = /^\s*(?:grep|diff|cmp|jq|test|\[)\s/;
const WORD = /(?:"[^"\n]*"|'[^'\n]*'|[^\s<>])+/g;
const MAX_FOLDERS = 4;

export function readShell(text: string): ShellReading {
  const reading: ShellReading = { words: [], executed: [], settings: [], folders: [] };
  const plain = text
    .replace(/^[ \t]*#.*$/gm, "")
    .replaceAll("\\\n", " ")
    .replace(/\$(?:\{\w+\}|\w+|\(dirname [^()\n]*\))"?(?=\/)/g, (start) => (start.endsWith('"') ? '"' : ""));
  const pieces = plain.split(/(\$\(|&&|\|\||[;|&()`\n])/);
  for (let index = 0; index < pieces.length; index += 2) {
    const words = wordsOf(pieces[index] ?? "");
    const isInspected =
      pieces[index - 1] === "$(" || (pieces[index + 1] === "|" && INSPECTOR.test(pieces[index + 2] ?? ""));
    for (const word of programsOf(words)) reading.executed.push({ word, isInspected });
    words.forEach((word, position) => {
      const before = words[position - 1] ?? "";
      if (SETTINGS_OPTION.test(before)) reading.settings.push(word);
      if (FOLDER_OPTION.test(before) && reading.folders.length < MAX_FOLDERS) reading.folders.push(word);
      reading.words.push(word);
    });
  }
  return reading;
}

function wordsOf(command: string): string[] {
  const words = (command.match(WORD) ?? []).map((word) => word.replace(/["']/g, "").replace(/^@/, ""));
  return words.flatMap((word, index) => {
    if (words[index - 1] === "-c" && words[index - 2]?.endsWith("sh")) return word.split(/\s+/);
    return word.startsWith("--") ? word.split("=", 2) : [word];
  });
}

/** The file that a simple command runs: its program if that is a path, or its interpreter's script. */
function programsOf(words: readonly string[]): string[] {
  const significant = words.filter(
    (word, index) => !WRAPPER.test(word) && !SETTINGS_OPTION.test(words[index - 1] ?? ""),
  );
  const at = significant.findIndex((word) => !INTERPRETER.test(posix.basename(word)));
  const program = significant[at];
  if (program === undefined || (at === 0 && !program.includes("/"))) return [];
  // These only look at the file, or take code in its place.
  const options = words.slice(0, words.indexOf(program));
  return options.some((word) => /^(?:-e|-p|-n|--eval|--check|-m)$/.test(word)) && !/\.(?:ba)?sh$/.test(program)
    ? []
    : [program];
}
