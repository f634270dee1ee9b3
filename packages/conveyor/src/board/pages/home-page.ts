import { countNoun } from "@lane-stack/host";
import { html } from "hono/html";
import { isAtWork } from "../../core/view/activity.js";
import type { CardView, RunView } from "../../core/view/run-view.js";
import type { Overview } from "../data/overview.js";
import { notice } from "./layout.js";
import { needsList } from "./needs.js";
import { badge, domId, figures, link, type Markup, money, prose, time } from "./parts.js";

/** All that needs the user, and below it, where it can push nothing aside, what is going on without them. */
export function homePage({ runs, needs, gitHubUrl }: Overview): Markup {
  if (runs.length === 0 && needs.length === 0)
    return notice("No runs yet", "Put cards in .agents/runs/<name>/tasks/, then type: lane run <name>");
  const cards = runs.flatMap((run) => run.cards.map((card) => ({ run, card })));
  const working = cards.filter(({ card }) => isAtWork(card.status));
  const merged = cards.filter(({ card }) => card.status === "merged");
  return html`<header>
      <div>
        <h1>${needs.length === 0 ? "Nothing needs you" : `${countNoun(needs.length, "thing")} need${needs.length === 1 ? "s" : ""} you`}</h1>
        <p class="quiet">In ${countNoun(runs.length, "run")}, oldest first</p>
      </div>
      ${figures([
        ["At work", String(working.length)],
        ["Merged", `${merged.length} / ${runs.reduce((sum, { total }) => sum + total, 0)}`],
        ["Cost", money(runs.reduce((sum, { costUsd }) => sum + costUsd, 0))],
      ])}
    </header>
    ${needsList(needs, gitHubUrl)}
    <section class="panel" id="working" aria-label="At work">
      <h2>At work</h2>
      ${working.length === 0 && html`<p class="quiet">No Lane is at work.</p>`}
      <ul class="working" id="working-cards" data-holds="order">${working.map(({ run, card }) => workingRow(run, card))}</ul>
    </section>`;
}

function workingRow(run: RunView, { id, title, status, reason, activity, since }: CardView): Markup {
  return html`<li id="${domId("working", run.slug, id)}"><a href="${link(run.slug, id)}">
    ${badge(status)}
    <span><b>${title}</b> <span class="id">${run.slug} / ${id}</span></span>
    ${status === "waiting" ? html`<small class="toned wait">${prose(reason ?? "")}</small>` : html`<code class="activity">${activity}</code>`}
    <small>${since && time(since, "elapsed")}</small>
  </a></li>`;
}
