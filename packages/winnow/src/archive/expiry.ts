import type { Storage } from "./storage.js";

export interface ExpiryLimits {
  nowMs: number;
  /** A conversation goes once nothing was added to it for this long. */
  maxAgeDays: number;
  /** For all conversations together. The least recently used go first, and within one its oldest files. */
  maxBytes: number;
}

const DAY_MS = 86_400_000;

/** Removes what is past the limits, and only files that an archive wrote. */
export async function expireArchives(storage: Storage, { nowMs, maxAgeDays, maxBytes }: ExpiryLimits): Promise<void> {
  const conversations = [];
  for (const { name: folder, isFolder } of await storage.list("")) {
    if (!isFolder) continue;
    const names = await storage.list(folder);
    const files = names.filter(({ name }) => /^[0-9a-z]{8}\.json$/.test(name));
    files.sort((a, b) => b.modifiedMs - a.modifiedMs);
    if (files[0]) conversations.push({ folder, files, usedMs: files[0].modifiedMs, count: names.length });
  }
  conversations.sort((a, b) => b.usedMs - a.usedMs);

  let bytes = 0;
  for (const { folder, files, usedMs, count } of conversations) {
    const isTooOld = nowMs - usedMs > maxAgeDays * DAY_MS;
    const expired = files.filter(({ size }) => isTooOld || (bytes += size) > maxBytes);
    for (const { name } of expired) await storage.remove(`${folder}/${name}`);
    if (expired.length === count) await storage.remove(folder);
  }
}
