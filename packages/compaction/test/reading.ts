import { compact } from "@lane-stack/compaction";
import { memoryArchive } from "@lane-stack/winnow";

export const blocksOf = (messages) => messages.flatMap(({ content }) => (typeof content === "string" ? [] : content));

export const resultIn = (messages, [call]) =>
  blocksOf(messages).find(({ tool_use_id }) => tool_use_id === call.content[0].id).content;

export const compacted = (messages, options = {}) => compact(messages, { archive: memoryArchive(), ...options });
