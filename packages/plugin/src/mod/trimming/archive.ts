import { type Archive, expireArchives, openArchive, type Storage } from "@lane-stack/winnow";
import type { EngineInterface } from "claude-code";
import { discardFile } from "../shared/discard-file.js";
import { laneHome } from "../shared/lane-home.js";

export const RECALL_TOOL = "mcp__lane-stack__recall";

/** As long as Claude Code keeps a transcript by default. */
const MAX_AGE_DAYS = 30;
const MAX_BYTES = 500_000_000;
/** A sweep lists every conversation's folder, so all sessions together make one an hour, or after much writing. */
const SWEEP_EVERY_MS = 3_600_000;
const SWEEP_EVERY_CHARS = 20_000_000;
const SWEEP_STAMP = "last-sweep";

let charsSinceSweep = 0;
let lastSweepMs: number | undefined;

/** This conversation's archive, which its subagents share. */
export async function conversationArchive($: EngineInterface, ancestors?: readonly string[]): Promise<Archive> {
  const [storage, conversation] = await Promise.all([archiveStorage($), $.session.id()]);
  const archive = openArchive(storage, conversation, ancestors);
  return {
    ...archive,
    async put(entries) {
      await archive.put(entries);
      for (const { text } of entries) charsSinceSweep += text.length;
      await sweepIfDue(storage).catch(() => {});
    },
  };
}

/** Claude Code creates these files for their owner alone. */
export async function archiveStorage($: EngineInterface): Promise<Storage> {
  const root = `${await laneHome($)}/archive`;
  return {
    read: (path) => $.fs.read(`${root}/${path}`),
    write: (path, text) => $.fs.write(`${root}/${path}`, text),
    remove: (path) => discardFile($, `${root}/${path}`).catch(() => {}),
    async list(folder) {
      if (!(await $.fs.exists(`${root}/${folder}`))) return [];
      return (await $.fs.list(`${root}/${folder}`))
        .filter(({ kind, size }) => kind === "dir" || size > 0)
        .map(({ name, kind, size, mtimeMs }) => ({ name, size, isFolder: kind === "dir", modifiedMs: mtimeMs }));
    },
  };
}

async function sweepIfDue(storage: Storage): Promise<void> {
  const nowMs = Date.now();
  lastSweepMs ??= Number(await storage.read(SWEEP_STAMP).catch(() => 0));
  if (nowMs - lastSweepMs < SWEEP_EVERY_MS && charsSinceSweep < SWEEP_EVERY_CHARS) return;
  [lastSweepMs, charsSinceSweep] = [nowMs, 0];
  await storage.write(SWEEP_STAMP, String(nowMs));
  await expireArchives(storage, { nowMs, maxAgeDays: MAX_AGE_DAYS, maxBytes: MAX_BYTES });
}
