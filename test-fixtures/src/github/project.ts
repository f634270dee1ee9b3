import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { type LaneProcess, type LaneUser, laneUser } from "../lane-cli.js";
import { type Files, writeFiles } from "../repository.js";
import { GIT_ENV } from "./bare-repository.js";
import { type FakeGitHub, GATE_APP, LANES_APP, startFakeGitHub } from "./fake-github.js";
import type { Account, Issue, Pull } from "./model.js";
import type { SiteOptions } from "./site.js";

export interface ProjectOptions extends Partial<SiteOptions> {
  files?: Files;
  /** Laid over the sample's policy, and over its `github` section. */
  policy?: object;
  github?: object;
}

export interface Machine extends LaneUser {
  checkout: string;
  /** Runs the built `lane` in the checkout. */
  run(this: void, ...args: string[]): LaneProcess;
}

export interface GitHubProject extends FakeGitHub {
  root: string;
  /** The owner's laptop: a clone, the two Apps' keys and the owner's token. */
  laptop: Machine;
  addMachine(this: void, name: string): Machine;
  /** Files a task issue, as the owner unless `author` says otherwise. */
  file(this: void, title: string, fields?: Partial<IssueFields>, author?: Account): Issue;
  /** The newest pull request that closes the issue. */
  pullFor(this: void, issue: Issue): Pull;
  /** The gate App's own newest `lanes/gate` on the commit, as "state: description". */
  gateStatus(this: void, commit: string): string;
  /** A file of the default branch. */
  onMain(this: void, path: string): string | undefined;
}

export type IssueFields = Record<"goal" | "criteria" | "contract" | "scope" | "blockedBy" | "tier", string>;

export const SAMPLE_CHECK = "node test/run.js";

const SAMPLE: Files = {
  "README.md": "# Sample\n",
  "src/sum.js": "exports.sum = (a, b) => a + b;\n",
  "test/sum.test.js": 'require("node:assert").equal(require("../src/sum.js").sum(1, 2), 3);\n',
  "test/run.js":
    'for (const file of require("node:fs").readdirSync(__dirname)) if (file.endsWith(".test.js")) require(`./${file}`);\n',
};

/** An issue's body as GitHub renders the task form. An empty field was left blank. */
export function issueBody(fields: Partial<IssueFields> = {}): string {
  const {
    goal = "Make it work.",
    criteria = "- [ ] It works.",
    contract = "none",
    scope = "In: src/, test/.",
    blockedBy = "none",
    tier = "quick",
  } = fields;
  const sections = {
    Goal: goal,
    "Acceptance criteria": criteria,
    "Interface contract": contract,
    Scope: scope,
    "Blocked by": blockedBy,
    Tier: tier,
  };
  return Object.entries(sections)
    .map(([label, value]) => `### ${label}\n\n${value || "_No response_"}`)
    .join("\n\n");
}

export function samplePolicy({ policy, github }: ProjectOptions = {}): string {
  const settings = { gate_app: GATE_APP, lanes_app: LANES_APP, owners: ["octo", "mona"], ...github };
  return `${JSON.stringify({ checks: [SAMPLE_CHECK], ...policy, github: settings }, null, 2)}\n`;
}

/** A small project on the fake GitHub, with the gate's Apps named in its policy, and its owner's clone. It has no ruleset yet. */
export async function startGitHubProject(root: string, options: ProjectOptions = {}): Promise<GitHubProject> {
  const files = { ...SAMPLE, ".agents/lanes.yaml": samplePolicy(options), ...options.files };
  const github = await startFakeGitHub(root, files, { ci: () => "success", ...options });
  const { site, accounts } = github;
  const addMachine = (name: string): Machine => {
    const user = laneUser(join(root, name), {
      ...github.env,
      GH_TOKEN: github.wire.tokenFor(accounts.owner),
      SCRIPTED_KEY: "made-up-key",
    });
    writeFiles(user.laneHome, { "github/gate.pem": github.keys.gate, "github/lanes.pem": github.keys.lanes });
    const checkout = cloneOf(github, join(root, name, "app"));
    return { ...user, checkout, run: (...args) => user.lane(checkout, ...args) };
  };
  return {
    ...github,
    root,
    addMachine,
    laptop: addMachine("laptop"),
    file: (title, fields, author = accounts.owner) => site.openIssue(author, title, issueBody(fields)),
    pullFor: ({ number }) =>
      site.pull(site.pulls.findLast(({ body }) => body.split("\n").includes(`Closes #${number}`))?.number ?? 0),
    gateStatus(commit) {
      const status = site.statuses.findLast((one) => one.commit === commit && one.creator === accounts.gate);
      return status ? `${status.state}: ${status.description}` : "none";
    },
    onMain: (path) =>
      site.repository.git("ls-tree", site.main, "--", path)
        ? site.repository.git("show", `${site.main}:${path}`)
        : undefined,
  };
}

/** A clone of the default branch that shares no object with the server. */
export function cloneOf({ site }: FakeGitHub, path: string): string {
  execFileSync(
    "git",
    ["clone", "--quiet", "--no-local", "--single-branch", "--template=", site.repository.path, path],
    { env: GIT_ENV },
  );
  return path;
}
