import { contentBlocks, type Message, type MessageBlock } from "@lane-stack/jev";

/** Where a text stands. `field` names the part of a call's input that holds it. */
export interface Place {
  index: number;
  block: MessageBlock;
  field?: string;
}

type Rewrite = (text: string, place: Place) => string;

/** Strings nested deeper than this in a call's input are left alone. */
const MAX_INPUT_DEPTH = 32;

/**
 * Passes every text, result and input string through `rewrite`, always in the same order. Nothing is changed in
 * place, and a message or block whose texts all come back equal is returned as the same object.
 */
export function rewriteTexts<M extends Message>(messages: readonly M[], rewrite: Rewrite): M[] {
  return messages.map((message, index) => {
    const blocks = contentBlocks(message);
    const rewritten = mapShared(blocks, (block) => rewriteBlock({ index, block }, rewrite));
    if (rewritten === blocks) return message;
    return { ...message, content: typeof message.content === "string" ? rewritten[0]?.text : rewritten };
  });
}

/** The characters of text, results and input strings: what a budget counts. */
export function sizeOf(messages: readonly Message[]): number {
  let chars = 0;
  rewriteTexts(messages, (text) => {
    chars += text.length;
    return text;
  });
  return chars;
}

/** Throws for what the Messages API would not take either, naming the message. */
export function checkMessages(messages: readonly Message[]): void {
  if (!Array.isArray(messages)) throw new TypeError("messages must be an array of { role, content }.");
  const isBlock = (block?: MessageBlock): boolean => typeof block?.type === "string";
  const index = messages.findIndex((message?: Message) => {
    const content = message?.content;
    return typeof content !== "string" && !(Array.isArray(content) && content.every(isBlock));
  });
  if (index >= 0) throw new TypeError(`messages[${index}].content must be a string or an array of blocks with a type.`);
}

function rewriteBlock(place: Place, rewrite: Rewrite): MessageBlock {
  const { block } = place;
  const inText = (part: MessageBlock): MessageBlock =>
    part.type === "text" && typeof part.text === "string" ? withField(part, "text", rewrite(part.text, place)) : part;
  if (block.type === "tool_use") return withField(block, "input", rewriteInput(block.input, place, rewrite, 0));
  if (block.type !== "tool_result") return inText(block);
  if (typeof block.content === "string") return withField(block, "content", rewrite(block.content, place));
  return Array.isArray(block.content) ? withField(block, "content", mapShared(block.content, inText)) : block;
}

function rewriteInput(value: unknown, place: Place, rewrite: Rewrite, depth: number): unknown {
  if (typeof value === "string") return rewrite(value, place);
  if (typeof value !== "object" || value === null || depth > MAX_INPUT_DEPTH) return value;
  if (Array.isArray(value)) return mapShared(value, (item) => rewriteInput(item, place, rewrite, depth + 1));
  const fields = value as Record<string, unknown>;
  let changed: typeof fields | undefined;
  for (const field of Object.keys(fields)) {
    const item = rewriteInput(fields[field], { index: place.index, block: place.block, field }, rewrite, depth + 1);
    if (item !== fields[field]) (changed ??= { ...fields })[field] = item;
  }
  return changed ?? value;
}

function withField(block: MessageBlock, field: keyof MessageBlock, value: unknown): MessageBlock {
  return value === block[field] ? block : { ...block, [field]: value };
}

function mapShared<Item>(items: readonly Item[], change: (item: Item) => Item): readonly Item[] {
  let changed: Item[] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = change(items[index]!);
    if (item !== items[index]) (changed ??= [...items])[index] = item;
  }
  return changed ?? items;
}
