import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository, type Files, laneUser, writeFiles } from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { onTestFinished, vi } from "vitest";
import { findRun, readRun } from "../../src/status/index.js";

export interface Card {
  /** What the writer does, as a shell line. `told TEXT` searches its brief, and `gate NAME` waits for `open(NAME)`. */
  does: string;
  owns: string | string[];
  check?: string;
  [field: string]: unknown;
}

interface Options {
  files?: Files;
  policy?: object;
  config?: object;
  branch?: string;
  folder?: string;
}

export const REAL_GIT = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();

/** A user, their repository, and a run called "work" whose writer does what each card's objective says. */
export function factory(cards: Record<string, Card>, options: Options = {}) {
  const root = scratchDir();
  const user = laneUser(root);
  const tools = join(root, "tools");
  const waitFor = (name: string) => `until [ -e ${tools}/${name}.open ]; do sleep 0.05; done`;
  const writer = scriptCapacity(
    tools,
    "writer",
    `brief=$(cat)
told() { case "$brief" in *"$1"*) [ "$(printf '%s\\n' "$brief" | sed '/^sh: /d' | grep -cF -- "$1")" -gt 0 ] ;; *) false ;; esac; }
gate() { echo "at gate $1"; ${waitFor("$1")}; }
eval "$(printf '%s\\n' "$brief" | sed -n '/^sh: /{s/^sh: //p;q;}')"`,
  );
  const configure = (config: object = {}) =>
    writeLanesConfig(user.laneHome, {
      capacity: [writer],
      roles: { implement: { use: ["writer"] } },
      expose: [tools],
      ...config,
    });
  configure(options.config);

  const policy = options.policy && { ".agents/lanes.yaml": JSON.stringify(options.policy) };
  const repo = createRepository(
    join(root, options.folder ?? "repo"),
    { "README.md": "# Sample\n", ...options.files, ...policy },
    options.branch,
  );
  const addCards = (more: Record<string, Card>, slug = "work") => {
    for (const [id, { does, owns, check = "true", ...rest }] of Object.entries(more)) {
      const card = {
        id,
        title: `Card ${id}`,
        objective: `sh: ${does}`,
        owns_paths: owns,
        verification: [check],
        ...rest,
      };
      repo.write({ [`.agents/runs/${slug}/tasks/${id}.yaml`]: JSON.stringify(card) });
    }
  };
  addCards(cards);
  const dir = join(repo.path, ".agents/runs/work");
  const view = () => readRun(findRun(repo.path, "work"));
  const card = async (id: string) => (await view()).cards.find((candidate) => candidate.id === id)!;
  const lane = (...args: string[]) => {
    const child = user.lane(repo.path, ...args);
    onTestFinished(async () => {
      child.kill();
      await child;
    });
    return child;
  };
  const until = (holds: () => unknown) => vi.waitUntil(holds, { timeout: 100_000, interval: 25 });
  const read = (path: string) =>
    existsSync(join(repo.path, path)) ? readFileSync(join(repo.path, path), "utf8") : undefined;

  return {
    root,
    tools,
    user,
    repo,
    dir,
    writer,
    configure,
    addCards,
    view,
    card,
    lane,
    until,
    read,
    waitFor,
    open: (name: string) => writeFiles(tools, { [`${name}.open`]: "" }),
    statuses: async () => Object.fromEntries((await view()).cards.map(({ id, status }) => [id, status])),
    outcomes: async (id: string) => (await card(id)).attempts.map(({ outcome }) => outcome),
    reaches: (id: string, status: string) => until(async () => (await card(id))?.status === status),
    brief: (id: string, attempt: number) =>
      readFileSync(join(dir, `artifacts/${id}/attempts/0${attempt}/brief.md`), "utf8"),
    onMain: (path: string) => repo.git("show", `${options.branch ?? "main"}:${path}`),
    filesOnMain: () =>
      repo.git("-c", "core.quotePath=false", "ls-tree", "-r", "--name-only", options.branch ?? "main").split("\n"),
    /** Puts a git on the user's PATH that runs `script` in place of the first call whose arguments match `pattern`. */
    interceptGit(pattern: string, script: string) {
      writeFiles(root, {
        armed: "",
        "bin/git": `#!/bin/sh\ngit() { ${REAL_GIT} "$@"; }\ncase "$*" in ${pattern}) if rm ${root}/armed 2>/dev/null; then ${script}; exit; fi ;; esac\nexec ${REAL_GIT} "$@"\n`,
      });
    },
  };
}

/** A card that writes one file of its own. */
export function writes(path: string, more: Partial<Card> = {}): Card {
  return { does: `echo ${path} > ${path}`, owns: path, check: `test -f ${path}`, ...more };
}
