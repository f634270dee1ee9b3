import { CONTROLLER_ENTRIES, RUN_ENTRIES, RUNS_FOLDER } from "@lane-stack/host/layout";
import { hasShape, parseJson } from "@lane-stack/jev";
import type { EngineInterface } from "claude-code";
import type { RunSummary } from "../../project/brief.js";

const SUMMARY_VERSION = 1;
const RUN_SHAPE = {
  slug: "string",
  status: "string",
  line: "string",
  needs: ["string"],
  next: "string?",
  pid: "number?",
  counts: { accepted: "number?", held: "number?" },
  updatedAt: "string",
} as const;

/** The runs that have been opened, newest first, from the summaries that the conveyor keeps. It starts no process. */
export async function readRuns($: EngineInterface): Promise<RunSummary[]> {
  const root = await $.session.root();
  const entries = await $.fs.list(`${root}/${RUNS_FOLDER}`).catch(() => []);
  const summaries = await Promise.all(
    entries.map(({ name }) => readSummary($, `${controllerFolder(root, name)}/${CONTROLLER_ENTRIES.summary}`)),
  );
  return summaries
    .filter((summary) => hasShape(summary, RUN_SHAPE))
    .sort((a, b) => (a.updatedAt < b.updatedAt ? 1 : -1));
}

/** After a crash a summary still says "running". Finding out takes a process. */
export async function isControllerAlive($: EngineInterface, pid: number | undefined): Promise<boolean> {
  return !pid || (await $.process.run(["sh", "-c", 'kill -0 "$0"', String(pid)])).exitCode === 0;
}

export function controllerFolder(root: string, slug: string): string {
  return `${root}/${RUNS_FOLDER}/${slug}/${RUN_ENTRIES.controller}`;
}

/** Undefined for a file that is missing, damaged or of another version: the brief and the status line are optional. */
export async function readSummary($: EngineInterface, path: string): Promise<unknown> {
  const summary = parseJson(await $.fs.read(path).catch(() => ""));
  return hasShape(summary, { version: "number" }) && summary.version === SUMMARY_VERSION ? summary : undefined;
}
