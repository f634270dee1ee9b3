// What a person is told to do next. Every command, the brief and the board take it from here.
import { ISSUES_RUN } from "@lane-stack/host/layout";
import { shellLine } from "@lane-stack/host/shell";
import type { CardView, RunView } from "./run-view.js";

const STEP_ON_GITHUB = "lane github run --launch";

/** A command as a person would type it into a shell. */
export function laneCommand(...words: string[]): string {
  return shellLine(["lane", ...words]);
}

interface WayOn {
  /** The run was last started with `--merge`. */
  merges: boolean;
  /** It has a pull request, or its base is protected. */
  byPull: boolean;
  /** A card was blocked by something outside it, so the next run tries it again unasked. */
  reopens: boolean;
}

/** The command that goes on from here. */
export function adviseNextCommand(
  { slug, status, counts, pid, cards }: Pick<RunView, "slug" | "status" | "counts" | "pid" | "cards">,
  { merges, byPull, reopens }: WayOn,
): string | undefined {
  if (status === "merged" || status === "stopped" || status === "abandoned") return undefined;
  if (status === "paused") return "lane pause --off";
  if (pid !== undefined) return laneCommand("watch", slug);
  // Without `--launch` it only looks, which is all that is due while Lanes are at work elsewhere.
  if (slug === ISSUES_RUN) return status === "running" ? "lane github run" : STEP_ON_GITHUB;
  const canMerge = cards.some((card) => card.status === "accepted" && !card.waitsFor);
  if (counts["needs-approval"] && !counts.pending && !canMerge)
    return laneCommand("approve", slug, "--all", "--continue");
  const goOn = byPull ? laneCommand("run", slug, "--pr") : undefined;
  if (canMerge && !counts.pending) return goOn ?? laneCommand("merge", slug);
  const asking = cards.find(({ question }) => question);
  if (asking && !counts.pending) return adviseCardCommand(slug, asking);
  if (status === "in-pull-request") return goOn;
  const blocked = cards.find((card) => card.status === "blocked");
  // `lane run` would pass over it, and end where it began.
  if (blocked && !reopens && !counts.pending && !counts.waiting) return adviseCardCommand(slug, blocked);
  const cancelled = cards.filter((card) => card.status === "cancelled").map(({ id }) => id);
  if (cancelled.length > 0 && !counts.pending && !counts.blocked)
    return laneCommand("retry", slug, ...cancelled, "--continue");
  return goOn ?? laneCommand("run", slug, ...(merges ? ["--merge"] : []));
}

/** The command that takes a card further, if only a person can. It works whether or not the run has ended. */
export function adviseCardCommand(
  slug: string,
  { id, status, question, taken }: Pick<CardView, "id" | "status" | "question" | "taken">,
): string | undefined {
  if (slug === ISSUES_RUN) return undefined;
  if (status === "needs-approval") return laneCommand("approve", slug, id, "--continue");
  if (taken && status === "blocked") return laneCommand("take", slug, id, ...(taken.path ? ["--done"] : []));
  if (question) return laneCommand("retry", slug, id, "--note", "<your answer>", "--continue");
  return status === "blocked" || status === "cancelled" ? laneCommand("retry", slug, id, "--continue") : undefined;
}

/** The line that asks a person to see to a card, if it needs one. */
export function describeNeed(
  slug: string,
  { id, status, reason, attempts, pull, question, taken, problem: flaw }: CardView,
): string | undefined {
  if (flaw) return `${id} is held until its card is mended: ${flaw}`;
  if (status !== "blocked" && status !== "needs-approval") return undefined;
  const problem = `${status === "blocked" ? "is blocked" : "needs approval"}: ${reason?.replace(/\.$/, "")}`;
  if (slug === ISSUES_RUN) return `#${id} ${problem}. See ${pull ? `pull request #${pull}` : "the issue"} on GitHub.`;
  const card = attempts.length > 0 ? `${id} (attempt ${attempts.at(-1)?.number})` : id;
  const retry = taken?.path ? "When you have committed there" : "To try again";
  const remedy = question ? "To answer" : status === "blocked" ? retry : "To give it";
  const stop = /[?!]$/.test(problem) ? "" : ".";
  return `${card} ${problem}${stop} ${remedy}: ${adviseCardCommand(slug, { id, status, question, taken })}`;
}

export function describeCutLanding(slug: string): string {
  return `A landing is half done: a crash cut a merge short, and your checkout is locked. Do not remove index.lock, since a commit now could undo the merge. Finish it with: ${laneCommand("merge", slug)}`;
}
