import { relative, resolve } from "pathe";
import { type ShellCommand, shellCommands } from "./shell-commands.js";

/** Where the PM is. All paths are absolute. */
export interface Place {
  root: string;
  cwd: string;
  laneHome: string;
}

/** What a tool call would do, as far as the guards care. */
export interface Intent {
  /** Why it must not run. */
  refusal?: string;
  /** Runs whose cards it writes. */
  plans: string[];
  /** Whether it opens a run. */
  opens: boolean;
}

const AGENT_CLIS = new Set(["claude", "codex", "qwen", "kimi", "grok", "gemini", "opencode", "agy"]);
const WRITE_A_CARD = "Write a card for the change, and let a Lane make it.";

export function fileIntent(path: string, place: Place): Intent {
  return { ...writeIntent([resolve(place.cwd, path)], place), opens: false };
}

/** These guards catch the commands that a model reaches for by mistake. A determined one can get round them. */
export function shellIntent(script: string, place: Place): Intent {
  const commands = shellCommands(script);
  let { cwd } = place;
  const paths = commands.flatMap((command) => {
    if (command.program === "cd") cwd = resolve(cwd, expand(command.args[0] ?? "~", place));
    return writtenPaths(command).map((path) => resolve(cwd, expand(path, place)));
  });
  const { refusal, plans } = writeIntent(paths, place);
  return { refusal: commands.map(commandRefusal).find(Boolean) ?? refusal, plans, opens: commands.some(opensRun) };
}

function writeIntent(paths: string[], { root, laneHome }: Place): Omit<Intent, "opens"> {
  const inProject = paths.map((path) => relative(root, path)).filter((path) => !/^\.\.(?:\/|$)/.test(path));
  const plans = inProject.flatMap((path) => /^\.agents\/runs\/([^/]+)\/tasks(?:\/|$)/.exec(path)?.[1] ?? []);
  if (paths.includes(`${laneHome}/lanes.yaml`)) {
    return { plans, refusal: "What may be spent is the user's to edit. Tell them what you would change." };
  }
  if (inProject.some((path) => /^\.agents\/runs\/[^/]+\/(?:artifacts|controller)(?:\/|$)/.test(path))) {
    return { plans, refusal: "Only the conveyor writes receipts and run state." };
  }
  const source = inProject.find((path) => !path.startsWith(".agents/") && !path.endsWith(".md"));
  return {
    plans,
    refusal:
      source === undefined ? undefined : `The project manager does not edit source (${source || "."}). ${WRITE_A_CARD}`,
  };
}

/** Any other variable names a place that we cannot know, which is taken to lie outside the project. */
function expand(path: string, { laneHome }: Place): string {
  return path
    .replace(/^(?:\$LANE_HOME|(?:~|\$HOME)\/\.agents)(?=\/|$)/, () => laneHome)
    .replace(/^\$PWD(?=\/|$)/, ".")
    .replace(/^[~$]/, "/$&");
}

function writtenPaths({ program, args, writes }: ShellCommand): string[] {
  const operands = args.filter((arg) => arg && !arg.startsWith("-"));
  if (["tee", "rm", "mv", "touch"].includes(program)) return [...writes, ...operands];
  if (program === "cp") return [...writes, ...operands.slice(-1)];
  if (program === "git") return ["rm", "mv"].includes(operands[0] ?? "") ? [...writes, ...operands.slice(1)] : writes;
  const editsInPlace = ["sed", "perl"].includes(program) && args.some((arg) => /^(?:-[nprE]*i|--in-place)/.test(arg));
  const scripts = Math.max(1, args.filter((arg) => arg === "-e").length);
  return editsInPlace ? [...writes, ...operands.slice(scripts)] : writes;
}

function opensRun({ program, args }: ShellCommand): boolean {
  return (
    ["lane", "run-controller"].includes(program) && ["run", "start"].includes(args[0] ?? "") && !args.includes("--help")
  );
}

function commandRefusal({ program, args, assignments }: ShellCommand): string | undefined {
  const has = (pattern: RegExp): boolean => args.some((arg) => pattern.test(arg));
  const isGit = (subcommand: string): boolean => program === "git" && gitSubcommand(args) === subcommand;

  if (isGit("push") && has(/^(?:--force|--mirror|-[uqv]*f[uqv]*$|\+)/)) {
    return "The project manager never force-pushes. If history must be rewritten, that is the user's to do.";
  }
  const skipsHooks =
    (program === "git" && has(/^(?:--no-verify$|core\.hookspath=)/i)) ||
    (isGit("commit") && has(/^-[aqsv]*n[aqsvm]*$/)) ||
    assignments.some((word) => /^(?:HUSKY=0|LEFTHOOK=0|SKIP=)/.test(word));
  if (skipsHooks)
    return "The project manager never skips git hooks. Find out why the hook fails, and write a card to mend it.";

  const startsAgent = AGENT_CLIS.has(program) && !has(/^(?:--version|--help|plugin|auth)$/);
  const onlyReads = has(/^--(?:read-only|dry-run|help)$/) || /--role[ =](?:plan|review)(?: |$)/.test(args.join(" "));
  const dispatchesWriter = program === "lane" && args[0] === "dispatch" && (has(/^--write$/) || !onlyReads);
  if (startsAgent || dispatchesWriter) return `The project manager starts no writer itself. ${WRITE_A_CARD}`;

  const discardsWork =
    (isGit("restore") && (!has(/^--staged$/) || has(/^--worktree$/))) ||
    (isGit("clean") && !has(/^(?:--dry-run|-[dfxX]*n[dfxX]*)$/)) ||
    (isGit("stash") && !has(/^(?:list|show)$/)) ||
    (isGit("switch") && has(/^(?:-f|--force|--discard-changes)$/)) ||
    (isGit("reset") && has(/^--hard$/)) ||
    (isGit("checkout") && has(/^(?:--|\.|-f|--force)$/));
  if (discardsWork)
    return "That would take away the user's uncommitted work. Name the files that are in the way, and ask.";
  return program === "patch" || (isGit("apply") && !has(/^--(?:check|stat)$/))
    ? `The project manager does not edit source. ${WRITE_A_CARD}`
    : undefined;
}

function gitSubcommand(args: string[]): string | undefined {
  return args.find((arg, index) => !arg.startsWith("-") && !["-C", "-c"].includes(args[index - 1] ?? ""));
}
