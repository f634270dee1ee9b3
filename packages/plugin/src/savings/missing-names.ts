import { contentBlocks, type Message, type MessageBlock } from "@lane-stack/jev";
import { TextStore } from "./text-store.js";

/** Identifiers that cannot be ordinary words: they hold an underscore, a digit or an inner capital. */
const NAME = /\b[A-Za-z][a-z]*[A-Z\d_]\w*/g;
const MIN_CHARS = { name: 6, line: 12 };
/** What a call writes is new, and so refers to nothing. */
const WRITTEN_FIELDS = ["content", "new_string", "new_source"];

/**
 * Tells, with hindsight, when Claude would have had to recall: its recorded reply uses a name or a line that the conversation
 * once held, and that nothing in view holds any more. Replies are short, so they are looked up in the long texts.
 */
export class MissingNames {
  #inView: Array<{ message: Message; text: string }> = [];
  readonly #cut = new TextStore();
  #hasCut = false;
  /** Names that need no new search until the next compaction. */
  readonly #settled = new Set<string>();

  /** Takes a message in, and says whether writing it took a recall. */
  add(original: Message, shown: Message): boolean {
    const used = original.role === "assistant" && this.#hasCut ? findNames(original) : [];
    const needsRecall = used.some((name) => this.#isMissing(name));
    for (const name of used) this.#settled.add(name);
    this.#inView.push({ message: shown, text: joinTexts(shown) });
    if (shown !== original) {
      this.#cut.add(joinTexts(original));
      this.#hasCut = true;
    }
    return needsRecall;
  }

  compact(kept: readonly Message[]): void {
    const whole = new Set(kept);
    for (const { message, text } of this.#inView) if (!whole.has(message)) this.#cut.add(text);
    this.#hasCut = true;
    this.#inView = kept.map((message) => ({ message, text: joinTexts(message) }));
    this.#settled.clear();
  }

  #isMissing(name: string): boolean {
    if (this.#settled.has(name)) return false;
    this.#settled.add(name);
    if (!this.#cut.mayHold(name)) return false;
    return !this.#inView.findLast(({ text }) => text.includes(name)) && this.#cut.holds(name);
  }
}

/** The names in a reply, and the lines that its edits quote. */
function findNames(message: Message): string[] {
  return contentBlocks(message).flatMap((block) => {
    const names = blockText(block, WRITTEN_FIELDS).match(NAME) ?? [];
    const quoted = (block.input as { old_string?: unknown } | undefined)?.old_string;
    const lines = typeof quoted === "string" ? quoted.split("\n").map((line) => line.trim()) : [];
    return [
      ...names.filter(({ length }) => length >= MIN_CHARS.name),
      ...lines.filter(({ length }) => length >= MIN_CHARS.line),
    ];
  });
}

function joinTexts(message: Message): string {
  const blocks = contentBlocks(message);
  return blocks.map((block) => blockText(block)).join("\n");
}

function blockText({ text, content, input }: MessageBlock, skippedFields: readonly string[] = []): string {
  const value = text ?? content;
  if (typeof value === "string") return value;
  if (Array.isArray(value)) return value.map((part: MessageBlock) => blockText(part)).join("\n");
  const fields = Object.entries(input ?? {});
  return fields
    .flatMap(([key, field]) => (typeof field === "string" && !skippedFields.includes(key) ? field : []))
    .join("\n");
}
