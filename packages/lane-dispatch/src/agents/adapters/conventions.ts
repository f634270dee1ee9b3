// Each agent reads some of a project's instruction files by itself. It is given the rest, so it gets each text once.
import { realpathSync } from "node:fs";
import { join, relative } from "node:path";
import { CONVENTION_FILES, fitText, listImports, paragraphs } from "@lane-stack/host";
import { readProjectFile } from "./shared.js";

/** What an agent loads without our help. */
interface OwnReading {
  files: readonly string[];
  followsImports?: boolean;
}

/** Codex reads no more than 32 KB of instructions. */
const MAX_CHARS = 30_000;
const MAX_FILES = 40;

/** The project's conventions in the worktree at `cwd`, less what the agent loads itself. Empty if that leaves none. */
export function readConventions(cwd: string, own: OwnReading = { files: [] }): string {
  const known = new Set(readFiles(cwd, own.files, own.followsImports === true).values());
  let room = MAX_CHARS;
  const parts = [...readFiles(cwd, CONVENTION_FILES, true)].flatMap(([path, text]) => {
    // Links and copies have the same text, and a file of nothing but imports says nothing itself.
    if (known.has(text) || /^(?:@\S+(?:\s+|$))*$/.test(text)) return [];
    known.add(text);
    // The agent must not import what is already here.
    const shown = fitText(text.replace(/(?<=^|\s)@(?=[\w./-]+\.md\b)/g, ""), room, `Read the rest in ${path}.`);
    room -= shown.length;
    return `# The project's conventions, from ${path}\n\n${shown}\n`;
  });
  return parts.join("\n");
}

/** For an agent that has no file of instructions to be given. A conversation that goes on has had them. */
export function addConventions({ brief, cwd, resume }: { brief: string; cwd: string; resume?: string }): string {
  return paragraphs([brief, resume ? "" : readConventions(cwd)]);
}

function readFiles(cwd: string, names: readonly string[], followsImports: boolean): Map<string, string> {
  const paths = new Set(names);
  const texts = new Map<string, string>();
  for (const path of paths) {
    const text = readProjectFile(cwd, path)?.replaceAll("\r\n", "\n").trim();
    if (!text || text.includes("\0")) continue;
    if (texts.set(path, text).size === MAX_FILES) break;
    if (!followsImports) continue;
    // A linked file's imports count from where it really is.
    const real = relative(realpathSync(cwd), realpathSync(join(cwd, path)));
    for (const imported of listImports(real, text)) paths.add(imported);
  }
  return texts;
}
