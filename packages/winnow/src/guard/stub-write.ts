import { findStubs } from "../archive/stub.js";

/** The first stub that an Edit, Write or NotebookEdit would put into a file that does not hold it already. */
export function stubWritten(input: Readonly<Record<string, unknown>>, fileText = ""): string | undefined {
  return [input.content, input.new_string, input.new_source]
    .filter((text) => typeof text === "string")
    .flatMap((text) => findStubs(text).map(({ index, length }) => text.slice(index, index + length)))
    .find((stub) => !fileText.includes(stub));
}
