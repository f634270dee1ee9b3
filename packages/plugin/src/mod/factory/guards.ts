// What is refused before it runs: what git could not show or give back afterwards. The rest is judged by its result.
import { DEFAULT_LANE_HOME, HOME_ENTRIES, RUN_ENTRIES, RUNS_FOLDER } from "@lane-stack/host/layout";
import { readShell, type ShellCommand } from "@lane-stack/host/shell";
import { basename, relative, resolve } from "pathe";

/** Where the PM is. All paths are absolute. */
export interface Folders {
  root: string;
  cwd: string;
  laneHome: string;
}

/** What a tool call would do, as far as can be told beforehand. */
export interface Intent {
  /** Why it must not run. */
  refusal?: string;
  /** The project's files that it is sure to write, from the top of the project. */
  writes: string[];
  /** The project's files, folders and patterns that it would delete or write over. Runs are the PM's own. */
  removes?: string[];
  /** Whether it opens a run. */
  opens?: boolean;
  /** Whether it may change other files too, so that its result must be looked at. */
  isOpaque?: boolean;
  usesGit?: boolean;
  /** Whether it runs `lane doctor --apply`, which asks first and may write the policy. */
  setsUp?: boolean;
}

export const WRITE_A_CARD = "Write a card for the change, and let a Lane make it.";
const AGENT_CLIS = new Set(["claude", "codex", "qwen", "kimi", "grok", "gemini", "opencode", "agy"]);
/** These change no file but by a redirection, or as the conveyor does. Knowing them only saves time. */
const PLAIN_PROGRAMS = new Set("lane cat cd diff echo grep head jq ls mkdir pwd rg tail test wc".split(" "));

/** `isWhole`: the call replaces all of the file, and not one passage. */
export function fileIntent(path: string, isWhole: boolean, folders: Folders): Intent {
  const paths = [resolve(folders.cwd, path)];
  const removes = isWhole ? outsideRuns(paths, folders) : [];
  return { refusal: pathRefusal(paths, folders), writes: inProject(paths, folders), removes };
}

/** These guards catch the commands that a model reaches for by mistake. A determined one can get round them. */
export function shellIntent(script: string, folders: Folders): Intent {
  const commands = readShell(script);
  const config = `${folders.laneHome}/${HOME_ENTRIES.config}`;
  const written: string[] = [];
  const touched: string[] = [];
  const removed: string[] = [];
  let { cwd } = folders;
  for (const { program, args, writes } of commands) {
    const locate = (path: string): string => resolve(cwd, expand(path, folders));
    if (program === "cd") cwd = locate(args[0] ?? "~");
    written.push(...writes.map(locate));
    removed.push(...listRemoved(program, args).map(locate));
    const named = PLAIN_PROGRAMS.has(program) ? [] : args.filter((arg) => /^[^-]/.test(arg)).map(locate);
    touched.push(...named.filter((path) => path === config || ["rm", "mv", "tee"].includes(program)));
  }
  return {
    refusal: commands.map(commandRefusal).find(Boolean) ?? pathRefusal([...written, ...touched], folders),
    writes: inProject(written, folders),
    removes: outsideRuns([...written, ...removed], folders),
    opens: commands.some(opensRun),
    isOpaque: commands.some(({ program }) => program && !PLAIN_PROGRAMS.has(program)),
    usesGit: commands.some(({ program }) => program === "git"),
    setsUp: commands.some(
      ({ program, args }) => program === "lane" && args[0] === "doctor" && args.includes("--apply"),
    ),
  };
}

/** The run and the entry of its folder in which a path of the project lies. */
export function placeInRun(path: string): [run?: string, entry?: string] {
  const [run, entry] = path.startsWith(`${RUNS_FOLDER}/`) ? path.slice(RUNS_FOLDER.length + 1).split("/") : [];
  return [run, entry];
}

/** The arguments that name what a program deletes or writes over. */
function listRemoved(program: string, args: string[]): string[] {
  const named = args.filter((arg) => /^[^-]/.test(arg));
  if (["rm", "unlink", "shred", "truncate", "tee"].includes(program)) return named;
  if (program === "find") return args.some((arg) => arg === "-delete" || arg === "rm") ? listFound(args) : [];
  const target = named.pop();
  if (!target || !["cp", "mv", "ln", "install", "rsync"].includes(program)) return [];
  // The target is a file, or a folder that takes each source under its own name. The pattern matches only a file.
  const asFile = target.replace(/[\w-]$/, "[$&]");
  const inFolder = named.map((source) => `${target}/${basename(source)}`);
  return args.includes("--delete") ? [target] : [...(asFile === target ? [] : [asFile]), ...inFolder];
}

