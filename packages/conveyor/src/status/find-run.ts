import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { findRepositoryRoot, InputError } from "@lane-stack/lane-dispatch/system";

/** Where a run is: the checkout that holds it, and its folder. */
export interface RunPlace {
  root: string;
  slug: string;
  dir: string;
}

const RUNS_FOLDER = ".agents/runs";

/** Finds a run by its slug or the path of its folder. With neither, the repository must have just one. */
export function findRun(cwd: string, slugOrDir?: string): RunPlace {
  const isPath = slugOrDir !== undefined && (slugOrDir.includes("/") || slugOrDir === ".");
  if (isPath && isRun(resolve(cwd, slugOrDir))) {
    const dir = realpathSync(resolve(cwd, slugOrDir));
    return { root: findRepositoryRoot(dir), slug: basename(dir), dir };
  }
  const places = findRuns(cwd);
  const wanted = slugOrDir?.replace(/\/$/, "").normalize();
  const matches = places.filter(({ slug }) => wanted === undefined || slug.normalize() === wanted);
  if (matches.length === 1 && matches[0]) return matches[0];
  const problem = slugOrDir === undefined ? "No run is named." : `There is no run "${slugOrDir}".`;
  const remedy =
    places.length > 0
      ? `Name one of: ${places.map(({ slug }) => slug).join(", ")}.`
      : `Put its cards in ${RUNS_FOLDER}/${wanted && !isPath ? wanted : "<slug>"}/tasks/.`;
  throw new InputError(`${problem} ${remedy}`);
}

export function findRuns(cwd: string): RunPlace[] {
  const root = findRepositoryRoot(cwd);
  return namesIn(join(root, RUNS_FOLDER))
    .map((slug) => ({ root, slug, dir: join(root, RUNS_FOLDER, slug) }))
    .filter(({ dir }) => isRun(dir));
}

export function cardFiles({ dir }: RunPlace): string[] {
  return namesIn(join(dir, "tasks")).filter((name) => /^[^.].*\.(ya?ml|json)$/i.test(name));
}

/** A path in the folder that holds the controller's own files. */
export function controllerPath({ dir }: RunPlace, name = ""): string {
  return join(dir, "controller", name);
}

export function attemptFolder({ dir }: RunPlace, id: string, attempt: number): string {
  return join(dir, "artifacts", id, "attempts", String(attempt).padStart(2, "0"));
}

/** The ref that keeps an attempt's commit. */
export function attemptRef(place: RunPlace, id: string, attempt: number): string {
  return `${refFolder(place, id)}${String(attempt).padStart(2, "0")}`;
}

/** What the refs of a run, or of one of its cards, start with. Whatever git might refuse is written as its code. */
export function refFolder({ slug }: RunPlace, ...id: [] | [string]): string {
  const part = (name: string): string => name.replace(/[^\p{L}\p{N}_-]/gu, (sign) => `%${sign.codePointAt(0)}%`);
  return `refs/lanes/runs/${[slug, ...id].map(part).join("/")}/`;
}

export function namesIn(folder: string): string[] {
  return existsSync(folder) ? readdirSync(folder).sort() : [];
}

function isRun(dir: string): boolean {
  // Committed cards go away with a change of branch, and the run's record stays.
  return existsSync(join(dir, "tasks")) || existsSync(join(dir, "controller", "state.jsonl"));
}
