import { readShell } from "@lane-stack/host/shell";
import { filesWithHiddenLines, stubWritten, unseenLines } from "@lane-stack/winnow";
import type { EngineInterface, On } from "claude-code";
import { resolve } from "pathe";
import { readMessages } from "./conversation.js";

export function hookWriteGuard(on: On): void {
  on("tool.call", { tool: ["Write", "Edit", "NotebookEdit"] }, async ($, e, next) => {
    const path = e.tool === "NotebookEdit" ? e.notebook_path : e.file_path;
    const deny =
      (await stubRefusal($, path, e)) ?? (e.tool === "Write" && (await overwriteRefusal($, path, e.agentId)));
    return deny ? { deny } : next(e);
  });
  on("tool.call", { tool: "Bash", command: / recall |>(?!&)|\btee / }, async ($, e, next) => {
    // A compacted command holds stubs, and run again as it stands, its here-document would write them.
    const stub = stubWritten(e);
    if (stub) return { deny: `${stub} stands for hidden text. Recall that text and use it instead.` };
    for (const path of listRetyped(e.command, await $.session.cwd())) {
      const deny = await overwriteRefusal($, path, e.agentId);
      if (deny) return { deny };
    }
    return next(e);
  });
}

/** The files that a script replaces with text of its own, as Write does. What a program makes or copies is not typed. */
function listRetyped(script: string, start: string): string[] {
  const paths: string[] = [];
  let [cwd, isFedTyped] = [start, true];
  for (const { program, args, replaces = [], isPiped } of readShell(script)) {
    if (program === "cd") cwd = resolve(cwd, args[0] ?? "");
    const isTyped: boolean =
      program === "echo" ||
      program === "printf" ||
      (isFedTyped && (program === "tee" || (program === "cat" && !args[0])));
    const isAppended = args.some((arg) => arg === "-a" || arg === "--append");
    const named = program === "tee" && !isAppended ? args : [];
    if (isTyped) paths.push(...[...replaces, ...named].map((path) => resolve(cwd, path)));
    isFedTyped = isTyped || !isPiped;
  }
  return paths.filter((path) => path !== "/dev/null");
}

async function stubRefusal(
  $: EngineInterface,
  path: string,
  input: Record<string, unknown>,
): Promise<string | undefined> {
  const stub = stubWritten(input) && stubWritten(input, await $.fs.read(path).catch(() => ""));
  return (
    stub &&
    `${stub} stands for hidden text, and is no part of ${path}. Recall that text and write it instead, or use Edit on the lines that change.`
  );
}

async function overwriteRefusal($: EngineInterface, path: string, agentId?: string): Promise<string | undefined> {
  const target = await realPath($, path);
  if (target === undefined) return undefined;
  const messages = await readMessages($, agentId);
  const trimmed = await Promise.all(filesWithHiddenLines(messages).map((file) => realPath($, file)));
  if (!trimmed.includes(target)) return undefined;
  const unseen = unseenLines(await $.fs.read(path), messages);
  if (unseen.length === 0) return undefined;
  return `${path} was shown with parts hidden, and this would replace ${unseen.length} lines that you have not seen, from line ${unseen[0]} to ${unseen.at(-1)}. Read the file again, which returns all of it, or use Edit.`;
}

/** Nothing for a file that does not exist. */
async function realPath($: EngineInterface, path: string): Promise<string | undefined> {
  const stat = await $.fs.stat(path, { resolve: true }).catch(() => undefined);
  return stat && (stat.realPath ?? path);
}
