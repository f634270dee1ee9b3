import { terminalText } from "@lane-stack/host/cli";
import { html } from "hono/html";
import type { RunView } from "../../core/view/run-view.js";
import { describeTime, type TimeStyle } from "../shared/times.js";

/** Made only by the `html` tag, which escapes every value that is not itself markup. */
export type Markup = ReturnType<typeof html>;

const TONES = {
  idle: [
    "pending",
    "new",
    "held",
    "cancelled",
    "interrupted",
    "not-applicable",
    "minor",
    "unavailable",
    "stopped",
    "abandoned",
    "generated",
    "not-started",
  ],
  busy: ["writing", "judging", "merging", "running"],
  wait: ["waiting", "needs-approval", "needs-you", "paused", "exhausted", "question", "finding", "taken-over"],
  ready: ["accepted", "ready-to-merge", "in-pull-request"],
  done: ["merged", "ready", "pass", "passed", "success"],
  bad: [],
} satisfies Record<string, string[]>;

const ISO_TIME = /(\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z)/;

/** The colour of a state. Whatever is not known to be harmless is shown as bad. */
export function chooseTone(state: string): string {
  return Object.entries<string[]>(TONES).find(([, states]) => states.includes(state))?.[0] ?? "bad";
}

export function label(state: string): string {
  return state.replaceAll("-", " ");
}

export function badge(state: string): Markup {
  return html`<span class="badge ${chooseTone(state)}">${label(state)}</span>`;
}

/** Every address is relative, and so lies below the secret. */
export function link(run: string, card?: string, attempt?: number): string {
  const query = new URLSearchParams({ run });
  if (card !== undefined) query.set("card", card);
  if (attempt !== undefined) query.set("attempt", String(attempt));
  return `./?${query.toString()}`;
}

/** The run's cards as one bar, the furthest along first. */
export function progressBar({ counts, total, line }: RunView): Markup {
  let start = 0;
  const shares = ["done", "ready", "busy", "wait", "bad"].map((tone) => {
    const cards = Object.entries(counts).reduce(
      (sum, [state, count]) => sum + (chooseTone(state) === tone ? count : 0),
      0,
    );
    const width = (100 * cards) / Math.max(total, 1);
    start += width;
    return html`<rect class="${tone}" x="${start - width}%" width="${width}%" height="100%" />`;
  });
  return html`<svg class="bar" role="img" aria-label="${line}">${shares}</svg>`;
}

export function figures(entries: ReadonlyArray<readonly [label: string, value: string]>): Markup {
  return html`<dl class="figures">${entries.map(([label, value]) => html`<div><dt>${label}</dt><dd>${value}</dd></div>`)}</dl>`;
}

/** What a program printed, without the codes that were meant for a terminal, in a box of bounded height. */
export function output(
  name: string,
  text: string,
  { id, followsEnd }: { id?: string; followsEnd?: boolean } = {},
): Markup {
  return html`<pre class="scrolls ${followsEnd && "log"}" ${id && html`id="${id}"`} tabindex="0" role="group" aria-label="${name}">${terminalText(text).trimEnd() || "(nothing)"}</pre>`;
}

export function money(usd: number): string {
  return usd > 0 && usd < 0.01 ? "< $0.01" : `$${usd.toFixed(2)}`;
}

export function compact(count: number): string {
  return count.toLocaleString("en", { notation: "compact" });
}

export function short(commit: string): string {
  return commit.slice(0, 8);
}

/** The page's script keeps it current. */
export function time(at: string, style: TimeStyle): Markup {
  return html`<time datetime="${at}" data-style="${style}">${describeTime(at, style)}</time>`;
}

/** A sentence that was written for a terminal, with its times as local ones. */
export function prose(text: string): Markup {
  const parts = terminalText(text).split(ISO_TIME);
  return html`${parts.map((part, index) => (index % 2 === 1 ? time(part, "until") : part))}`;
}

/** One click selects it. */
export function command(line: string): Markup {
  return html`<code class="command">${line}</code>`;
}

/** An element with an id stays the same element through every update. */
export function domId(...names: string[]): string {
  return names.map((name) => name.replace(/[^a-zA-Z\d]/gu, (sign) => `_${sign.codePointAt(0)}_`)).join("-");
}
