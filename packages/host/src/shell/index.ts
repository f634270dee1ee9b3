// Shell text, read and written without running it. Nothing here imports Node, so the mod shares it.
export { readShell, type ShellCommand } from "./commands.js";
export { passesOutputOn } from "./pipelines.js";
export { shellLine, shellWord } from "./quote.js";
export { joinCommands, strictScript } from "./strict-script.js";
