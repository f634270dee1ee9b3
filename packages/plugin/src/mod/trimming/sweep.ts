import { hasShape, parseJson } from "@lane-stack/jev";
import { expireArchives, type Storage } from "@lane-stack/winnow";
import type { EngineInterface } from "claude-code";
import { readPersistence } from "./persistence.js";
import { diskStorage } from "./storage.js";

const DAY_MS = 86_400_000;
/** Claude Code's own default for `cleanupPeriodDays`. */
const DEFAULT_DAYS = 30;
/** For each 30 days that transcripts are kept. */
const MAX_BYTES = 500_000_000;
/** A sweep lists every conversation's folder, so all sessions together make one an hour, or after much writing. */
const SWEEP_EVERY_MS = 3_600_000;
const SWEEP_EVERY_CHARS = 20_000_000;
const SWEEP_STAMP = "last-sweep";
const LINK_VERSION = 1;
const LINK_SUFFIX = ".transcript";

let charsSinceSweep = 0;
let lastSweepMs: number | undefined;
const linked = new Set<string>();

/** Notes in an archive's folder that a conversation's transcript holds its stubs, so that it lasts as long. */
export async function linkTranscript(
  disk: Storage,
  folder: string,
  conversation: string,
  path?: string,
): Promise<void> {
  const file = `${folder}/${conversation}${LINK_SUFFIX}`;
  if (!path || linked.has(`${file} ${path}`)) return;
  await disk.write(file, JSON.stringify({ version: LINK_VERSION, path }));
  linked.add(`${file} ${path}`);
}

/** Removes the archives of conversations that are older than Claude Code's `cleanupPeriodDays`. */
export async function sweepIfDue($: EngineInterface, addedChars = 0): Promise<void> {
  const [disk, nowMs] = [await diskStorage($), Date.now()];
  charsSinceSweep += addedChars;
  lastSweepMs ??= Number(await disk.read(SWEEP_STAMP).catch(() => 0));
  if (nowMs - lastSweepMs < SWEEP_EVERY_MS && charsSinceSweep < SWEEP_EVERY_CHARS) return;
  [lastSweepMs, charsSinceSweep] = [nowMs, 0];
  if ((await disk.list("")).length === 0) return;

  const [{ cleanupPeriodDays = DEFAULT_DAYS }, { transcript }] = await Promise.all([
    $.settings.read(),
    readPersistence($),
  ]);
  // A value that cannot be read is no reason to delete anything.
  if (typeof cleanupPeriodDays !== "number" || !(cleanupPeriodDays > 0)) return;
  await disk.write(SWEEP_STAMP, String(nowMs));
  const projects = transcript?.replace(/[^\\/]+[\\/][^\\/]+$/, "");
  const findLinks = async (folder: string): Promise<string[]> =>
    (await disk.list(folder)).flatMap(({ name }) => (name.endsWith(LINK_SUFFIX) ? `${folder}/${name}` : []));

  const isInUse = async (folder: string): Promise<boolean> => {
    for (const link of await findLinks(folder)) {
      const path = await disk
        .read(link)
        .then(readLink)
        .catch(() => "");
      const stat = path && (await $.fs.stat(path).catch(() => undefined));
      if (!stat) continue;
      // A transcript of another Claude Code home is under that home's setting, which deletes it when it is due.
      if (!projects || !path.startsWith(projects) || nowMs - stat.mtimeMs <= cleanupPeriodDays * DAY_MS) return true;
    }
    return false;
  };
  const maxBytes = MAX_BYTES * Math.max(1, cleanupPeriodDays / DEFAULT_DAYS);
  for (const folder of await expireArchives(disk, { nowMs, maxAgeDays: cleanupPeriodDays, maxBytes, isInUse })) {
    for (const link of await findLinks(folder)) await disk.remove(link);
    if ((await disk.list(folder)).length === 0) await disk.remove(folder);
  }
}

function readLink(text: string): string {
  const link = parseJson(text);
  return hasShape(link, { path: "string" }) ? link.path : "";
}
