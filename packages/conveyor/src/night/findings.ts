import { posix } from "node:path";
import { patternProblem } from "@lane-stack/gate";
import { oneLine, readBlob, type Repository } from "@lane-stack/host";
import type { NightFinding, StoredFinding } from "./state.js";

/** A line shorter than this, such as a lone brace, stands in many places and so names none. */
const MIN_ANCHOR_CHARS = 8;
const MAX_ANCHOR_CHARS = 200;

/** Ties a reviewer's finding to a line of `head`. Undefined when there is no such file. */
export async function anchorFinding(
  repository: Repository,
  head: string,
  commit: string,
  finding: NightFinding,
): Promise<StoredFinding | undefined> {
  const [file] = plainPaths([finding.file]);
  const content = file === undefined ? undefined : await readBlob(repository, head, file);
  if (file === undefined || content === undefined) return undefined;
  const lines = content.split("\n", finding.line).map((line) => oneLine(line).slice(0, MAX_ANCHOR_CHARS));
  const anchor = lines[finding.line - 1] ?? "";
  const place = { anchor, occurrence: lines.filter((line) => line === anchor).length };
  return { ...finding, file, paths: plainPaths(finding.paths), ...place, commit, foundAt: new Date().toISOString() };
}

export function isSameFinding(a: StoredFinding, b: StoredFinding): boolean {
  if (a.kind !== b.kind || a.file !== b.file) return false;
  if (a.anchor === b.anchor && a.anchor.length >= MIN_ANCHOR_CHARS) return a.occurrence === b.occurrence;
  const isSamePlace = a.anchor === b.anchor && a.line === b.line;
  return isSamePlace || oneLine(a.summary).toLowerCase() === oneLine(b.summary).toLowerCase();
}

/** A reviewer's paths become a card's scope, so each must name one place inside the repository, not a pattern. */
function plainPaths(paths: readonly string[]): string[] {
  return paths
    .map((path) => posix.normalize(path.trim()))
    .filter((path) => !/[*?{]|^[!/]|\/$|^\.$/.test(path) && patternProblem(path) === undefined);
}
