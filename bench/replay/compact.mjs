import { compact as compactMessages } from "@lane-stack/compaction";
import { memoryArchive } from "@lane-stack/winnow";

/** As in the mod: default options, and the originals archived before the new messages are used. */
export function compact(messages, budgetChars) {
  return compactMessages(messages, { budgetChars, archive: memoryArchive() });
}
