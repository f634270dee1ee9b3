import { findRepositoryRoot, listSome, openRepository, resolveCommit } from "@lane-stack/host";
import type { CommandContext, Report } from "@lane-stack/host/cli";
import { shellWord } from "@lane-stack/host/shell";
import { locateCards, type RunPlace } from "../core/state/find-run.js";
import { laneCommand } from "../core/view/advice.js";
import { describeRun } from "../core/view/describe-run.js";
import { followRun } from "../core/view/presence.js";
import { readRun } from "../core/view/read-run.js";
import type { RunView } from "../core/view/run-view.js";
import { findCard } from "../local/controller/steer-run.js";
import { readPreferences } from "../local/decisions/decide.js";
import { findLender, handBack, takeCard } from "../local/decisions/take-over.js";
import { takeRun } from "../pulls/choose-way.js";
import { runOptions } from "./run-options.js";

const LISTED_NAMES = 8;

export async function run(context: CommandContext<{ done?: boolean }>): Promise<Report> {
  const { args, options, cwd, env } = context;
  const [slug = "", id = "", revision] = args;
  // The command is often typed in the worktree, which does not have the run's record.
  const from = slug.includes("/") ? cwd : await findLender(findRepositoryRoot(cwd));
  const place = { ...locateCards({ cwd: from, run: slug }), env };
  if (!options.done && revision === undefined) {
    const { path, conflicts } = await takeCard(place, id);
    const text = [
      `${id} is yours, and no writer starts on it. Its work is here: cd ${shellWord(path)}`,
      conflicts.length > 0 && `It conflicts with newer work in ${listSome(conflicts, LISTED_NAMES)}. Resolve that too.`,
      `When you have committed there: ${laneCommand("take", place.slug, id, "--done")}`,
      `To give it to a writer instead: ${laneCommand("retry", place.slug, id, "--continue")}`,
    ];
    return { ok: true, data: { ...(await readRun(place)), path, conflicts }, text: text.filter(Boolean).join("\n") };
  }

  const { path } = findCard(await readRun(place), id).taken ?? {};
  await handBack(place, id, revision && (await resolveCommit(await openRepository(cwd), revision)));
  const view = await awaitJudgement(context, place, id);
  const { status } = findCard(view, id);
  const ok = ["merged", "in-pull-request", "accepted", "merging"].includes(status);
  const hint = ok
    ? path && `Your worktree stays until you remove it: git worktree remove ${shellWord(path)}`
    : `The evidence: ${laneCommand("logs", place.slug, id)}`;
  return { ok, data: view, text: [describeRun(view), hint].filter(Boolean).join("\n") };
}

async function awaitJudgement(context: CommandContext, place: RunPlace, id: string): Promise<RunView> {
  const isJudged = (run: RunView): boolean => !["pending", "judging", "waiting"].includes(findCard(run, id).status);
  const view = await followRun(place, isJudged, context.signal);
  if (isJudged(view) || context.signal.aborted) return view;
  const options = { ...runOptions(context), ...readPreferences(place), cwd: place.root, run: place.dir, judge: id };
  return takeRun(options, "one-card");
}
