// The buttons with which the user decides. Each is offered only where the table of a card's states allows it.
import { countNoun } from "@lane-stack/host";
import { ISSUES_RUN } from "@lane-stack/host/layout";
import { html } from "hono/html";
import { nextStatus } from "../../core/state/transitions.js";
import type { CardView, RunView } from "../../core/view/run-view.js";
import { listMergeable } from "../data/needs.js";
import { command, type Markup, short } from "./parts.js";

type Part = Markup | false | undefined | "";

/** What a button sends is its form's data and its own. */
export function form(
  { id, run, card, style }: { id: string; run?: RunView; card?: CardView; style?: string },
  ...parts: Part[]
): Markup {
  if (!parts.some(Boolean)) return html``;
  return html`<form class="buttons ${style}" id="${id}" ${run && html`data-run="${run.slug}"`} ${card && html`data-card="${card.id}"`}>${parts}</form>`;
}

/** It works while an answer that its form requires is still empty. */
export function button(action: string, text: string, style = ""): Markup {
  return html`<button class="${style}" value="${action}" formnovalidate>${text}</button>`;
}

/** For a step that is not taken back with one more click. */
function confirmed(action: string, opener: string, warning: string, text: string): Markup {
  return html`<details><summary class="button">${opener}…</summary><div><span>${warning}</span>${button(action, text, "danger")}</div></details>`;
}

export function canTake(run: RunView, card: CardView, action: "retry" | "cancel"): boolean {
  const isQueued = action === "retry" && card.status === "pending";
  return (
    run.slug !== ISSUES_RUN && run.status !== "abandoned" && !isQueued && nextStatus(card.status, action) !== undefined
  );
}

/** `commit` is the one on screen. */
export function approveButton(commit: string, style = ""): Markup {
  return html`<button class="${style}" value="approve" data-commit="${commit}">Approve ${short(commit)}</button>`;
}

export function noteAndRetry({ question, status }: CardView, { countsComments = false } = {}): Markup {
  const name = question ? "Your answer" : "A note for the writer";
  const isUsual = status === "blocked" || status === "cancelled";
  return html`<textarea rows="1" aria-label="${name}" placeholder="${name}" ${question && "required"}></textarea>
    <button class="${isUsual && "primary"}" value="retry">${question ? "Answer" : "Retry"}${countsComments && html`<span id="comment-count" data-own></span>`}</button>`;
}

export function undoButton({ base, pull }: RunView): Part {
  return (
    !pull &&
    confirmed(
      "undo",
      "Undo",
      `This adds a commit to ${base} that reverts the card, if the checks pass.`,
      "Undo the merge",
    )
  );
}

export function mergeButton(run: RunView): Part {
  const { length } = listMergeable(run);
  if (length > 0 && run.pull) return button("merge", `Add ${countNoun(length, "card")} to the pull request`, "primary");
  // A protected branch takes nothing but a pull request.
  if (length > 0 && run.next?.endsWith(" --pr")) return command(run.next);
  return length > 0 && button("merge", `Merge ${countNoun(length, "card")}`, "primary");
}

export function goOnButton(run: RunView): Part {
  const hasWork = Boolean(run.counts.pending) || run.reason !== undefined;
  return canStart(run) && hasWork && button("run", run.status === "new" ? "Start the run" : "Go on");
}

/** In a card's form. It spends on that card, on what it needs, and on what waits for it. */
export function startButton(run: RunView, text: string): Part {
  return canStart(run) && button("run", text, "primary");
}

function canStart({ slug, pid, status }: RunView): boolean {
  return slug !== ISSUES_RUN && pid === undefined && status !== "abandoned";
}

export function endRunButton({ slug, pid, status }: RunView): Part {
  if (slug === ISSUES_RUN) return false;
  if (pid !== undefined) return button("stop", "Stop the run");
  const warning = "This cancels every card that is not merged. Their work is kept.";
  return (
    ["needs-you", "interrupted", "accepted"].includes(status) &&
    confirmed("abandon", "Abandon", warning, "Abandon the run")
  );
}

/** Issues are decided on GitHub. */
export function gitHubLink(url: string | undefined, { id, pull }: CardView): Part {
  const [path, name] = pull ? [`pull/${pull}`, `pull request #${pull}`] : [`issues/${id}`, `issue #${id}`];
  return url && outsideLink(`${url}/${path}`, `Open ${name}`);
}

export function pullLink({ pull }: RunView): Part {
  return pull?.url?.startsWith("http") && outsideLink(pull.url, `Open pull request #${pull.number}`);
}

function outsideLink(url: string, text: string): Markup {
  return html`<a class="button primary" href="${url}" target="_blank" rel="noreferrer">${text}</a>`;
}
