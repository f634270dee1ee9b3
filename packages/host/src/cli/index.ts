export { agrees } from "./agrees.js";
export {
  type Command,
  type CommandContext,
  type CommandGroup,
  commandName,
  type CommandSpec,
  type Report,
} from "./command.js";
export { parseDuration } from "./duration.js";
export { logLine } from "./log-line.js";
export { runCli } from "./run-cli.js";
export { table } from "./table.js";
export { terminalText } from "./terminal-text.js";
