import { cpSync, existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { RefusalError } from "@lane-stack/lane-dispatch/system";

/** The bundle that is running, and how a workflow calls its copy. */
export interface Program {
  entry: string;
  gate: string;
  /** Undefined for `lane-gate`, which runs no Lanes. */
  github: string | undefined;
}

export const PROGRAM_FOLDER = ".github/lanes";

/** `bin` is what Node was started with, which may be a link to the bundle. */
export function findProgram(bin: string): Program {
  const entry = realpathSync(bin);
  const name = basename(entry);
  if (!["lane.js", "lane-gate.js"].includes(name) || !existsSync(join(dirname(entry), "chunks"))) {
    throw new RefusalError(
      `${entry} is not a built bundle, so it cannot be copied for the workflows. Run \`npm run build\`, then packages/plugin/dist/lane.js.`,
    );
  }
  const run = `node ${PROGRAM_FOLDER}/${name}`;
  return name === "lane.js"
    ? { entry, gate: `${run} gate`, github: `${run} github` }
    : { entry, gate: run, github: undefined };
}

/** The workflows run this copy: no registry is needed, and the gate's code changes only with the owner's approval. */
export function copyProgram({ entry }: Program, root: string): void {
  const folder = join(root, PROGRAM_FOLDER);
  mkdirSync(folder, { recursive: true });
  if (realpathSync(folder) === dirname(entry)) return;
  rmSync(join(folder, "chunks"), { recursive: true, force: true });
  for (const name of [basename(entry), "chunks"])
    cpSync(join(dirname(entry), name), join(folder, name), { recursive: true, dereference: true });
  writeFileSync(join(folder, "package.json"), '{ "private": true, "type": "module" }\n');
  writeFileSync(join(folder, ".gitattributes"), "*.js linguist-generated -diff\n");
}
