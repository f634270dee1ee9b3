import { COMPACT_DEFAULTS, type CompactOptions, type Message, planCompaction } from "@lane-stack/compaction";
import { type ArchiveEntry, archiveId, formatStub } from "@lane-stack/winnow";
import type { SessionMessage } from "claude-code";
import { attachmentsOf } from "./attachments.js";
import { isThinking, messagesOf, rowsOf, stepsOf } from "./rows.js";

export interface RowsPlan {
  rows: SessionMessage[];
  /** To be archived before the rows are used. */
  entries: ArchiveEntry[];
  /** These count what is attached to the rows, too. */
  charsBefore: number;
  charsAfter: number;
  jev?: string;
}

/** Plans a compaction of Claude Code's rows. `request` is the same conversation as the model reads it. */
export async function planRows(
  rows: readonly SessionMessage[],
  request: readonly Message[],
  options: CompactOptions,
): Promise<RowsPlan> {
  const attachments = attachmentsOf(rows, request);
  const steps = stepsOf(rows, attachments);
  const before = steps.map(messagesOf);
  const plan = await planCompaction(before.flat(), { ...options, keepResults: attachments.keepResults });
  const { entries, jev } = plan;
  const charsBefore = plan.charsBefore + attachments.chars;
  let charsAfter = plan.charsAfter + attachments.chars;

  /** A rebuilt result loses its reminders, so they too are archived and marked. */
  const withReminderStubs = (row: SessionMessage): SessionMessage => {
    if (row.handle !== undefined || !row.toolResults) return row;
    const toolResults = row.toolResults.map((result) => {
      const text = attachments.reminders.get(result.tool_use_id);
      if (!text) return result;
      const stub = formatStub({ id: archiveId(text), what: "reminder" });
      entries.push({ text, label: "reminder" });
      charsAfter += stub.length - text.length;
      return { ...result, text: `${result.text}\n${stub}` };
    });
    return { ...row, toolResults };
  };
  let next = 0;
  const compacted = steps.flatMap((step, index) => {
    const messages = before[index]!;
    const kept = rowsOf(step, messages, plan.messages.slice(next, (next += messages.length))).map(withReminderStubs);
    const isOld = index < steps.length - COMPACT_DEFAULTS.keepRecent / 2;
    return isOld ? kept.filter((row) => !isThinking(row)) : kept;
  });
  return { rows: compacted, entries: [...entries, ...thinkingOf(request)], charsBefore, charsAfter, jev };
}

function thinkingOf(request: readonly Message[]): ArchiveEntry[] {
  const blocks = request.flatMap(({ content }) => (typeof content === "string" ? [] : content));
  return blocks.flatMap(({ thinking }) => (thinking ? [{ text: thinking, label: "thinking" }] : []));
}
