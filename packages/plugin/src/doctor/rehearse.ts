import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parsePolicy } from "@lane-stack/gate";
import { branchTip, defaultBranch, homePath, listSome, openRepository, writeAtomic } from "@lane-stack/host";
import { POLICY_PATH } from "@lane-stack/host/layout";
import { loadUserConfig } from "@lane-stack/lane-dispatch";
import { parseDocument } from "yaml";
import { findCause } from "./find-cause.js";
import { type Finding, ok, problem, warning } from "./finding.js";
import { classifySettings } from "./suspects.js";
import { type Stage, type Supply, type Trial, tryProject } from "./try-project.js";

export interface Rehearsal {
  root: string;
  env: NodeJS.ProcessEnv;
  /** The checks that the doctor has just chosen, and may take back. */
  pickedChecks: readonly string[];
  progress(this: void, line: string): void;
  record(this: void, changes: string[]): void;
  agrees(this: void, question: string): Promise<boolean>;
}

const TOPIC = "rehearsal";
const SHOWN_LINES = 15;

/** Runs the project's `setup` and `checks` on its base branch, as a run will, and looks for the cause of a failure. */
export async function rehearse(rehearsal: Rehearsal): Promise<Finding[]> {
  const { root, env, progress } = rehearsal;
  const policy = parsePolicy(readFileSync(join(root, POLICY_PATH), "utf8"));
  if (!policy.setup && policy.checks.length === 0) return [];
  const repository = await openRepository(root);
  const branch = await defaultBranch(repository);
  const stage = {
    repository,
    commit: await branchTip(repository, branch),
    policy,
    config: await loadUserConfig(env),
    env,
  };
  const first = await tryProject(stage, [], (command) => progress(`Rehearsing on ${branch}: ${joinLines(command)}`));
  if (!first.failure)
    return [ok(TOPIC, `setup and checks pass on ${branch}`), ...dropRewriting(rehearsal, stage, first)];

  const { command, output, timedOut } = first.failure;
  const failed = `\`${joinLines(command)}\` ${timedOut ? "timed out" : "fails"} on a clean checkout of ${branch}`;
  const lastLines = output.trimEnd().split("\n").slice(-SHOWN_LINES);
  for (const line of [`${failed}:`, ...lastLines.map((line) => `  ${line}`)]) progress(line);
  const tell = (supplies: readonly Supply[]): void => {
    const values = supplies.map(({ value }) => value);
    progress(`Trying with ${listSome(values, 3)}`);
  };
  const { supplies: cause, keyNotice } = timedOut ? {} : await findCause(stage, first, tell);
  if (!cause) {
    const remedy = `No card can land until it passes. Mend it on ${branch}, or change ${POLICY_PATH}. If it passes for you, it needs something that is not committed: see \`copy\`, \`expose\` and \`env\`.`;
    return [{ ...problem(TOPIC, failed, keyNotice ? `${remedy} ${keyNotice}` : remedy), output: lastLines.join("\n") }];
  }
  if (!(await tryProject(stage, [])).failure) {
    return [
      warning(TOPIC, `${failed} once, and then passed`, "It is flaky. Runs repeat a failure before they blame a card."),
    ];
  }
  return offer(rehearsal, stage, cause, failed);
}

async function offer(
  { root, env, agrees, record }: Rehearsal,
  { policy, config }: Stage,
  cause: readonly Supply[],
  failed: string,
): Promise<Finding[]> {
  const present = {
    copy: policy.copy,
    setup: policy.setup ? [policy.setup] : [],
    expose: config.expose,
    env: config.env,
  };
  const edits = [...new Set(cause.map(({ key }) => key))].map((key) => {
    const values = [...present[key], ...cause.flatMap((supply) => (supply.key === key ? supply.value : []))];
    const file = key === "copy" || key === "setup" ? join(root, POLICY_PATH) : homePath(env, "config");
    const items = values.map((value) => (/^[\w./][\w./ -]*$/.test(value) ? value : JSON.stringify(value)));
    return { file, key, values, advice: `\`${key}: [${items.join(", ")}]\` in ${file.replace(`${root}/`, "")}` };
  });
  const advice = edits.map((edit) => edit.advice).join(" and ");
  const needs = cause.map(({ value }) => value).join(", ");
  const risk = describeRisk(cause);
  if (!(await agrees(`It passes with ${advice}.${risk} Write that?`))) {
    return [problem(TOPIC, `${failed}, and passes with ${needs}`, `Put ${advice}.${risk}`)];
  }
  for (const { file, key, values } of edits) setList(file, key, values);
  record([`Wrote ${advice}.${risk}`]);
  return [ok(TOPIC, `setup and checks pass with ${needs}`)];
}

/** What a copy of the user's own settings gives away, with a space before it. Empty if there is none. */
function describeRisk(cause: readonly Supply[]): string {
  const files = cause.flatMap((supply) => (classifySettings(supply) === "development" ? supply.value : []));
  if (files.length === 0) return "";
  return (
    ` Every writer can then read ${files.join(" and ")}, use the passwords there, and reset a database that is named there.` +
    " A .env.test with a database for tests is safer."
  );
}

/** A check that mends the tree hides what it should report, and later checks then test what was never committed. */
function dropRewriting({ root, pickedChecks, record }: Rehearsal, { policy }: Stage, { rewriting }: Trial): Finding[] {
  const kept = pickedChecks.filter((command) => !rewriting.includes(command));
  if (rewriting.length > 0 && kept.length > 0 && pickedChecks.length === policy.checks.length) {
    setList(join(root, POLICY_PATH), "checks", kept);
    record([`Took ${rewriting.join(" and ")} out of the checks again: it rewrites files.`]);
    return [];
  }
  return rewriting.map((command) =>
    warning(
      TOPIC,
      `\`${joinLines(command)}\` rewrites committed files`,
      `In ${POLICY_PATH}, use a form that only reports.`,
    ),
  );
}

function setList(file: string, key: string, values: readonly string[]): void {
  const document = parseDocument(readFileSync(file, "utf8"));
  document.set(key, document.createNode(values));
  writeAtomic(file, document.toString({ lineWidth: 0 }), { inPlace: true });
}

function joinLines(command: string): string {
  return command.replaceAll("\n", "; ");
}
