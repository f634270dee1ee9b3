import { existsSync } from "node:fs";
import { join } from "node:path";
import { CONVENTION_FILES, fitText, limitLines, listSome, paragraphs } from "@lane-stack/host";
import { tidyPattern } from "../scope/patterns.js";
import { fenced } from "../task/brief.js";
import type { Task } from "../task/task.js";
import { describeFacts } from "./facts.js";
import { describeSkills, type SkillPlaces } from "./skills.js";

/** A task that this one starts from, and what its writer said of it. */
export type Dependency = Pick<Task, "id" | "objective"> & { report?: string };

const MAX_DEPENDENCIES = 8;
const MAX_DEPENDENCIES_CHARS = 12_000;
const MAX_NESTED_FILES = 10;

/** What a writer should know beside its task: what its dependencies did, the project's facts, and its skills. */
export function gatherContext(task: Task, places: SkillPlaces, dependencies: readonly Dependency[] = []): string {
  return paragraphs([
    describeDependencies(dependencies),
    describeNestedConventions(task, places.root),
    describeFacts(places.root, task),
    describeSkills(task.skills ?? [], places),
  ]);
}

function describeDependencies(dependencies: readonly Dependency[]): string {
  if (dependencies.length === 0) return "";
  const share = Math.floor(MAX_DEPENDENCIES_CHARS / Math.min(dependencies.length, MAX_DEPENDENCIES) / 2);
  const quote = (text: string): string => fenced(fitText(text, share, "See its commit in git log."));
  const parts = dependencies.map(({ id, objective, report }) =>
    paragraphs([`Card ${id} was to do this:`, quote(objective), report && `Its writer reported:\n\n${quote(report)}`]),
  );
  const heading = "## What this task builds on\n\nThis work is done, and is in your tree.";
  return paragraphs([heading, ...limitLines(parts, MAX_DEPENDENCIES)]);
}

/** Agents are given the conventions at the top of the project, and few look for those of a folder. */
function describeNestedConventions({ scope }: Task, root: string): string {
  const folders = scope.owns.flatMap((pattern) => {
    const names = tidyPattern(pattern).split("/");
    return names.map((_, depth) => names.slice(0, depth + 1).join("/"));
  });
  const paths = [...new Set(folders)]
    .flatMap((folder) => CONVENTION_FILES.map((name) => join(folder, name)))
    .filter((path) => !CONVENTION_FILES.includes(path) && existsSync(join(root, path)));
  return paths.length > 0 ? `Your paths have conventions of their own. Read ${listSome(paths, MAX_NESTED_FILES)}.` : "";
}
