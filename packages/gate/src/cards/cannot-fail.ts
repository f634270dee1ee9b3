// Commands that pass whatever the work is like. When in doubt, a command can fail.
import { shorten } from "@lane-stack/host";
import { readShell, type ShellCommand, shellLine } from "@lane-stack/host/shell";
import { mayRunTests } from "../checks/count-tests.js";
import { listDecidingCommands } from "../checks/hidden-status.js";
import type { Policy } from "../policy/policy.js";

const ALWAYS_PASSES = /^(?:true|:|echo|printf|exit 0|sleep|pwd)$/;
/** With these, the order of the commands does not tell which one gives the status. */
const CHANGES_FLOW = /^(?:exit|set|trap|(?:ba|z|da)?sh)$/;
const NESTS_OR_NEGATES = /[(){}!]|\b(?:fi|done|esac)\s*(?:$|[\n;&|<>])/;
const QUOTED = /'[^']*'|"(?:[^"\\]|\\.)*"/g;

/** The warning for a check that `mayCutTestsShort`, after its name. */
export const CUT_SHORT = { message: "may pass unfinished: head ends what feeds it.", remedy: "Use tail instead." };

/** Why a card's check says nothing of its work. */
export function explainCannotFail(command: string): string | undefined {
  const commands = listDecidingCommands(command);
  if (commands.length === 0) return "it runs nothing";
  return commands.every(passes) && !command.includes("!") ? "it tests nothing" : explainHiddenFailure(command);
}

/** A warning for each project check that hides its own failure, by its place in `checks`. A plain `true` gets none. */
export function auditProjectChecks({ checks }: Policy): Array<{ index: number; message: string; remedy: string }> {
  return checks.flatMap(({ command }, index) => {
    const name = `\`${shorten(command.trim().replaceAll("\n", "; "), 80)}\``;
    const why = explainHiddenFailure(command);
    const remedy = "Broken work would merge. Let the check end with the status of what it tests.";
    if (why) return { index, message: `${name} cannot fail: ${why}.`, remedy };
    return mayCutTestsShort(command)
      ? { index, message: `${name} ${CUT_SHORT.message}`, remedy: CUT_SHORT.remedy }
      : [];
  });
}

export function mayCutTestsShort(command: string): boolean {
  const commands = readShell(command).filter(({ isCaptured }) => !isCaptured);
  return commands.some(
    ({ isPiped, words }, index) => isPiped && commands[index + 1]?.program === "head" && mayRunTests(shellLine(words)),
  );
}

function explainHiddenFailure(command: string): string | undefined {
  const commands = listDecidingCommands(command);
  const last = commands.at(-1);
  if (!last || commands.every(passes)) return undefined;
  const bare = command.replace(QUOTED, "x").replace(/\b(?:echo|printf) [\w ]*/g, "x");
  if (NESTS_OR_NEGATES.test(bare) || commands.slice(0, -1).some(changesFlow)) return undefined;

  const stopsAtFailure = command.trim().includes("\n");
  let mayFail = false;
  let joiner = ";";
  for (const [index, each] of commands.entries()) {
    if (each.isPiped) continue;
    const onlyCounts = each.program === "wc" && commands[index - 1]?.isPiped;
    const ownMayFail = !passes(each) && !onlyCounts;
    if (joiner === "&&") mayFail ||= ownMayFail;
    else if (joiner === "||") mayFail &&= ownMayFail;
    else if (mayFail && stopsAtFailure) return undefined;
    else mayFail = ownMayFail;
    joiner = each.operator ?? ";";
    if (joiner === "&") mayFail = false;
  }
  if (mayFail) return undefined;
  if (last.operator === "&") return "it runs in the background";
  return commands.at(-2)?.isPiped
    ? `a pipe has the status of its last command, ${last.program}`
    : `it ends with ${last.program}, whatever came before`;
}

function passes({ program, args }: ShellCommand): boolean {
  return ALWAYS_PASSES.test(program === "exit" ? `exit ${args[0]}` : program);
}

/** A shell that is given a file is a program like any other. */
function changesFlow({ program, args, words }: ShellCommand): boolean {
  const runsFile = program.endsWith("sh") && !args.some((arg) => /^-\w*c$/.test(arg));
  return words[0] === "exec" || (CHANGES_FLOW.test(program) && !runsFile);
}
