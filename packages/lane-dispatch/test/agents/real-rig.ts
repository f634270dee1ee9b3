import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { dispatch } from "@lane-stack/lane-dispatch";
import { createRepository, startModelServer } from "@lane-stack/test-fixtures";
import { writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { userWith, writeFiles } from "../capacity/rig.js";
import { paidSettings, paidVariables } from "./paid-settings.js";

/** A user whose environment, home and repository all point at a paid server, which counts its calls. */
export async function temptedUser(extraEnv = {}) {
  const paid = await forThisTest(startModelServer());
  const user = userWith({}, { ...paidVariables(paid.url), ...extraEnv });
  writeFiles(user.home, paidSettings(paid.url));
  writeFiles(user.cwd, paidSettings(paid.url));
  const repository = createRepository(user.cwd, {
    "AGENTS.md": "House rule: tabs.\n",
    "CLAUDE.md": "House rule: tabs.\n",
  });
  return {
    ...user,
    paid,
    repository,
    use(capacity, rest = {}) {
      writeLanesConfig(user.laneHome, {
        capacity,
        roles: { implement: { use: capacity.map(({ name }) => name) } },
        ...rest,
      });
    },
    dispatch: (request = {}) => dispatch({ cwd: user.cwd, env: user.env, brief: "Write hello.txt.", ...request }),
  };
}

/** The files below a folder that hold this text. */
export function filesHolding(folder, text) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
    .filter((path) => readFileSync(path).includes(text));
}

/** A script that gives these replies step by step. Side calls, which offer no shell, get a plain answer. */
export function steps(...replies) {
  return ({ raw, step }) => (offersShell(raw) ? replies[step] : undefined);
}

export function offersShell(raw) {
  return /"name": ?"(?:Bash|bash|exec_command|run_\w+_command)"/.test(raw);
}
