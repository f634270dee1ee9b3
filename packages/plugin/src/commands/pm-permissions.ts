import { type Command, commandName } from "@lane-stack/host/cli";
import { RUNS_FOLDER } from "@lane-stack/host/layout";
import { PLUGIN_NAME } from "../names.js";

/** Claude Code's permission rules. An `ask` rule beats an `allow` rule, and holds in auto mode too. */
export interface Permissions {
  allow: string[];
  ask: string[];
}

/** What the PM may do without a prompt. A command or option asks unless its definition says `unasked`. */
export function pmPermissions(commands: readonly Command[]): Permissions {
  const rules = commands.map((command) => commandRules(command, "lane"));
  return {
    allow: [
      ...["lane --help", "lane --version", "lane help:*"].map(bash),
      ...rules.flatMap(({ allow }) => allow),
      `Edit(${RUNS_FOLDER}/**)`,
      `Skill(${PLUGIN_NAME}:*)`,
    ],
    ask: rules.flatMap(({ ask }) => ask),
  };
}

function commandRules(command: Command, parent: string): Permissions {
  const name = `${parent} ${commandName(command)}`;
  if ("commands" in command) {
    const rules = command.commands.map((child) => commandRules(child, name));
    return {
      allow: [...[name, `${name} --json`].map(bash), ...rules.flatMap(({ allow }) => allow)],
      ask: rules.flatMap(({ ask }) => ask),
    };
  }
  const { unasked, options = [] } = command;
  if (!unasked) return { allow: [], ask: [bash(`${name}:*`)] };
  const flags = options.flatMap(([spelling]) => spelling.match(/--[\w-]+/g) ?? []);
  const asking = unasked === true ? [] : flags.filter((flag) => !unasked.includes(flag));
  return { allow: [bash(`${name}:*`)], ask: asking.map((flag) => bash(`${name} *${flag}*`)) };
}

function bash(pattern: string): string {
  return `Bash(${pattern})`;
}
