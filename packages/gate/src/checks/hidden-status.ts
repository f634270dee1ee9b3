// A command such as `npm test | grep -v noise` or `npm test; other` ends with another status than its tests'.
import { passesOutputOn, readShell, type ShellCommand, shellLine } from "@lane-stack/host/shell";
import { mayRunTests } from "./count-tests.js";

/** What stands before a command whose failure is expected, or is an answer. */
const TESTED_COMMAND = /(?:^|[\s;&|(])(?:!|if|elif|while|until)\s+([^\s;&|]+)/g;
const QUIET = /^(?:-[a-zA-Z]*q|--quiet|--silent)/;

/** Whether the command loses the status of tests that it runs, and nowhere says that they may fail. */
export function hidesTestStatus(command: string): boolean {
  const commands = listDecidingCommands(command);
  const readsStatus = ({ program, words }: ShellCommand): boolean =>
    !/^(?:echo|printf)$/.test(program) && words.some((word) => /\$\{?(?:\?|PIPESTATUS)/.test(word));
  if (commands.some(readsStatus)) return false;
  const tested = [...command.matchAll(TESTED_COMMAND)].map(([, word]) => word);
  const stopsAtFailure = command.trim().includes("\n");
  let isHidden = false;
  for (const [index, { words, isPiped }] of commands.entries()) {
    if (!mayRunTests(shellLine(words))) continue;
    const rest = commands.slice(index);
    const listEnd = rest.findIndex(({ operator = "" }) => !/^(?:\||&&|\|\|)$/.test(operator));
    const list = listEnd < 0 ? rest : rest.slice(0, listEnd + 1);
    const last = list.find((each) => !each.isPiped);
    const isSearched = isPiped && last?.program.endsWith("grep") && last.args.some((arg) => QUIET.test(arg));
    if (isSearched || tested.includes(words[0]) || list.some(({ operator }) => operator === "||")) return false;
    isHidden ||= isPiped || list.at(-1)?.operator === "&" || (list.length < rest.length && !stopsAtFailure);
  }
  return isHidden;
}

/** The commands whose status can become the script's. A pipe into `tee` or the like has that of what feeds it. */
export function listDecidingCommands(command: string): ShellCommand[] {
  const commands: ShellCommand[] = [];
  for (const each of readShell(command).filter(({ isCaptured }) => !isCaptured)) {
    const feeder = commands.at(-1);
    if (feeder?.isPiped && passesOutputOn(each))
      Object.assign(feeder, { isPiped: each.isPiped, operator: each.operator });
    else commands.push(each);
  }
  return commands;
}
