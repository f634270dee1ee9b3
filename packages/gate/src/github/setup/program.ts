import { cpSync, existsSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { makeScratchFolder, RefusalError } from "@lane-stack/host";
import { create } from "tar";

/** The bundle that is running, and how a workflow calls its copy. */
export interface RunningBundle {
  entry: string;
  gate: string;
  /** Undefined for `lane-gate`, which runs no Lanes. */
  github: string | undefined;
}

const FOLDER = ".github/lanes";
const ARCHIVE = "program.tar.gz";
export const PROGRAM_PATHS = {
  archive: `${FOLDER}/${ARCHIVE}`,
  ignore: `${FOLDER}/.gitignore`,
  attributes: `${FOLDER}/.gitattributes`,
};
export const UNPACK_PROGRAM = `tar -xzf ${PROGRAM_PATHS.archive} -C "$RUNNER_TEMP"`;

/** `bin` is what Node was started with, which may be a link to the bundle. */
export function locateProgram(bin: string): RunningBundle {
  const entry = realpathSync(bin);
  const name = basename(entry);
  if (!["lane.js", "lane-gate.js"].includes(name) || !existsSync(join(dirname(entry), "chunks"))) {
    throw new RefusalError(
      `${entry} is not a built bundle, so it cannot be copied for the workflows. Run \`npm run build\`, then packages/plugin/dist/lane.js.`,
    );
  }
  const run = `node "$RUNNER_TEMP/program/${name}"`;
  return name === "lane.js"
    ? { entry, gate: `${run} gate`, github: `${run} github` }
    : { entry, gate: run, github: undefined };
}

/**
 * The workflows run this copy: no registry is needed, and the gate's code changes only with the owner's approval.
 * It is an archive, so that the project's linters, formatters and scanners do not take it for their own code.
 */
export function packProgram({ entry }: RunningBundle): Map<string, Buffer> {
  const cwd = makeScratchFolder("program");
  try {
    const chunks = readdirSync(join(dirname(entry), "chunks")).map((name) => `chunks/${name}`);
    const names = [basename(entry), ...chunks.sort()];
    for (const name of names) cpSync(join(dirname(entry), name), join(cwd, "program", name), { dereference: true });
    writeFileSync(join(cwd, "program/package.json"), '{ "private": true, "type": "module" }\n');
    // With no times and owners, the same program gives the same bytes.
    const options = { cwd, file: join(cwd, ARCHIVE), sync: true, gzip: true, portable: true, noMtime: true } as const;
    create(
      options,
      [...names, "package.json"].map((name) => `program/${name}`),
    );
    return new Map([
      [PROGRAM_PATHS.archive, readFileSync(options.file)],
      // Many projects ignore archives, or keep them in LFS.
      [PROGRAM_PATHS.ignore, Buffer.from("!*\n")],
      [PROGRAM_PATHS.attributes, Buffer.from(`${ARCHIVE} binary -filter\n`)],
    ]);
  } finally {
    rmSync(cwd, { recursive: true, force: true });
  }
}