/** Patterns that cover all that `find` could match. Only a `-name` that comes first, with no alternative, narrows them. */
function listFound(args: string[]): string[] {
  const start = args.findIndex((arg) => /^[-(!]/.test(arg));
  const roots = start > 0 ? args.slice(0, start) : ["."];
  const tests = args.slice(start);
  const [first, name] = tests[0] === "-type" ? tests.slice(2) : tests;
  if (first !== "-name" || !name || tests.some((arg) => /^(?:-or?|,)$/.test(arg))) return roots;
  return roots.flatMap((root) => [`${root}/*${name}`, `${root}/*${name}/*`]);
}

function inProject(paths: string[], { root }: Folders): string[] {
  return paths.map((path) => relative(root, path)).filter((path) => !/^\.\.(?:\/|$)/.test(path));
}

function outsideRuns(paths: string[], folders: Folders): string[] {
  return inProject(paths, folders).flatMap((path) => (placeInRun(path)[0] ? [] : path || "."));
}

function pathRefusal(paths: string[], folders: Folders): string | undefined {
  if (paths.includes(`${folders.laneHome}/${HOME_ENTRIES.config}`)) {
    return "What may be spent is the user's to edit. Tell them what you would change.";
  }
  const own = inProject(paths, folders);
  if (own.some((path) => path === "" || /^\.git(?:\/(?!info\/)|$)/.test(path))) {
    return "The project manager leaves the repository itself alone. Name the very file that you mean.";
  }
  const entries = own.map((path) => placeInRun(path)[1]);
  return entries.includes(RUN_ENTRIES.artifacts) || entries.includes(RUN_ENTRIES.controller)
    ? "Only the conveyor writes receipts and run state."
    : undefined;
}

/** Any other variable names a place that we cannot know, which is taken to lie outside the project. */
function expand(path: string, { laneHome }: Folders): string {
  const fromHome = path.replace(/^\$HOME(?=\/)/, "~");
  const start = ["$LANE_HOME", DEFAULT_LANE_HOME].find((name) => `${fromHome}/`.startsWith(`${name}/`));
  return (start ? laneHome + fromHome.slice(start.length) : path)
    .replace(/^\$PWD(?=\/|$)/, ".")
    .replace(/^[~$]/, "/$&");
}

function opensRun({ program, args }: ShellCommand): boolean {
  return (
    ["lane", "run-controller"].includes(program) && ["run", "start"].includes(args[0] ?? "") && !args.includes("--help")
  );
}

function commandRefusal({ program, args, words }: ShellCommand): string | undefined {
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  const isGit = (subcommand: string): boolean => program === "git" && gitSubcommand(args) === subcommand;

  if (isGit("push") && has(/^(?:--force|--mirror|-[uqv]*f[uqv]*$|\+)/)) {
    return "The project manager never force-pushes. If history must be rewritten, that is the user's to do.";
  }
  const skipsHooks =
    (program === "git" && has(/^(?:--no-verify$|core\.hookspath=)/i)) ||
    (isGit("commit") && has(/^-[aqsv]*n[aqsvm]*$/)) ||
    words.some((word) => /^(?:HUSKY=0|LEFTHOOK=0|SKIP=)/.test(word) && !args.includes(word));
  if (skipsHooks)
    return "The project manager never skips git hooks. Find out why the hook fails, and write a card to mend it.";

  const startsAgent = AGENT_CLIS.has(program) && !has(/^(?:--version|--help|plugin|auth)$/);
  const onlyReads = has(/^--(?:read-only|dry-run|help)$/) || /--role[ =](?:plan|review)(?: |$)/.test(args.join(" "));
  const dispatchesWriter = program === "lane" && args[0] === "dispatch" && (has(/^--write$/) || !onlyReads);
  if (startsAgent || dispatchesWriter) return `The project manager starts no writer itself. ${WRITE_A_CARD}`;

  const isForced = has(/^(?:-\w*f|--force$)/);
  // These also take ignored files, what is staged, stashes, or commits on no other branch, of which we keep no copy.
  const losesWork =
    (isGit("clean") && !has(/^(?:--dry-run|-[dfxX]*n[dfxX]*)$/)) ||
    (isGit("stash") && !has(/^(?:list|show)$/)) ||
    (isGit("branch") && (has(/^-\w*D/) || (has(/^(?:-\w*d|--delete)/) && isForced))) ||
    (isGit("worktree") && has(/^remove$/) && isForced) ||
    (isGit("reset") && has(/^--hard$/));
  return losesWork
    ? "That would take away the user's uncommitted or unmerged work. Name the files that are in the way, and ask."
    : undefined;
}

function gitSubcommand(args: string[]): string | undefined {
  return args.find((arg, index) => !arg.startsWith("-") && !["-C", "-c"].includes(args[index - 1] ?? ""));
}
