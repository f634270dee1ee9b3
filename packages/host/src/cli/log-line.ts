import { oneLine } from "../text.js";

/** Anyone's text as one line that the Actions runner cannot take for a command. */
export function logLine(text: string): string {
  return oneLine(text).replace(/^::/, ": :").replaceAll("##[", "## [");
}
