import { sizeOf } from "@lane-stack/compaction";
import { contentBlocks, type Message, type MessageBlock } from "@lane-stack/jev";

export type ContentKind = "files" | "commands" | "reports" | "otherResults" | "calls" | "talk";
/** Characters of each kind. */
export type Mix = Partial<Record<ContentKind, number>>;

const RESULT_KINDS = new Map<string | undefined, ContentKind>([
  ["Read", "files"],
  ["Bash", "commands"],
  ["Grep", "commands"],
  ["Glob", "commands"],
  ["Agent", "reports"],
  ["Task", "reports"],
  ["TaskOutput", "reports"],
]);

/** What a context is made of, and which part of that is new since the last request. */
export class Contents {
  held: Mix = {};
  fresh: Mix = {};
  readonly #tools = new Map<string | undefined, string | undefined>();

  add(message: Message): void {
    for (const block of contentBlocks(message)) {
      if (block.type === "tool_use") this.#tools.set(block.id, block.name);
      const kind = this.#classify(block);
      const chars = block.thinking?.length ?? sizeOf([{ role: message.role, content: [block] }]);
      this.held[kind] = (this.held[kind] ?? 0) + chars;
      this.fresh[kind] = (this.fresh[kind] ?? 0) + chars;
    }
  }

  replace(messages: readonly Message[]): void {
    this.held = {};
    for (const message of messages) this.add(message);
  }

  #classify({ type, tool_use_id }: MessageBlock): ContentKind {
    if (type === "tool_result") return RESULT_KINDS.get(this.#tools.get(tool_use_id)) ?? "otherResults";
    return type === "tool_use" ? "calls" : "talk";
  }
}

export function isRecall(tool: string | undefined): boolean {
  return tool?.endsWith("lane-stack__recall") === true;
}
