import { isFactFile, MEMORY_FOLDER } from "@lane-stack/host/layout";
import { parseNote } from "@lane-stack/winnow";
import type { EngineInterface } from "claude-code";
import { userHome } from "../shared/lane-home.js";

type NoteFile = NonNullable<ReturnType<typeof parseNote>>;

const MAX_NOTES_A_FOLDER = 500;
const MAX_NOTE_BYTES = 200_000;

/** By path. A prompt lists the folders, and reads only what changed. */
const parsed = new Map<string, { version: string; note: NoteFile | undefined }>();

/** The project's facts, Claude Code's memory of the project, and the notes in the user's own folders. */
export async function projectNotes($: EngineInterface, moreFolders: string): Promise<NoteFile[]> {
  const [root, repo, home, config, settings] = await Promise.all([
    $.session.root(),
    $.session.repo(),
    userHome($),
    $.env.get("CLAUDE_CONFIG_DIR"),
    // Never a project's settings, or a repository could have any of the user's folders read.
    $.settings.read({ source: "user" }),
  ]);
  // Claude Code has one memory for a repository, with all its subfolders and worktrees.
  const project = repo?.root ?? root;
  const usual = `${config || `${home}/.claude`}/projects/${project.replace(/[^A-Za-z0-9]/g, "-")}/memory`;
  const chosen = typeof settings.autoMemoryDirectory === "string" ? settings.autoMemoryDirectory : usual;
  const memory = settings.autoMemoryEnabled === false ? "" : chosen;
  const folders = [MEMORY_FOLDER, `${project}/${MEMORY_FOLDER}`, memory, ...moreFolders.split(",")]
    .map((folder) =>
      folder
        .trim()
        .replace(/^~(?=$|\/)/, home ?? "~")
        .replace(/\/$/, ""),
    )
    .filter(Boolean)
    .map((folder) => (/^(?:[A-Za-z]:)?[\\/]/.test(folder) ? folder : `${root}/${folder}`));
  const notes = await Promise.all([...new Set(folders)].map((folder) => notesIn($, folder)));
  // A worktree's own copy of a fact stands for the main checkout's, also where it was changed or retired.
  const byName = new Map(
    notes
      .flat()
      .reverse()
      .map(([path, note]) => [path.split(`/${MEMORY_FOLDER}/`).at(-1), note]),
  );
  return [...byName.values()].filter((note) => note !== undefined).reverse();
}

/** Links are not followed, so a repository cannot pass off one of the user's files as its note. */
async function notesIn($: EngineInterface, folder: string): Promise<Array<readonly [string, NoteFile | undefined]>> {
  const files = (await $.fs.list(folder).catch(() => []))
    // In the user's own folders a name may also end in `.MD`.
    .filter(
      ({ kind, name, size }) => kind === "file" && isFactFile(name.replace(/\.md$/i, ".md")) && size <= MAX_NOTE_BYTES,
    )
    .sort((a, b) => b.mtimeMs - a.mtimeMs)
    .slice(0, MAX_NOTES_A_FOLDER);
  return Promise.all(
    files.map(async ({ name, size, mtimeMs }) => {
      const [path, version] = [`${folder}/${name}`, `${size}@${mtimeMs}`];
      if (parsed.get(path)?.version !== version) {
        parsed.set(path, { version, note: parseNote(path, await $.fs.read(path).catch(() => "")) });
      }
      return [path, parsed.get(path)?.note] as const;
    }),
  );
}
