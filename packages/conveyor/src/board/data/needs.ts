// The one list of all that waits for the user.
import { listSome } from "@lane-stack/host";
import { ISSUES_RUN } from "@lane-stack/host/layout";
import { describeNeed } from "../../core/view/advice.js";
import type { CardView, RunView } from "../../core/view/run-view.js";
import type { NightView } from "./night.js";

export interface Need {
  /** The same for as long as the same thing is asked. */
  key: string[];
  /** The word on its badge. */
  kind: string;
  title: string;
  why: string;
  since?: string;
  run?: RunView;
  card?: CardView;
}

type CheckedRun = RunView & { errors: readonly string[] };

const LISTED = 5;

/** The oldest comes first, so that a new one moves none of the others. */
export function listNeeds(runs: readonly CheckedRun[], night: NightView): Need[] {
  const needs = runs.flatMap((run) =>
    run.status === "stopped" || run.status === "abandoned" ? [] : [...listCardNeeds(run), ...listRunNeeds(run)],
  );
  return addFindings(needs, runs, night).sort((a, b) => (a.since ?? "").localeCompare(b.since ?? ""));
}

/** The accepted cards that nothing keeps from landing. */
export function listMergeable({ slug, cards }: RunView): CardView[] {
  return slug === ISSUES_RUN ? [] : cards.filter(({ status, waitsFor }) => status === "accepted" && !waitsFor);
}

/** The cards that cannot go on without this one. */
function listHeldBy({ cards }: RunView, { id }: CardView): CardView[] {
  return cards.filter((card) => card.waitsFor === id || (card.status === "held" && card.dependsOn.includes(id)));
}

function listCardNeeds(run: RunView): Need[] {
  return run.cards.flatMap((card) => {
    const { id, title, status, question, reason = "", commit = "", attempts } = card;
    const held = status === "cancelled" ? listHeldBy(run, card) : [];
    if (!describeNeed(run.slug, card) && held.length === 0) return [];
    const kind = card.problem ? "invalid" : card.taken ? "taken-over" : question ? "question" : status;
    const why = held.length > 0 ? `Without it, these cannot go on: ${listIds(held)}.` : (question ?? reason);
    // New work is a new item, so that its button never takes the place of the one that the user meant.
    const key = [run.slug, id, kind, commit, `${attempts.length}`];
    return { key, kind, title: title || id, why, since: attempts.at(-1)?.endedAt, run, card };
  });
}

function listRunNeeds(run: CheckedRun): Need[] {
  const { slug, status, pid, base, errors, counts, updatedAt: since } = run;
  const need = (kind: string, title: string, why: string): Need[] => [
    { key: [slug, kind], kind, title, why, since, run },
  ];
  if (errors.length > 0) return need("invalid", `Cards of ${slug} have errors`, errors.join("\n"));

  // A pause is the user's own doing, and every page shows it.
  const told = new Set(run.cards.map((card) => describeNeed(slug, card)));
  const troubles = run.needs.filter((line) => !told.has(line) && !line.startsWith("Lanes are paused"));
  if (troubles.length > 0) return need("needs-you", `${slug} cannot go on`, troubles.join("\n"));
  if (pid !== undefined || status === "new" || slug === ISSUES_RUN) return [];

  if (status === "in-pull-request")
    return need(status, `Pull request #${run.pull?.number} waits for your review`, `It takes ${slug} into ${base}.`);

  const mergeable = listMergeable(run);
  const title = `${mergeable.length} accepted card${mergeable.length === 1 ? " waits" : "s wait"} to be merged into ${base}`;
  const left = `No controller is at it, and ${counts.pending} of its ${run.total} cards could be worked on.`;
  return [
    ...(mergeable.length > 0 ? need("ready-to-merge", title, `${listIds(mergeable)} passed the judge.`) : []),
    ...(counts.pending ? need("interrupted", `${slug} has ended with work left`, left) : []),
  ];
}

/** A finding whose card has not started is a need of its own. Any other is told with what its card needs. */
function addFindings(needs: Need[], runs: readonly RunView[], { findings, problem }: NightView): Need[] {
  if (problem)
    needs.push({ key: ["night"], kind: "damaged", title: "The night's findings cannot be read", why: problem });
  const byCard = new Map<string, Need>();
  for (const { card: own, status, file, line, severity, summary, foundAt } of findings) {
    const run = runs.find(({ slug }) => slug === own?.run);
    const card = run?.cards.find(({ id }) => id === own?.id);
    const key = ["night", own?.run ?? "", own?.id ?? file];
    let need = byCard.get(key.join()) ?? needs.find((each) => card && each.card === card);
    const isUnstarted = status === "not started" || (status === "pending" && card?.attempts.length === 0);
    if (!need && isUnstarted && run?.pid === undefined && run?.status !== "stopped") {
      const why = card ? "" : "It has no card yet. The next night writes one, or type: lane night";
      need = { key, kind: "finding", title: card?.title ?? `Fix ${file}`, why, since: foundAt, run, card };
      needs.push(need);
      byCard.set(key.join(), need);
    }
    if (need) need.why = `${need.why}\nThe night found in ${file}:${line} (${severity}): ${summary}`.trimStart();
  }
  // A run that has only such findings left is not asked about a second time.
  const offered = new Set([...byCard.values()].map(({ card }) => card));
  const isOffered = ({ cards }: RunView): boolean =>
    cards.every((card) => card.status !== "pending" || offered.has(card));
  return needs.filter(({ kind, run }) => !(kind === "interrupted" && run && isOffered(run)));
}

function listIds(cards: readonly CardView[]): string {
  return listSome(
    cards.map(({ id }) => id),
    LISTED,
  );
}
