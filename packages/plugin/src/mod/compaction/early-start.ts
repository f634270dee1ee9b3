import { type ContextReading, isCompactionDue, type Thresholds } from "@lane-stack/compaction";
import type { EngineInterface, SessionCompactInput } from "claude-code";
import { logDecision } from "../shared/decision-log.js";
import { keepsModCompaction } from "./host-version.js";

/** `threshold` is due after a turn. `cold-cache` is a little early, because it costs nothing now. */
type OwnTrigger = "threshold" | "cold-cache";

const EXPIRY_MARGIN_MS = 1000;

/** Set from the moment that the mod asks for a compaction until it has run, so that there is one at a time. */
let starting: OwnTrigger | undefined;
/** Where the last compaction left the conversation. That is known only once the model has answered again. */
let settledTokens: number | "unmeasured" = 0;
let coldCheck: { cancel(): void } | undefined;

/** Records that a compaction is running, and says what started it. */
export function noteCompaction({ trigger, agentId }: SessionCompactInput): string {
  if (agentId) return trigger;
  cancelColdCheck();
  settledTokens = "unmeasured";
  return (trigger === "manual" && starting) || trigger;
}

export function cancelColdCheck(): void {
  coldCheck?.cancel();
}

/** Notes the size of the first request after a compaction, before a long turn hides it. */
export async function noteSize($: EngineInterface): Promise<void> {
  if (settledTokens === "unmeasured") settledTokens = (await $.session.usage()).context.tokens ?? settledTokens;
}

/** Starts a compaction if one is due now, or arranges one for the moment when the prompt cache expires. */
export async function afterTurn($: EngineInterface, thresholds: Thresholds): Promise<void> {
  const { context, promptCache } = await $.session.usage();
  const { tokens, window } = context;
  if (tokens === undefined) return;
  // Below the settled size, the conversation was cleared or rewound.
  if (settledTokens === "unmeasured" || tokens < settledTokens) settledTokens = tokens;
  const reading: ContextReading = { tokens, window, settledTokens };
  if (isCompactionDue(reading, thresholds)) return start($, "threshold");
  if (!promptCache || !isCompactionDue({ ...reading, isCacheCold: true }, thresholds)) return;
  if (!promptCache.isWarm) return start($, "cold-cache");

  cancelColdCheck();
  const waitMs = (promptCache.expiresAt ?? 0) - (await $.clock.now()) + EXPIRY_MARGIN_MS;
  coldCheck = $.clock.after(waitMs, () => void startIfStillIdle($, tokens).catch(() => {}));
}

async function startIfStillIdle($: EngineInterface, tokens: number): Promise<void> {
  const { context, promptCache } = await $.session.usage();
  if (context.tokens === tokens && promptCache?.isWarm === false) await start($, "cold-cache");
}

/** `$.session.compact()` is refused under `claude -p`, and from a timer it would pass the mod's own hook by. */
async function start($: EngineInterface, trigger: OwnTrigger): Promise<void> {
  if (starting) return;
  starting = trigger;
  const logSkip = (reason: string): Promise<void> => {
    settledTokens = "unmeasured";
    return logDecision($, { kind: "compaction", outcome: "skipped", trigger, reason, charsBefore: 0 });
  };
  try {
    const objection = await objectionOf($);
    await (objection ? logSkip(objection) : $.command.run({ command: "compact" }));
  } catch {
    await logSkip("Claude Code would not start it");
  } finally {
    starting = undefined;
  }
}

async function objectionOf($: EngineInterface): Promise<string | undefined> {
  if (!(await keepsModCompaction($))) return "this Claude Code could only write a summary";
  const { breakdown } = (await $.session.usage({ breakdown: "summary" })).context;
  if (breakdown?.isAutoCompactEnabled === false) return "auto-compact is off in Claude Code";
  if (await printsOnlyLastResult($)) return "it would replace the answer of --output-format json";
  return undefined;
}

/** A command ends with an empty result of its own. The host does not tell a mod its output format; its arguments do. */
async function printsOnlyLastResult($: EngineInterface): Promise<boolean> {
  if ((await $.session.surfaces()).includes("terminal")) return false;
  const { stdout } = await $.process.run(["sh", "-c", "cat /proc/$PPID/cmdline || ps -ww -o args= -p $PPID"]);
  return /--output-format\W+json/.test(stdout);
}
