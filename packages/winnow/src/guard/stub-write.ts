import { findStubs, stubLines } from "../archive/stub.js";

/**
 * The first stub that an Edit, Write or NotebookEdit would put into a file that does not hold it already, or that
 * stands as a line of a command. A command may well search for a stub, so elsewhere in it one is allowed.
 */
export function stubWritten(input: Readonly<Record<string, unknown>>, fileText = ""): string | undefined {
  const written = [input.content, input.new_string, input.new_source].filter((text) => typeof text === "string");
  return [
    ...written.flatMap((text) => findStubs(text).map(({ index, length }) => text.slice(index, index + length))),
    ...[...written, input.command].flatMap((text) => (typeof text === "string" ? stubLines(text) : [])),
  ].find((stub) => !fileText.includes(stub));
}
