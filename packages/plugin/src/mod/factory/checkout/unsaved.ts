import { RUNS_FOLDER } from "@lane-stack/host/layout";
import { type Checkout, splitNul } from "./checkout.js";
import { GONE, takeSnapshot } from "./snapshot.js";

/** Tools make these again, and runs are the PM's own. */
const DISPOSABLE = [
  ..."node_modules dist coverage __pycache__ .pytest_cache .next .turbo".split(" ").map((name) => `**/${name}/**`),
  ..."*.log *.out *.tmp *.pyc .DS_Store".split(" ").map((name) => `**/${name}`),
  `${RUNS_FOLDER}/**`,
];

/**
 * The first file at or below `paths` of which neither git nor a snapshot has a copy, such as an ignored or a large one.
 * `paths` are below `folder`, and may be patterns.
 */
export async function findUnsaved(checkout: Checkout, folder: string, paths: string[]): Promise<string | undefined> {
  const kept = DISPOSABLE.map((pattern) => `:(top,exclude,glob)${pattern}`);
  const args = ["-C", folder, "ls-files", "-z", "--full-name", "--others", "--modified", "--", ...paths, ...kept];
  const uncommitted = splitNul(await checkout.git(args));
  if (uncommitted.length === 0) return undefined;
  const { files } = await takeSnapshot(checkout);
  return uncommitted.find((path) => !files.get(path)?.isSaved && files.get(path)?.content !== GONE);
}
