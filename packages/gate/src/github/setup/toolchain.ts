import { existsSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { detectProjects, unlessMissing } from "@lane-stack/host";
import type { Policy } from "../../policy/policy.js";

/** A step of a workflow. */
export type Step = { run: string } | { uses: string; with: Record<string, string | boolean> };

/** Only GitHub's own, since many organisations allow no others. */
export const SETUP_NODE = "actions/setup-node@a0853c24544627f65ddf259abe73b1d18a591444 # v5.0.0";
const SETUP_PYTHON = "actions/setup-python@e797f83bcb11b83ae66e0230d6156d7c80228e7c # v6.0.0";
const SETUP_GO = "actions/setup-go@44694675825211faa026b3c33043df3e48a5fa00 # v6.0.0";
const SETUP_JAVA = "actions/setup-java@dded0888837ed1f317902acf8a20df0ad188d165 # v5.0.0";

/** Tools that GitHub's runners lack. They have Rust, Maven and Gradle. */
const INSTALLS = {
  pnpm: "npm install --global pnpm@10",
  yarn: "npm install --global yarn",
  bun: "npm install --global bun",
  deno: "npm install --global deno",
  uv: "pipx install uv",
  poetry: "pipx install poetry",
  just: "pipx install rust-just",
  mix: "sudo apt-get update && sudo apt-get install --yes elixir && mix local.hex --force",
};
/** By a lock file's version, the major version of pnpm that reads it. */
const PNPM_BY_LOCKFILE: Partial<Record<string, number>> = { "5": 7, "6": 8 };

/** The steps that give a runner what the project's manifests and the policy's commands call for. */
export function toolchainSteps(root: string, { setup, checks }: Pick<Policy, "setup" | "checks">): Step[] {
  const projects = detectProjects(root);
  const commands = [setup ?? "", ...checks.map(({ command }) => command)].join("\n");
  const tools = new Set([...projects.map(({ tool }) => tool), ...commands.split(/[\s;&|()]+/)]);
  const folders = [...new Set(["", ...projects.map(({ folder }) => folder)])];
  const find = (name: string): string | undefined =>
    folders.map((folder) => posix.join(folder, name)).find((path) => existsSync(join(root, path)));
  const read = (name: string): string =>
    unlessMissing(() => readFileSync(join(root, find(name) ?? name), "utf8")) ?? "";
  const ifHolds = (name: string, pattern: RegExp): string | undefined =>
    pattern.test(read(name)) ? find(name) : undefined;

  const node =
    find(".nvmrc") ??
    find(".node-version") ??
    ifHolds(".tool-versions", /^node(?:js)? /m) ??
    ifHolds("package.json", /"(?:engines|volta)"\s*:\s*\{[^}]*"node"/);
  const python = find(".python-version") ?? ifHolds(".tool-versions", /^python /m);
  const [go, java] = [find("go.mod"), find(".java-version")];
  const pinned = /"packageManager"\s*:\s*"(pnpm|yarn)@/.exec(read("package.json"))?.[1];
  const pnpm = PNPM_BY_LOCKFILE[/^lockfileVersion: '?(\d+)/.exec(read("pnpm-lock.yaml"))?.[1] ?? ""];
  const installs: Record<string, string> = {
    ...INSTALLS,
    ...(pnpm && { pnpm: `npm install --global pnpm@${pnpm}` }),
    ...(pinned && { [pinned]: "npm install --global --force corepack && corepack enable" }),
  };
  const steps: Array<Step | "" | undefined> = [
    node && { uses: SETUP_NODE, with: { "node-version-file": node, "package-manager-cache": false } },
    python && { uses: SETUP_PYTHON, with: { "python-version-file": python } },
    go && { uses: SETUP_GO, with: { "go-version-file": go, cache: false } },
    java && { uses: SETUP_JAVA, with: { distribution: "temurin", "java-version-file": java } },
    ...Object.entries(installs).flatMap(([tool, run]) => (tools.has(tool) || tool === pinned ? [{ run }] : [])),
  ];
  return steps.filter((step) => typeof step === "object");
}
