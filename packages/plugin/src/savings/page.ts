import { escapeHtml } from "@lane-stack/host";
import { drawChart } from "./chart.js";
import { change, dollars, formatTitle } from "./format.js";
import type { Conversation, Savings } from "./savings.js";
import { actualTable, conversationsTable, spendingTable, type Table, totalsTable } from "./tables.js";
import { headline, listNotes, spendingNotes } from "./words.js";

const DRAWN_CONVERSATIONS = 24;

const STYLE = `
:root { color-scheme: light dark; --with: light-dark(#0b6bcb, #6cb4ff); --without: light-dark(#b8541a, #f0a070); --faint: light-dark(#5d6570, #a0a8b3); --rule: light-dark(#e2e5e9, #30353c) }
body { font: 15px/1.5 system-ui, sans-serif; max-width: 1040px; margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; margin: 0 } h2 { font-size: 1.15rem; margin: 2rem 0 .25rem }
p, figcaption span { color: var(--faint) } p { margin: .25rem 0 }
.columns { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(100%, 420px), 1fr)); gap: 1.5rem 2.5rem; margin-top: 1rem; align-items: start }
.scroll { overflow-x: auto } table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .5rem; text-align: right; border-bottom: 1px solid var(--rule); white-space: pre } tr > :first-child { text-align: left; padding-left: 0 }
figure { margin: 0; max-width: 640px } figcaption { display: grid }
svg text { fill: var(--faint); font-size: 11px } .grid { stroke: var(--rule) }
polyline { fill: none; stroke: currentColor; stroke-width: 2; stroke-linejoin: round } polyline.without { stroke-dasharray: 5 3 }
.with { color: var(--with) } .without { color: var(--without) } footer { margin-top: 2rem }
.lead { color: inherit; font-size: 1.1rem } .scroll + p { margin-top: .75rem }
th, tr > :first-child { white-space: pre-wrap } th { vertical-align: bottom } .totals td:first-child { white-space: pre }
.spending { max-width: 720px } .spending tr > :last-child { text-align: left; padding-left: 1.5rem; white-space: normal } .spending td:last-child { color: var(--faint) }
@media (max-width: 640px) {
  body { font-size: 14px; margin-top: 1rem } th, td { padding: .3rem .25rem } .conversations td:first-child { overflow-wrap: anywhere }
  .conversations tr > :is(:nth-child(2), :nth-child(3), :nth-child(4), :last-child) { display: none }
  .spending tr > :last-child { padding-left: .75rem } svg text { font-size: 15px }
}`;

/** One file with no script, which loads nothing. */
export function savingsPage(savings: Savings): string {
  const { conversations } = savings;
  const [result = "", ...method] = headline(savings);
  const spending = spendingTable(savings);
  const drawn = conversations.filter(({ points }) => points.length > 1).slice(0, DRAWN_CONVERSATIONS);
  return renderPage(`<p class="lead">${escapeHtml(result)}</p>${renderParagraphs(method)}
<div class="columns">${renderTable(totalsTable(savings), "totals")}${renderTable(actualTable(savings))}</div>
${spending ? `<h2>What is still paid</h2>${renderTable(spending, "spending")}${renderParagraphs(spendingNotes(savings))}` : ""}
<h2>Context size over time</h2>
<p>Tokens in each request: <b class="without">dashed without the mod</b>, <b class="with">solid with it</b>. Long pauses are shortened.</p>
<div class="columns">${drawn.map(renderFigure).join("\n")}</div>
<h2>Conversations</h2>
${renderTable(conversationsTable(conversations), "conversations")}
<footer>${renderParagraphs(listNotes(savings))}</footer>`);
}

export function emptyPage(reason: string): string {
  return renderPage(renderParagraphs([reason]));
}

function renderPage(body: string): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Lane Stack savings</title>
<style>${STYLE}</style>
<h1>Lane Stack savings</h1>
${body}
</html>
`;
}

function renderFigure(conversation: Conversation): string {
  const [before, after] = [conversation.without.usd, conversation.with.usd];
  const cost = before > 0 ? `Input cost ${dollars(before)} → ${dollars(after)} (${change(before, after)})` : "No price";
  const caption = `${cost}, ${conversation.recorded === "with" ? "the mod ran" : "simulated"}`;
  const title = formatTitle(conversation);
  return `<figure><figcaption><b>${escapeHtml(title)}</b><span>${escapeHtml(caption)}</span></figcaption>${drawChart(conversation.points)}</figure>`;
}

function renderTable(rows: Table, name = ""): string {
  const html = rows.map((row, index) => {
    const tag = index === 0 ? "th" : "td";
    return `<tr>${row.map((cell) => `<${tag}>${escapeHtml(cell)}</${tag}>`).join("")}</tr>`;
  });
  return `<div class="scroll ${name}"><table>${html.join("\n")}</table></div>`;
}

function renderParagraphs(texts: readonly string[]): string {
  return texts.map((text) => `<p>${escapeHtml(text)}</p>`).join("");
}
