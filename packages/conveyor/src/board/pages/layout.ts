import { isDeepStrictEqual } from "node:util";
import type { CapacityStatus } from "@lane-stack/lane-dispatch";
import { html } from "hono/html";
import type { RunView } from "../../core/view/run-view.js";
import type { Overview } from "../data/overview.js";
import { titleWithNeeds } from "../shared/protocol.js";
import { button, form } from "./controls.js";
import { badge, chooseTone, command, domId, link, type Markup, money, progressBar, prose, time } from "./parts.js";

export interface Frame {
  overview: Overview;
  capacity: readonly CapacityStatus[] | { problem: string };
  /** Of all that the page shows. */
  version: number;
  /** The command that starts this board again. */
  restart: string;
  title: string;
  current?: { run: string } | "home" | "night";
}

export const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<rect width="32" height="32" rx="8" fill="#1c2740"/>
<g stroke-width="4" stroke-linecap="round">
<path d="M8 9h16" stroke="#4ade9b"/><path d="M8 16h11" stroke="#6ea8ff"/><path d="M8 23h5" stroke="#f5bd4f"/>
</g></svg>`;

/** The frame of every page: all runs and all capacity, beside `content`. Updates change only what is in `#page`. */
export function layout({ overview, capacity, version, restart, title, current }: Frame, content: Markup): Markup {
  const { project, runs, needs, night, pause } = overview;
  const here = (place: Frame["current"]): Markup | false =>
    isDeepStrictEqual(place, current) && html`aria-current="page"`;
  const countNeeds = (run: RunView): number => needs.filter((need) => need.run === run).length;
  return html`<!doctype html>
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${titleWithNeeds(`${title} · Lane Stack`, needs.length)}</title>
        <link rel="icon" href="icon.svg" />
        <link rel="stylesheet" href="board.css" />
        <script src="board.js" defer></script>
      </head>
      <body data-version="${version}" data-board="${process.pid}">
        <a class="skip button" href="#content">Skip to the content</a>
        <div class="offline bad" role="alert"><p><b>The board does not answer, so this page is out of date.</b> Each start of ${command(restart)} prints a new address. Start it if it has stopped, open that address, and close this tab.</p></div>
        <div id="toasts" role="status"></div>
        <div id="page">
          <aside>
            <div class="top">
              <a class="brand" href="./"><img src="icon.svg" alt="" /><span><b>Lane Stack</b><small>${project}</small></span></a>
              <a class="inbox row" href="./" ${here("home")}>Needs you <span class="badge ${needs.length > 0 ? "wait" : "idle"}">${needs.length}</span></a>
              ${form({ id: "pause", style: "pause" }, button(pause ? "resume" : "pause", pause ? "Resume" : "Pause all"))}
            </div>
            <nav aria-label="Runs">
              <h2>Runs</h2>
              <div id="runs" data-holds="order">
                ${runs.map((run) => runEntry(run, countNeeds(run), here({ run: run.slug })))}
                ${night.findings.length > 0 && html`<a class="run" id="night" href="night" ${here("night")}><span class="row"><b>Night's findings</b><span class="badge idle">${night.findings.length}</span></span></a>`}
              </div>
            </nav>
            <section aria-label="Capacity">
              <h2>Capacity</h2>
              ${"problem" in capacity ? html`<p class="quiet">${capacity.problem}</p>` : capacityList(capacity)}
            </section>
          </aside>
          <main id="content" tabindex="-1">
            ${pause && html`<p class="callout wait" id="paused"><b>Lanes are paused</b>${pause.reason && `: ${pause.reason}`}. No writer starts and nothing merges until you resume.</p>`}
            ${content}
          </main>
        </div>
      </body>
    </html>`;
}

export function notice(heading: string, text: string): Markup {
  return html`<div class="notice"><h1>${heading}</h1><p class="quiet">${text}</p></div>`;
}

function runEntry(run: RunView, needs: number, current: Markup | false): Markup {
  const asks = needs > 0 && html`<span class="badge wait">${needs} for you</span>`;
  const facts = [`${run.counts.merged ?? 0} of ${run.total} merged`, asks && run.pid !== undefined && run.status];
  return html`<a class="run" id="${domId("run", run.slug)}" href="${link(run.slug)}" ${current}>
    <span class="row"><b>${run.slug}</b>${asks || badge(run.status)}</span>
    ${progressBar(run)}
    <small class="row"><span>${facts.filter(Boolean).join(" · ")}</span><span>${money(run.costUsd)}</span></small>
  </a>`;
}

function capacityList(capacity: readonly CapacityStatus[]): Markup {
  if (capacity.length === 0) return html`<p class="quiet">None yet. To find yours: lane doctor --apply</p>`;
  return html`<div id="capacity" tabindex="0" role="group" aria-label="Each capacity">${capacity.map(
    ({ name, agent, model, cost, state, reason, refillsAt }) => html`<div class="capacity ${chooseTone(state)}">
      <span class="row"><b>${name}</b>${badge(state)}</span>
      <small class="details">${[agent, model !== name && model, cost].filter(Boolean).join(" · ")}</small>
      ${reason && html`<small class="${refillsAt && "details"} clamped" title="${reason}">${prose(reason)}</small>`}
      ${refillsAt && html`<small class="toned wait">Refills ${time(refillsAt, "until")}</small>`}
    </div>`,
  )}</div>`;
}
