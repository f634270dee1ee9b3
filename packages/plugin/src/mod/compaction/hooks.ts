import type { On, PluginOptions } from "claude-code";
import { afterTurn, cancelColdCheck, noteCompaction, noteSize } from "./early-start.js";
import { runCompaction } from "./run.js";

export function hookCompaction(on: On, options: PluginOptions): void {
  if (!options.compaction) return;
  const keepShare = Number(options.compactKeepPercent) / 100;
  const thresholds = { atPercent: Number(options.compactAtPercent), atTokens: Number(options.compactAtTokens) };

  on("session.compact", {}, ($, event, next) => {
    // A compaction made ahead of time would be a paid summary, and the real one takes milliseconds.
    if (event.trigger === "precompute") return { skip: "Lane Stack compacts when it is needed." };
    const trigger = noteCompaction(event);
    return runCompaction($, { event, trigger, keepShare, summarise: () => next(event) });
  });
  if (!options.compactEarly) return;

  on("turn.start", {}, (_$, event, next) => {
    if (!event.agentId) cancelColdCheck();
    return next(event);
  });
  on("turn.step", { index: 1 }, async function* ($, event, next) {
    if (!event.agentId) await noteSize($);
    return yield* next(event);
  });
  on("turn.complete", {}, async ($, event, next) => {
    const result = await next(event);
    if (!event.agentId && event.reason === "answer") await afterTurn($, thresholds);
    return result;
  });
}
