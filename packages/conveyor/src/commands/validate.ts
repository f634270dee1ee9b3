import { validateRuns } from "@lane-stack/gate/cards";
import { branchTip, countNoun, defaultBranch, openRepository, resolveCommit } from "@lane-stack/host";
import type { CommandContext, Report } from "@lane-stack/host/cli";
import { ISSUES_RUN } from "@lane-stack/host/layout";
import { formatProblem } from "@lane-stack/host/user-files";
import { findRuns, locateCards } from "../core/state/find-run.js";

export async function run({ args: [name], cwd, env, options }: CommandContext<{ base?: string }>): Promise<Report> {
  const places =
    name === undefined ? findRuns(cwd).filter(({ slug }) => slug !== ISSUES_RUN) : [locateCards({ cwd, run: name })];
  const repository = await openRepository(places[0]?.root ?? cwd);
  const base = await (options.base === undefined
    ? branchTip(repository, await defaultBranch(repository))
    : resolveCommit(repository, options.base));
  const { runs, problems } = await validateRuns(
    repository.root,
    base,
    places.map(({ dir }) => dir),
    env,
  );

  const errors = problems.filter(({ severity }) => severity === "error").length;
  const cards = runs.flatMap(({ tasks }) => tasks).length;
  const subject =
    runs.length > 0 ? `${runs.map(({ slug }) => slug).join(", ")}: ${counted(cards, "card")}` : "No runs yet";
  const summary = `${subject}, ${counted(errors, "error")}, ${counted(problems.length - errors, "warning")}.`;
  return {
    ok: errors === 0,
    exitCode: errors > 0 ? 2 : undefined,
    data: { runs: runs.map(({ slug, tasks }) => ({ slug, tasks })), problems },
    text: [...problems.map(formatProblem), summary].join("\n"),
  };
}

function counted(count: number, noun: string): string {
  return count === 0 ? `no ${noun}s` : countNoun(count, noun);
}
