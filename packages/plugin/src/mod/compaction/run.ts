import { archiveEntriesOf, asksForSummary, MIN_CUT_SHARE, type Message, sizeOf } from "@lane-stack/compaction";
import type { EngineInterface, SessionCompactInput, SessionCompactResult } from "claude-code";
import { logDecision } from "../shared/decision-log.js";
import { jevClient } from "../shared/jev.js";
import { conversationArchive, RECALL_TOOL } from "../trimming/archive.js";
import { planRows, type RowsPlan } from "./compact-rows.js";
import { OLDEST_KEEPING_VERSION } from "../../versions.js";
import { keepsModCompaction } from "./host-version.js";
import { messagesOf } from "./rows.js";

export interface Compaction {
  event: SessionCompactInput;
  /** What started it, for the log: the host's trigger, or the mod's own. */
  trigger: string;
  keepShare: number;
  /** Runs Claude Code's own compaction. */
  summarise(this: void): Promise<SessionCompactResult>;
}

const SEARCH_NOTE = `<system-reminder>
The conversation before this summary is archived word for word. To get an exact detail back (a name, a command, an error, what the user said), search it with the ${RECALL_TOOL} tool's query instead of guessing.
</system-reminder>`;

/** Compacts word for word, or else leaves it to Claude Code's summary. Either way it archives first, and says which. */
export async function runCompaction($: EngineInterface, compaction: Compaction): Promise<SessionCompactResult> {
  const { event, trigger } = compaction;
  const plan = await wordForWord($, compaction).catch((error: unknown) => `it failed: ${messageOf(error)}`);
  if (typeof plan === "string") return fallBack($, compaction, plan);

  const { charsBefore, charsAfter, jev } = plan;
  const reason = jev === "answered" ? "ranked with Jev" : `ranked locally${jev ? ` (Jev: ${jev})` : ""}`;
  const { agentId } = event;
  await logDecision($, { kind: "compaction", outcome: "compacted", trigger, reason, charsBefore, charsAfter, agentId });
  const sizes = [charsBefore, charsAfter].map((chars) => `${Math.ceil(chars / 1000)}k`).join(" → ");
  $.ui.toast(`Compacted ${agentId ? "a subagent " : ""}word for word: ${sizes} characters, ${reason}.`);
  return { messages: plan.rows };
}

/** The plan, with its cuts archived, or the reason why there is none. */
async function wordForWord($: EngineInterface, { event, keepShare }: Compaction): Promise<RowsPlan | string> {
  const { messages, instructions = "" } = event;
  if (!(await keepsModCompaction($))) return `word for word needs Claude Code ${OLDEST_KEEPING_VERSION} or later`;
  if (asksForSummary(instructions)) return "you asked for a summary";
  const [request, client] = await Promise.all([requestOf($, event), jevClient($)]);
  const plan = await planRows(messages, request, { keepShare, instructions, jev: client && { client } });
  const cutShare = Math.max(0, 1 - plan.charsAfter / plan.charsBefore) || 0;
  if (cutShare < MIN_CUT_SHARE) return `only ${Math.floor(cutShare * 100)}% could be cut word for word`;
  await (await conversationArchive($)).put(plan.entries);
  return plan;
}

async function fallBack($: EngineInterface, compaction: Compaction, why: string): Promise<SessionCompactResult> {
  const { event, trigger, summarise } = compaction;
  const messages = event.messages.flatMap((row) => messagesOf([row]));
  const decision = { kind: "compaction", trigger, charsBefore: sizeOf(messages), agentId: event.agentId } as const;
  if (trigger === "cold-cache") {
    // This one was worth starting early only because it was free.
    await logDecision($, { ...decision, outcome: "skipped", reason: why });
    return { skip: `Left as it is: ${why}.` };
  }
  const isArchived = await archiveAll($, event, messages).then(
    () => true,
    () => false,
  );
  const reason = isArchived ? why : `${why}; nothing could be archived`;
  const result = await summarise().catch(async (error: unknown) => {
    await logDecision($, { ...decision, outcome: "skipped", reason: `${reason}; the summary failed` });
    throw error;
  });
  if (result.skip !== undefined) {
    await logDecision($, { ...decision, outcome: "skipped", reason: `${reason}; the summary was refused` });
    return result;
  }
  const charsAfter = sizeOf(result.messages.flatMap((row) => messagesOf([row])));
  await logDecision($, { ...decision, outcome: "summary", reason, charsAfter });
  $.ui.toast(`Compacted with Claude Code's summary: ${reason}.`);
  if (!isArchived) return result;
  const [summary, ...kept] = result.messages;
  return {
    ...result,
    messages: [...(summary ? [summary] : []), { role: "user", text: SEARCH_NOTE, toolUses: [] }, ...kept],
  };
}

/** The request holds more than the rows do, such as prompts typed during a turn, but only the newest messages. */
async function archiveAll($: EngineInterface, event: SessionCompactInput, messages: Message[]): Promise<void> {
  const request = await requestOf($, event).catch(() => []);
  await (await conversationArchive($)).put([...archiveEntriesOf(messages), ...archiveEntriesOf(request)]);
}

async function requestOf($: EngineInterface, { agentId }: SessionCompactInput): Promise<Message[]> {
  const request = await $.session.messages({ as: "api", agentId });
  if (!Array.isArray(request)) throw new Error(request.deny);
  return request;
}

function messageOf(error: unknown): string {
  return (error instanceof Error ? error.message : String(error)).replace(/\s+/g, " ").slice(0, 200);
}
