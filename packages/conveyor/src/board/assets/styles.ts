export const STYLES = `
:root {
  color-scheme: light dark;
  --page: light-dark(#f6f7f9, #0d1017);
  --surface: light-dark(#ffffff, #161b25);
  --sunken: light-dark(#eef0f4, #11151d);
  --line: light-dark(#dfe3ea, #272e3c);
  --text: light-dark(#171c26, #e6eaf2);
  --quiet: light-dark(#5a6475, #929db1);
  --mono: ui-monospace, "SF Mono", "JetBrains Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace;
}
.idle { --tone: var(--quiet); }
.busy { --tone: light-dark(#1d5fd6, #6ea8ff); }
.wait { --tone: light-dark(#965c00, #f5bd4f); }
.ready { --tone: light-dark(#7040d0, #b69cff); }
.done, .added { --tone: light-dark(#0c7a4b, #4ade9b); }
.bad, .removed { --tone: light-dark(#c22b35, #ff8085); }
* { box-sizing: border-box; margin: 0; min-width: 0; --tint: color-mix(in srgb, var(--tone) 12%, transparent); }

body {
  display: grid; grid-template-columns: 264px 1fr; min-height: 100vh; overflow-wrap: anywhere;
  background: var(--page); color: var(--text); font: 14px/1.45 Inter, system-ui, sans-serif;
}
a { color: inherit; text-decoration: none; }
p a { text-decoration: underline; text-underline-offset: 3px; }
:focus-visible { outline: 2px solid light-dark(#1d5fd6, #6ea8ff); outline-offset: -1px; }
b { font-weight: 600; }
small, .quiet { color: var(--quiet); }
small { font-size: 12px; font-weight: 400; }
code, pre, .id { font: 12px/1.55 var(--mono); }
h1 { font-size: 24px; font-weight: 650; letter-spacing: -0.02em; line-height: 1.3; }
h1 .badge { vertical-align: 4px; margin-left: 6px; letter-spacing: 0; }
h2 { font-size: 13px; font-weight: 600; }
.row { display: flex; align-items: center; justify-content: space-between; gap: 8px; }
.toned { color: var(--tone); }
.badge {
  flex: none; padding: 2px 8px; border-radius: 99px; white-space: nowrap;
  background: var(--tint); color: var(--tone); font-size: 11px; font-weight: 600;
}
.bar { display: block; flex: none; width: 100%; height: 6px; border-radius: 3px; background: var(--line); }
.bar rect, .node circle { fill: var(--tone); }

aside { display: flex; flex-direction: column; gap: 26px; padding: 22px 14px; border-right: 1px solid var(--line); background: var(--surface); }
aside h2 { margin: 0 10px 6px; color: var(--quiet); font-size: 11px; letter-spacing: 0.07em; text-transform: uppercase; }
aside p { margin: 0 10px; font-size: 12px; }
aside nav { max-height: 60vh; overflow-y: auto; }
.brand { display: flex; align-items: center; gap: 10px; margin: 0 10px; line-height: 1.25; }
.brand img { width: 34px; }
.brand span { display: grid; }
.run, .capacity { display: grid; gap: 7px; padding: 10px; border-radius: 9px; }
.run .bar { height: 4px; }
.run:hover, .run[aria-current="true"] { background: var(--page); }
.capacity { gap: 1px; padding-block: 7px; }

main { display: flex; flex-direction: column; gap: 18px; max-width: 1640px; padding: 26px 30px 30px; }
header { display: flex; flex-wrap: wrap; align-items: end; justify-content: space-between; gap: 12px 32px; }
.figures { display: flex; gap: 34px; }
.figures dt { color: var(--quiet); font-size: 12px; }
.figures dd { font-size: 20px; font-weight: 600; letter-spacing: -0.02em; font-variant-numeric: tabular-nums; }
.notice { margin: 22vh auto; text-align: center; }
.callout { display: grid; gap: 6px; padding: 11px 16px; border-left: 3px solid var(--tone); border-radius: 8px; background: var(--tint); list-style: none; font-size: 13px; }
.callout code { padding: 2px 6px; border-radius: 5px; background: var(--surface); user-select: all; }
:root:not(.is-offline) .offline { display: none; }

.columns { display: grid; grid-template-columns: repeat(5, 1fr); gap: 12px; }
.columns section { padding: 12px 8px 8px; border-radius: 12px; background: var(--sunken); }
.columns h2 { margin: 0 6px 10px; }
.count { margin-left: 4px; color: var(--quiet); font-weight: 400; }
.tiles { display: grid; gap: 8px; max-height: 60vh; overflow-y: auto; }
.tile { display: grid; gap: 5px; padding: 10px 12px; border: 1px solid var(--line); border-radius: 9px; background: var(--surface); }
.tile:hover { border-color: var(--tone); }
.tile b { font-size: 13px; font-weight: 550; line-height: 1.35; }
.id { color: var(--quiet); }
.reason { display: -webkit-box; -webkit-box-orient: vertical; -webkit-line-clamp: 2; overflow: hidden; color: var(--tone); }

.panel { padding: 14px 16px; border: 1px solid var(--line); border-radius: 12px; background: var(--surface); }
.panel > * + * { margin-top: 10px; }
.graph { max-height: 70vh; overflow: auto; }
.graph > svg { display: block; overflow: visible; }
.key { display: inline-block; width: 20px; margin: 0 6px 3px 14px; border-top: 1.5px solid var(--quiet); }
.key.dashed { border-top-style: dashed; }
.edge { fill: none; stroke: color-mix(in srgb, var(--quiet) 70%, var(--surface)); stroke-width: 1.4; }
.edge.overlaps { stroke-dasharray: 4 4; }
.node rect { fill: color-mix(in srgb, var(--tone) 7%, var(--surface)); stroke: color-mix(in srgb, var(--tone) 38%, var(--surface)); }
.node:hover rect { stroke: var(--tone); }
.node text { fill: var(--text); font-size: 12px; }
.node .state { fill: var(--tone); font-size: 11px; font-weight: 600; }

.tabs { display: flex; flex-wrap: wrap; align-items: center; gap: 0 22px; border-bottom: 1px solid var(--line); }
.tabs a { padding: 8px 0; border-bottom: 2px solid transparent; margin-bottom: -1px; color: var(--quiet); font-weight: 550; }
.tabs a[aria-current="true"] { border-color: currentColor; color: var(--text); }
summary { cursor: pointer; }
summary h2 { display: inline; margin-left: 4px; }
.item { overflow: hidden; border: 1px solid var(--line); border-radius: 8px; }
.item summary, .head { display: flex; align-items: center; gap: 10px; padding: 8px 12px; }
.item summary::before { content: "▸"; color: var(--quiet); }
.item[open] summary::before { content: "▾"; }
.item summary small, .head small, .tabs small { margin-left: auto; text-align: right; }
.item > p, .item > .lines { margin: 0 12px 10px; }
.lines { display: grid; gap: 6px; padding: 0; list-style: none; font-size: 13px; }
.lines li { display: flex; align-items: baseline; gap: 10px; }
pre { padding: 10px 12px; background: var(--sunken); white-space: pre-wrap; tab-size: 4; }
.scrolls { max-height: 70vh; overflow-y: auto; border-radius: 8px; }
.scrolls[data-scroll$="log"] { display: flex; flex-direction: column-reverse; }
.diff { padding: 6px 0; }
.diff span { display: block; padding: 0 12px; }
.diff .added, .diff .removed { background: var(--tint); color: color-mix(in srgb, var(--tone) 65%, var(--text)); }
.diff .hunk { color: var(--quiet); }

@media (max-width: 1150px) { .columns { grid-template-columns: repeat(auto-fit, minmax(190px, 1fr)); } }
@media (max-width: 760px) {
  body { display: flex; flex-direction: column-reverse; justify-content: start; }
  aside { border: 0; border-top: 1px solid var(--line); }
  main { padding: 18px 14px; }
}
`;
