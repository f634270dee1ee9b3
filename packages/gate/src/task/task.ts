import { stripVTControlCharacters } from "node:util";
import { sha256 } from "@lane-stack/host";
import type { Measure } from "./measure.js";

/** A shell line that must exit 0. */
export interface Check {
  command: string;
  /** Relative to the repository, whose root is the empty string. */
  cwd: string;
  timeoutSeconds: number;
  /** For a check of the project: the patterns of the files that it depends on. Left out, it depends on all. */
  paths?: readonly string[];
}

/** The paths that a task may change. `never` overrides `owns`. */
export interface Scope {
  owns: readonly string[];
  never: readonly string[];
}

/** How closely work is reviewed, from least to most. */
export const TIERS = ["skip", "quick", "full"] as const;
export type Tier = (typeof TIERS)[number];

/** A piece of work, from a card or from an issue. */
export interface Task {
  id: string;
  title: string;
  objective: string;
  /** What a card says of its commit: its title in full, or a whole message. */
  commit?: { title?: string; message?: string };
  /** The SHA-256 of the text that the task was read from. Verdicts and receipts are bound to it. */
  hash: string;
  /** The card's absolute path. */
  file?: string;
  scope: Scope;
  checks: readonly Check[];
  criteria: readonly string[];
  /** Criteria that a command settles. */
  measures: readonly Measure[];
  /** `skip`: prose only. `quick` and `full`: always reviewed. Left out, the changed files alone pick the reviewers. */
  tier?: Tier;
  /** The commit must add a test that fails without the rest of it. By default, only at tier `full`. */
  testsFailFirst: boolean;
  /** At tiers `quick` and `full`, a change to one of these paths calls for the architecture reviewer. */
  interfacePaths: readonly string[];
  dependsOn: readonly string[];
  /** Approves in advance a change to every existing test, or to those that match these patterns. */
  rewritesTests: boolean | readonly string[];
  /** The capacity to try first: a name, an agent, or part of a model's name. It may match none. */
  lane?: string;
  /** The names of the skills whose text its writer is given. */
  skills?: readonly string[];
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
    measures: [],
    interfacePaths: [],
    dependsOn: [],
    rewritesTests: false,
    notes: [],
    ...fields,
    testsFailFirst: fields.testsFailFirst ?? fields.tier === "full",
    title: titleFrom(fields.title ?? fields.objective),
    hash: sha256(text),
  };
}

export function shellCheck(command: string): Check {
  return { command, cwd: "", timeoutSeconds: DEFAULT_CHECK_TIMEOUT_SECONDS };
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
