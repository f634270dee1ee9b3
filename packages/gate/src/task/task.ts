import { createHash } from "node:crypto";
import { stripVTControlCharacters } from "node:util";

/** A shell line that must exit 0. */
export interface Check {
  command: string;
  /** Relative to the repository, whose root is the empty string. */
  cwd: string;
  timeoutSeconds: number;
}

/** The paths that a task may change. `never` overrides `owns`. */
export interface Scope {
  owns: readonly string[];
  never: readonly string[];
}

/** A piece of work, from a card or from an issue. */
export interface Task {
  id: string;
  title: string;
  objective: string;
  /** The SHA-256 of the text that the task was read from. Verdicts and receipts are bound to it. */
  hash: string;
  /** The card's absolute path. */
  file?: string;
  scope: Scope;
  checks: readonly Check[];
  criteria: readonly string[];
  dependsOn: readonly string[];
  /** Approves in advance a change to every existing test, or to those that match these patterns. */
  rewritesTests: boolean | readonly string[];
  risk?: string;
  /** The capacity that the card prefers. It may name none. */
  lane?: string;
  /** Guidance that writers and reviewers are shown, and that nothing enforces. */
  notes: ReadonlyArray<{ heading: string; items: readonly string[] }>;
}

export const DEFAULT_CHECK_TIMEOUT_SECONDS = 900;
const TITLE_LENGTH = 72;

/** Fills in what `fields` leaves out, and binds the task to the `text` that it was read from. */
export function createTask(
  fields: Pick<Task, "id" | "objective"> & Partial<Omit<Task, "hash">>,
  text: string | Uint8Array,
): Task {
  return {
    scope: { owns: [], never: [] },
    checks: [],
    criteria: [],
    dependsOn: [],
    rewritesTests: false,
    notes: [],
    ...fields,
    title: titleFrom(fields.title ?? fields.objective),
    hash: sha256(text),
  };
}

export function shellCheck(command: string): Check {
  return { command, cwd: "", timeoutSeconds: DEFAULT_CHECK_TIMEOUT_SECONDS };
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

function titleFrom(text: string): string {
  const line = Array.from(
    stripVTControlCharacters(text)
      .trim()
      .split("\n", 1)[0]
      ?.replace(/\p{Cc}/gu, " ")
      .trim() ?? "",
  );
  return line.length > TITLE_LENGTH ? `${line.slice(0, TITLE_LENGTH - 1).join("")}…` : line.join("");
}
