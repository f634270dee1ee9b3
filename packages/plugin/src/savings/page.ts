import { chartOf } from "./chart.js";
import type { Conversation, Savings } from "./savings.js";
import {
  actualTable,
  change,
  conversationsTable,
  dollars,
  notesOf,
  type Table,
  titleOf,
  totalsTable,
} from "./tables.js";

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
.with { color: var(--with) } .without { color: var(--without) } footer { margin-top: 2rem }`;

/** One file with no script, which loads nothing. */
export function savingsPage(savings: Savings): string {
  const { total, conversations } = savings;
  const drawn = conversations.filter(({ points }) => points.length > 1).slice(0, DRAWN_CONVERSATIONS);
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Lane Stack savings</title>
<style>${STYLE}</style>
<h1>Lane Stack savings</h1>
<p>Input for ${total.requests} requests costs about ${dollars(total.without.usd)} without the mod, and ${dollars(total.with.usd)} with it.</p>
<div class="columns">${tableOf(totalsTable(savings))}${tableOf(actualTable(savings))}</div>
<h2>Context size over time</h2>
<p>Tokens in each request: <b class="without">dashed without the mod</b>, <b class="with">solid with it</b>. Long pauses are shortened.</p>
<div class="columns">${drawn.map(figureOf).join("\n")}</div>
<h2>Conversations</h2>
${tableOf(conversationsTable(conversations))}
<footer>${notesOf(savings)
    .map((note) => `<p>${escaped(note)}</p>`)
    .join("")}</footer>
</html>
`;
}

function figureOf(conversation: Conversation): string {
  const [before, after] = [conversation.without.usd, conversation.with.usd];
  const cost = `${dollars(before)} → ${dollars(after)} (${change(before, after)})`;
  return `<figure><figcaption><b>${escaped(titleOf(conversation))}</b><span>${cost}</span></figcaption>${chartOf(conversation.points)}</figure>`;
}

function tableOf(rows: Table): string {
  const html = rows.map((row, index) => {
    const tag = index === 0 ? "th" : "td";
    return `<tr>${row.map((cell) => `<${tag}>${escaped(cell)}</${tag}>`).join("")}</tr>`;
  });
  return `<div class="scroll"><table>${html.join("\n")}</table></div>`;
}

function escaped(text: string): string {
  return text.replace(/[&<>"']/g, (mark) => `&#${mark.charCodeAt(0)};`);
}
