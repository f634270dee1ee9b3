import { join } from "node:path";
import { findProgram } from "../programs.js";
import { writeFiles } from "../repository.js";

export const sandboxWorks: boolean = process.platform === "darwin" || findProgram("sandbox") !== undefined;

/** Writes a user's `lanes.yaml`. Unless `config` says otherwise, the sandbox is on wherever it works. */
export function writeLanesConfig(laneHome: string, config: object): void {
  writeFiles(laneHome, { "lanes.yaml": JSON.stringify({ sandbox: sandboxWorks ? "on" : "off", ...config }, null, 2) });
}

/** Writes `script` to a file in `folder`, as a shell script unless it opens with `#!`, and returns it as free capacity. */
export function scriptCapacity(folder: string, name: string, script: string, extra: object = {}): object {
  writeFiles(folder, { [name]: script.startsWith("#!") ? script : `#!/bin/sh\n${script}\n` });
  return { name, agent: "command", run: [join(folder, name)], cost: "free", context: 100_000, ...extra };
}
