import { stripVTControlCharacters } from "node:util";

const FAILURE_LINE = /fail|error|exception|panic|not ok|not found|[✗✖✘×●]/i;

/** What an output says of its failure, without times, counts, line numbers and folders, which differ from run to run. */
export function listFailureLines(output: string): string[] {
  return stripVTControlCharacters(output)
    .split("\n")
    .filter((line) => FAILURE_LINE.test(line))
    .map((line) =>
      line
        .split(/\s+/)
        .filter((word) => !/[\d/]|^[^\p{L}]*$/u.test(word))
        .join(" "),
    );
}
