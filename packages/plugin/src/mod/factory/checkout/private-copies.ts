// An ignored file may hold secrets, so its copy stays out of git and out of the project.
import { HOME_ENTRIES, isNamedAsOutput, PROJECT_FOLDER } from "@lane-stack/host/layout";
import { shellLine } from "@lane-stack/host/shell";
import type { EngineInterface } from "claude-code";
import { laneHome } from "../../shared/lane-home.js";
import type { Checkout } from "./checkout.js";
import { listWords, type Notice } from "./notice.js";
import { MAX_UNTRACKED_BYTES, type Snapshot } from "./snapshot.js";

const MAX_FILES = 50;
const MAX_FOLDERS = 20;
/** An ignored folder with more entries than this was filled by a tool. */
const MAX_FOLDER_ENTRIES = 20;
const KEPT_DAYS = 14;
/** The version before the latest is kept too, since a script may delete a file and make it anew. */
const COPY_SCRIPT = `umask 077; all=$1; to=$1$2; cd "$2" || exit; shift 2
for path; do
  copy=$to/$path
  if cmp -s "./$path" "$copy"; then touch "$copy"; continue; fi
  mkdir -p "\${copy%/*}"
  [ ! -f "$copy" ] || mv -f "$copy" "$copy~"
  cat "./$path" > "$copy" || rm -f "$copy"
done
find "$all" -type f -mtime +${KEPT_DAYS} -delete`;

/** The size and time of each file when it was last copied, so that as a rule no process is started. */
const copied = new Map<string, string>();

/** Copies the small files that a snapshot passed over, and those directly in such folders. Resolves with the paths of large ones too. */
export async function copyPrivately(
  $: EngineInterface,
  { root, stat }: Checkout,
  { passedOver }: Snapshot,
): Promise<string[]> {
  const own = passedOver.filter((path) => !isNamedAsOutput(path) && !path.startsWith(`${PROJECT_FOLDER}/`));
  const listFolder = async (folder: string): Promise<string[]> => {
    const entries = await $.fs.list(`${root}/${folder}`).catch(() => []);
    return entries.length > MAX_FOLDER_ENTRIES ? [] : entries.map(({ name }) => folder + name);
  };
  const isFolder = (path: string): boolean => path.endsWith("/");
  const inFolders = await Promise.all(takeTopmost(own.filter(isFolder), MAX_FOLDERS).map(listFolder));
  const candidates = [...own, ...inFolders.flat()].filter((path) => !isFolder(path) && !isNamedAsOutput(path));
  const stamps = new Map<string, string>();
  const large: string[] = [];
  await Promise.all(
    takeTopmost(candidates, MAX_FILES).map(async (path) => {
      const found = await stat(path);
      if (found?.kind !== "file" || found.isLink) return;
      if (found.size > MAX_UNTRACKED_BYTES) large.push(path);
      else stamps.set(path, `${found.size} ${found.mtimeMs}`);
    }),
  );
  const changed = [...stamps].filter(([path, stamp]) => copied.get(`${root}/${path}`) !== stamp);
  if (changed.length > 0) {
    await $.process.run(["sh", "-c", COPY_SCRIPT, "sh", await locateCopies($), root, ...changed.map(([path]) => path)]);
    for (const [path, stamp] of changed) copied.set(`${root}/${path}`, stamp);
  }
  return [...stamps.keys(), ...large].sort();
}

/** Says which of these files are gone, and where their copies are. */
export async function noticeDeleted(
  $: EngineInterface,
  { root, stat }: Checkout,
  paths: string[],
): Promise<Notice | undefined> {
  const found = await Promise.all(paths.map((path) => stat(path)));
  const gone = paths.filter((_, index) => !found[index]);
  if (gone.length === 0) return undefined;
  const folder = (await locateCopies($)) + root;
  const hasCopy = await Promise.all(gone.map((path) => $.fs.exists(`${folder}/${path}`)));
  const lost = gone.filter((_, index) => !hasCopy[index]);
  const where = [
    ...(lost.length < gone.length ? [`Git has no copy, but ${shellLine([folder])} does.`] : []),
    ...(lost.length > 0 ? [`No copy was kept of ${listWords(lost)}.`] : []),
  ].join(" ");
  return {
    forUser: `Deleted during a command of the PM: ${listWords(gone)}. ${where}`,
    forModel: `Deleted while this ran: ${listWords(gone)}. ${where} Unless the user wanted that, copy back unread what you can, and say so.`,
  };
}

async function locateCopies($: EngineInterface): Promise<string> {
  return `${await laneHome($)}/${HOME_ENTRIES.beforePm}`;
}

/** Settings lie near the top of a project, and generated files further down. */
function takeTopmost(paths: string[], count: number): string[] {
  return paths.sort((a, b) => a.split("/").length - b.split("/").length).slice(0, count);
}
