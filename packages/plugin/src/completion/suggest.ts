import { listRuns, readRun } from "@lane-stack/conveyor/status";
import { readShell } from "@lane-stack/host/shell";
import { type Command, type CommandContext, commandName, type CommandSpec, type Report } from "@lane-stack/host/cli";

interface Suggestion {
  word: string;
  description?: string;
}

const COMMON_OPTIONS = [
  ["--json", "print the result as JSON"],
  ["--help", "show its options and an example"],
] as const;

/** `lane complete`: what the last of its arguments could become. The others are the words before it. */
export async function complete(commands: readonly Command[], { args, cwd }: CommandContext): Promise<Report> {
  const words = args.map(unquote);
  const begun = words.pop() ?? "";
  const suggestions = (await suggest(commands, words, begun, cwd)).filter(
    ({ word }) => word.startsWith(begun) && !/\p{Cc}/u.test(word),
  );
  const lines = suggestions.map(({ word, description = "" }) => `${word}\t${description.replace(/\s+/g, " ")}`);
  return { ok: true, data: { suggestions }, text: lines.join("\n") };
}

/** Shells pass words with their quotes. */
function unquote(word: string): string {
  return /["'\\]/.test(word) ? (readShell(`echo ${word}`)[0]?.args[0] ?? word) : word;
}

async function suggest(
  commands: readonly Command[],
  words: string[],
  begun: string,
  cwd: string,
): Promise<Suggestion[]> {
  const [name, ...rest] = words;
  const listed = commands
    .filter((command) => !("hidden" in command && command.hidden))
    .map((command) => ({ word: commandName(command), description: command.summary, command }));
  if (name === undefined) return listed.map(({ word, description }) => ({ word, description }));
  const command = listed.find(({ word }) => word === name)?.command;
  if (!command) return [];
  if ("commands" in command) return suggest(command.commands, rest, begun, cwd);

  const options = [...(command.options ?? []), ...COMMON_OPTIONS].map(([flags, description]) => ({
    word: /--[\w-]+/.exec(flags)?.[0] ?? flags,
    description,
    takesValue: flags.includes("<"),
  }));
  const takesValue = (flag: string | undefined): boolean =>
    options.some((option) => option.word === flag && option.takesValue);
  if (takesValue(rest.at(-1))) return [];
  if (begun.startsWith("-")) return options.map(({ word, description }) => ({ word, description }));
  const given = rest.filter((word, index) => !word.startsWith("-") && !takesValue(rest[index - 1]));
  return suggestArgument(command, given, cwd);
}

/** An argument is known by its name in the command's usage. */
async function suggestArgument({ usage }: CommandSpec, given: string[], cwd: string): Promise<Suggestion[]> {
  const names = usage.split(" ").slice(1);
  const name = (names[given.length] ?? (usage.includes("...") ? names.at(-1) : ""))?.replace(/[<>[\].]/g, "");
  if (name === "run") return (await listRuns(cwd)).map(({ slug, status }) => ({ word: slug, description: status }));
  if (name === "card" || name === "cards") {
    const { cards } = await readRun({ cwd, run: given[0] });
    return cards
      .filter(({ id }) => !given.slice(1).includes(id))
      .map(({ id, status, title }) => ({ word: id, description: `${status}: ${title}` }));
  }
  return name?.includes("|") ? name.split("|").map((word) => ({ word })) : [];
}
