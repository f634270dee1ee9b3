import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { cpSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import {
  askGit,
  detectSetup,
  git,
  InputError,
  isFolder,
  openRepository,
  removeTree,
  SETUP_TIMEOUT_MS,
  supervise,
  userCommand,
  makeScratchFolder,
} from "@lane-stack/host";
import type { CommandContext, Report } from "@lane-stack/host/cli";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { TestCounter } from "../checks/count-tests.js";
import { findOwnFlake, PASSES_AFTER_FLAKE } from "../checks/flakes.js";
import { hidesTestStatus } from "../checks/hidden-status.js";
import { type Policy, readPolicy } from "../policy/policy.js";
import { shellCheck } from "../task/task.js";

interface Failure {
  command: string;
  cwd: string;
  output: string;
}

const KEPT_OUTPUT_LENGTH = 16_000;

/** `lane gate run-checks`: the project's setup and checks in this checkout, started as they are for a card. */
export async function run(context: CommandContext): Promise<Report> {
  const { root, head } = await openRepository(context.cwd);
  const policy = await readPolicy(root, head);
  const { checks } = policy;
  if (checks.length === 0) throw new InputError(`${POLICY_PATH} has no checks. Commit some, as in: checks: [npm test]`);
  // The gate runs a failed job again, and one pass then may be luck.
  const isRunAgain = Number(context.env.GITHUB_RUN_ATTEMPT) > 1;
  const failure = await (isRunAgain ? runUntilSteady : runOnce)(context, root, policy);
  if (failure) return { ok: false, data: { failed: failure.command }, text: `Failed: ${failure.command}` };
  return { ok: true, data: { checks: checks.length }, text: "Every check passed." };
}

/** Each further run gets a copy of the checkout as the workflow's earlier steps left it. */
async function runUntilSteady(context: CommandContext, root: string, policy: Policy): Promise<Failure | undefined> {
  const folder = makeScratchFolder("checks");
  try {
    const [kept, tree] = [join(folder, "kept"), join(folder, "tree")];
    const copying = { recursive: true, verbatimSymlinks: true };
    cpSync(root, kept, copying);
    const runCopy = async (revision?: string): Promise<Failure | undefined> => {
      removeTree(tree);
      cpSync(kept, tree, copying);
      if (revision) await git(tree, ["checkout", "--quiet", "--force", "--detach", revision]);
      return runOnce(context, tree, policy);
    };
    const failure = await runOnce(context, root, policy);
    // Actions checks out a pull request as a merge, whose first parent is the base.
    const base = isFolder(join(root, ".git")) && (await askGit(root, ["rev-parse", "--verify", "--quiet", "HEAD^"]));
    if (failure || !base) return failure;
    context.progress(`This job has run before, so the checks must pass up to ${PASSES_AFTER_FLAKE} times in a row.`);
    return await findOwnFlake({ onWork: () => runCopy(), onBase: () => runCopy(base) }, PASSES_AFTER_FLAKE);
  } finally {
    removeTree(folder);
  }
}

async function runOnce(
  { env, progress }: CommandContext,
  root: string,
  { setup, checks }: Policy,
): Promise<Failure | undefined> {
  const inherited = { PORT: String(await freePort()), ...(env as Record<string, string>) };
  const install = setup ?? detectSetup(root);
  const preparation = install ? { ...shellCheck(install), timeoutSeconds: SETUP_TIMEOUT_MS / 1000 } : undefined;
  for (const step of preparation ? [preparation, ...checks] : checks) {
    const { command, cwd, timeoutSeconds } = step;
    progress(`$ ${command}`);
    let output = "";
    const counter = new TestCounter();
    const onOutput = (chunk: Buffer, stream: "stdout" | "stderr"): void => {
      counter.push(chunk, stream);
      process.stderr.write(chunk);
      output = (output + chunk.toString()).slice(-KEPT_OUTPUT_LENGTH);
    };
    const { exitCode, stopped } = await supervise(
      { ...userCommand(command, { root, folder: cwd, env: inherited }), cwd: root, selfContained: false },
      randomUUID(),
      { totalMs: timeoutSeconds * 1000, onOutput },
    );
    if (stopped) progress(`It was stopped after ${timeoutSeconds} s.`);
    // As in a workspace, the checks may pass without an install that nobody asked for.
    if (step === preparation && !setup) continue;
    counter.end();
    const hasHiddenFailure = step !== preparation && counter.hasFailures && hidesTestStatus(command);
    if (exitCode !== 0 || stopped || hasHiddenFailure) return { command, cwd, output };
  }
  return undefined;
}

/** A workspace gives its commands a `PORT` of their own, so a check may count on one. */
async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}
