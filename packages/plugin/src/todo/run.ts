import { findRepositoryRoot, InputError, localDay, openRepository } from "@lane-stack/host";
import type { CommandContext, Report } from "@lane-stack/host/cli";
import { BACKLOG_PATH } from "@lane-stack/host/layout";
import { addItems, closeItems, HEADINGS, type Item, itemId, type Kind, toItemText, parseBacklog } from "./backlog.js";
import { changeBacklog, readBacklog } from "./backlog-file.js";

interface AddOptions {
  finding?: boolean;
  decision?: boolean;
  why?: string;
}

export async function list({ cwd, options }: CommandContext<{ all?: boolean }>): Promise<Report> {
  const shown = readBacklog(findRepositoryRoot(cwd)).items.filter(({ isOpen }) => isOpen || options.all);
  const sections = Object.entries(HEADINGS).flatMap(([kind, heading]) => {
    const lines = shown.filter((item) => item.kind === kind).flatMap(describeItem);
    return lines.length > 0 ? [`${heading}:`, ...lines] : [];
  });
  const items = shown.map(({ id, kind, text, details, isOpen }) => ({ id, kind, text, details, open: isOpen }));
  return { ok: true, data: { items }, text: sections.join("\n") || "Nothing is open. Add an item with: lane todo add" };
}

export async function add({ cwd, args, options }: CommandContext<AddOptions>): Promise<Report> {
  const words = toItemText(args.join(" "));
  const why = options.why?.trim();
  if (!words) throw new InputError("The item is empty. Say what it is: lane todo add 'Export orders as CSV'");
  if (options.finding && options.decision) throw new InputError("Give --finding or --decision, not both.");
  if (options.decision && !why) throw new InputError("A decision needs its reason. Add --why.");
  const kind: Kind = options.decision ? "decision" : options.finding ? "finding" : "later";
  const details = why ? [`Why (${localDay(new Date())}): ${why}`] : [];
  const id = itemId(words);

  const { added } = await changeBacklog(await openRepository(cwd), (text, items) => {
    const isOpen = (item: Item): boolean => item.id === id && item.isOpen && item.kind === kind;
    if (items.some(isOpen)) return { text, added: false };
    const changed = addItems(text, [{ kind, text: words, details }]);
    if (parseBacklog(changed).items.some(isOpen)) return { text: changed, added: true };
    throw new InputError(`${BACKLOG_PATH} has a code block or a comment that never ends. Close it, and try again.`);
  });
  const text = added ? `Added ${id} to ${BACKLOG_PATH}.` : `${id} is in ${BACKLOG_PATH} already. Nothing was changed.`;
  return { ok: true, data: { id, added }, text };
}

export async function close({ cwd, args: ids, options }: CommandContext<{ why?: string }>): Promise<Report> {
  const note = [`Closed ${localDay(new Date())}`, options.why?.trim()].filter(Boolean).join(": ");
  await changeBacklog(await openRepository(cwd), (text, items) => {
    const unknown = ids.filter((id) => !items.some((item) => item.id === id));
    if (unknown.length > 0) {
      throw new InputError(
        `${BACKLOG_PATH} has no item ${unknown.join(", ")}. An id changes with the item's words: see lane todo.`,
      );
    }
    const named = items.filter(({ id, isOpen }) => isOpen && ids.includes(id));
    return { text: closeItems(text, named, note) };
  });
  return { ok: true, data: { closed: ids }, text: `Closed ${ids.join(", ")}.` };
}

function describeItem({ id, isOpen, text, details }: Item): string[] {
  return [`  ${id}  ${isOpen ? "" : "(closed) "}${text}`, ...details.map((detail) => `         ${detail}`)];
}
