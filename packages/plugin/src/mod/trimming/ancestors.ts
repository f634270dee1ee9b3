import { findStubs, openArchive } from "@lane-stack/winnow";
import type { EngineInterface } from "claude-code";
import { archiveStorage } from "./archive.js";
import { messagesOf } from "./conversation.js";

/** A fork is made from a recent conversation, and each candidate's archive has to be read. */
const MAX_CANDIDATES = 20;

const found = new Map<string, Promise<string[]>>();

/** A forked conversation has a new id and its parent's stubs. These are the conversations that archived them. */
export async function ancestorsOf($: EngineInterface): Promise<string[]> {
  const conversation = await $.session.id();
  if (!found.has(conversation))
    found.set(
      conversation,
      search($, conversation).catch(() => []),
    );
  return found.get(conversation) ?? [];
}

async function search($: EngineInterface, conversation: string): Promise<string[]> {
  const [storage, messages] = await Promise.all([archiveStorage($), messagesOf($)]);
  const missing = new Set(findStubs(JSON.stringify(messages)).map(({ id }) => id));
  const take = async (folder: string): Promise<boolean> =>
    (await openArchive(storage, folder).ids()).filter((id) => missing.delete(id)).length > 0;
  await take(conversation);
  if (missing.size === 0) return [];

  const others = (await storage.list("")).filter(({ name, isFolder }) => isFolder && name !== conversation);
  const dated = await Promise.all(
    others.map(async ({ name }) => ({
      name,
      usedMs: (await storage.list(name)).reduce((latest, { modifiedMs }) => Math.max(latest, modifiedMs), 0),
    })),
  );
  const ancestors: string[] = [];
  for (const { name } of dated.sort((a, b) => b.usedMs - a.usedMs).slice(0, MAX_CANDIDATES)) {
    if (missing.size > 0 && (await take(name))) ancestors.unshift(name);
  }
  return ancestors;
}
