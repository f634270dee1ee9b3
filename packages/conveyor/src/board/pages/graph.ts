import { countNoun, shorten } from "@lane-stack/host";
import { html } from "hono/html";
import type { CardView, RunView } from "../../core/view/run-view.js";
import { type GraphEdge, type GraphLayout, layOutGraph, type Point } from "../data/graph-layout.js";
import { chooseTone, domId, label, link, type Markup } from "./parts.js";

/** Of the font in which titles are drawn, on average. */
const CHARACTER_WIDTH = 6.3;
const ARC_RISE = 62;
/** The graph opens on the first card of the first of these tones. */
const ACTIVE_TONES = ["busy", "wait", "bad", "ready", "idle"];

/** The cards that wait for one another. A page that is just opening does not wait for a large layout, but asks again. */
export function dependencyGraph(run: RunView, { focus, isOpening }: { focus?: string; isOpening: boolean }): Markup {
  if (run.cards.every(({ dependsOn, after }) => dependsOn.length + after.length === 0)) return html``;
  const graph = layOutGraph(run.dir, run.cards, isOpening);
  return html`<section class="panel" id="graph" aria-label="Dependencies">
    <div class="row wraps">
      <h2>Dependencies</h2>
      <small class="legend"><span><i class="key"></i>depends on</span> <span><i class="key dashed"></i>shares paths with</span></small>
      <div class="buttons"><button class="small" data-zoom="all">Fit all</button><button class="small" data-zoom="active">Go to active</button></div>
    </div>
    ${graph ? drawing(run, graph, focus) : html`<div class="graph is-coming" data-incomplete></div>`}
    ${graph && graph.spare.length > 0 && html`<small>${countNoun(graph.spare.length, "edge")} for shared paths run beside these chains. To draw those of one card, open it and choose “Show in the graph”.</small>`}
  </section>`;
}

function drawing(run: RunView, graph: GraphLayout, focus?: string): Markup {
  const { width, height, places, spare } = graph;
  const edges = [...spare.filter(({ from, to }) => from === focus || to === focus), ...graph.edges];
  const cards = run.cards.filter(({ id }) => places.has(id));
  const active = ACTIVE_TONES.flatMap((tone) => cards.find(({ status }) => chooseTone(status) === tone) ?? [])[0];
  return html`<div class="graph" id="drawing" data-active="${active?.id}" data-focus="${focus}">
    <svg width="${width}" height="${height}" viewBox="0 0 ${width} ${height}">
      <g>${edges.map((each) => edge(graph, each))}</g>
      <g>${cards.map((card) => node(run, card, graph))}</g>
    </svg>
  </div>`;
}

function edge({ places, node: { width } }: GraphLayout, { from, to, kind, bends }: GraphEdge): Markup {
  const [tail, head] = [places.get(from), places.get(to)];
  if (!tail || !head) return html``;
  const start = { x: tail.x + width / 2, y: tail.y };
  const end = { x: head.x - width / 2, y: head.y };
  // An edge passes a column of cards in its own lane.
  const passes = bends
    ? bends.map(({ x, y }) => ({ x, y, reach: width / 2 }))
    : [{ x: (start.x + end.x) / 2, y: liftArc(start, end), reach: (end.x - start.x) / 2 - ARC_RISE }];
  let at = start;
  let path = `M${format(at)}`;
  for (const { x, y, reach } of [...passes, { ...end, reach: 0 }]) {
    const middle = (at.x + x - reach) / 2;
    path += `C${format({ x: middle, y: at.y })} ${format({ x: middle, y })} ${format({ x: x - reach, y })}H${Math.round(x + reach)}`;
    at = { x: x + reach, y };
  }
  return html`<path class="edge ${kind} ${!bends && "implied"}" data-from="${from}" data-to="${to}" d="${path}m-6,-4l6,4l-6,4" />`;
}

/** Above both ends, and higher the longer it is, so that long edges do not share one line. */
function liftArc(start: Point, end: Point): number {
  const [least, most] = [29, 58];
  const length = end.x - start.x;
  return Math.min(start.y, end.y) - (least + ((most - least) * length) / (length + 2000));
}

function format({ x, y }: Point): string {
  return `${Math.round(x)},${Math.round(y)}`;
}

function node(run: RunView, { id, title, status }: CardView, { places, node: size }: GraphLayout): Markup {
  const { x = 0, y = 0 } = places.get(id) ?? {};
  const corner = format({ x: x - size.width / 2, y: y - size.height / 2 });
  return html`<a class="node ${chooseTone(status)}" id="${domId("node", id)}" data-card="${id}" href="${link(run.slug, id)}" transform="translate(${corner})"><title>${id}, ${label(status)}: ${title}</title><rect width="${size.width}" height="${size.height}" rx="8" /><text class="name" x="11" y="19">${id}</text><text class="state" x="${size.width - 11}" y="19">${label(status)}</text><text x="11" y="36">${shorten(title, Math.floor((size.width - 22) / CHARACTER_WIDTH))}</text></a>`;
}
