// A pipeline has the status of its last command, and plain `sh` has no `pipefail`. So where a pipeline ends in
// programs that only pass output on, each stage is made to report its status on a spare file descriptor.
import { readShell, type ShellCommand } from "./commands.js";
import { CLOSERS, OPENERS, tokenize } from "./tokens.js";

/** One command of a pipeline, as offsets in the script. */
interface Stage {
  start: number;
  end: number;
  isCompound?: boolean;
}

/** What is being read at one level of nesting. */
interface Level {
  /** The pipeline so far. */
  stages: Stage[];
  isAfterPipe?: boolean;
  isNegated?: boolean;
  /** Between `if`, `elif`, `while` or `until` and the body. */
  isCondition?: boolean;
  /** The whole level lies in a condition, or after `!`. */
  isTested?: boolean;
  /** After `set +e`. */
  isLenient?: boolean;
}

type Insertion = [offset: number, text: string];

/** `wc` is not among them: `grep TODO src | wc -l` rightly counts 0 where `grep` fails. */
const FILTERS = /^(?:tee|cat|tail|head|sed|cut|tr|sort|uniq|tac|nl|fold|column|ts|less|more|pv)$/;
/** With such an argument the program gives a verdict of its own. */
const VERDICT_ARGUMENTS = new Map([
  ["sort", /^(?:-[a-zA-Z]*[cC]|--check)/],
  ["sed", /(?:^|[\s;{/$!\d])[qQ] *\d/],
]);
/** These may stop reading, which ends the stages before them with SIGPIPE. */
const STOPS_READING = new Set(["head", "sed"]);
const SIGPIPE_STATUS = 141;

/** Reads one status a line, and returns the first that is neither 0 nor its argument. */
const PRELUDE =
  'lane_pipe() { lane_first=0; while read -r lane_each; do case $lane_first:$lane_each in 0:"$1") ;; ' +
  '0:*) lane_first=$lane_each ;; esac; done; return "$lane_first"; }; ';

/** Whether the command, at the end of a pipe, only shows or stores what it is fed, and judges nothing. */
export function passesOutputOn({ program, args, words }: ShellCommand): boolean {
  const verdict = VERDICT_ARGUMENTS.get(program);
  return FILTERS.test(program) && !words.includes("xargs") && !args.some((arg) => verdict?.test(arg));
}

/** The script in which a pipeline such as `a | tee log` fails if `a` does. Any other text stays as it is. */
export function raisePipeFailures(script: string): string {
  // A script that reads PIPESTATUS sees to this itself, and needs its pipelines as it wrote them.
  if (!script.includes("|") || script.includes("PIPESTATUS")) return script;
  const isSpare = (descriptor: number): boolean => !new RegExp(`${descriptor}[<>]|&${descriptor}`).test(script);
  const [output = 9, status = 8] = [9, 8, 7, 6, 5, 4, 3].filter(isSpare);
  const insertions = listPipelines(script)
    .flatMap((stages) => wrapPipeline(script, stages, output, status))
    .sort(([a], [b]) => a - b);
  if (insertions.length === 0) return script;
  const parts = insertions.map(([offset, text], index) => script.slice(insertions[index - 1]?.[0] ?? 0, offset) + text);
  return PRELUDE + parts.join("") + script.slice(insertions.at(-1)?.[0]);
}

function wrapPipeline(script: string, stages: readonly Stage[], output: number, status: number): Insertion[] {
  const commands = stages.map(({ start, end, isCompound }, index) =>
    isCompound || index === 0 ? undefined : readShell(script.slice(start, end)).find(({ isCaptured }) => !isCaptured),
  );
  const judge = commands.findLastIndex((command) => !command || !passesOutputOn(command));
  const [first, last] = [stages[0], stages.at(-1)];
  if (!first || !last || judge === stages.length - 1) return [];
  const mayBeCutShort = commands.slice(judge + 1).some((command) => STOPS_READING.has(command?.program ?? ""));
  // What feeds the last stage that judges is that stage's business, so they report as one.
  const reporting = [{ start: first.start, end: stages[judge]?.end ?? first.end }, ...stages.slice(judge + 1)];
  return [
    [first.start, "{ { "],
    // A trap leaves `set -e` in force in the stage. The descriptors are closed there, so that no daemon holds them.
    ...reporting.flatMap(({ start, end }): Insertion[] => [
      [start, `( trap 'echo $? >&${status}' EXIT; ( `],
      [end, ` ) ${status}>&- ${output}>&- )`],
    ]),
    [last.end, ` >&${output}; } ${status}>&1 | lane_pipe ${mayBeCutShort ? SIGPIPE_STATUS : 0}; } ${output}>&1`],
  ];
}

/** The pipelines whose failure is the script's: not in a condition or the background, nor after `!` or `set +e`. */
function listPipelines(script: string): Stage[][] {
  const pipelines: Stage[][] = [];
  const outer: Level[] = [];
  let level: Level = { stages: [] };
  const isTested = (): boolean => Boolean(level.isTested || level.isCondition || level.isNegated);
  const extendStage = (span: Stage): void => {
    const stage = level.isAfterPipe ? undefined : level.stages.at(-1);
    if (stage) Object.assign(stage, span, { start: stage.start });
    else level.stages.push(span);
    level.isAfterPipe = false;
  };
  const endPipeline = (operator?: string): void => {
    const { stages, isLenient, isAfterPipe } = level;
    if (stages.length > 1 && !isTested() && !isLenient && !isAfterPipe && operator !== "&") pipelines.push(stages);
    const [only] = stages.length === 1 ? stages : [];
    const setting =
      only && /^set\s(?:.*\s)?([+-])(?:[a-z]*e|[a-z]*o\s+errexit)/.exec(script.slice(only.start, only.end));
    if (setting) level.isLenient = setting[1] === "+";
    Object.assign(level, { stages: [], isAfterPipe: false, isNegated: false });
  };
  for (const { kind, text, start, end } of tokenize(script)) {
    if ((kind !== "operator" && kind !== "keyword") || text === "function") extendStage({ start, end });
    else if (OPENERS.has(text)) {
      extendStage({ start, end, isCompound: true });
      outer.push(level);
      const isCondition = /^(?:if|while|until)$/.test(text);
      level = { stages: [], isTested: isTested(), isLenient: level.isLenient, isCondition };
    } else if (CLOSERS.has(text)) {
      endPipeline();
      const { isLenient } = level;
      level = outer.pop() ?? level;
      if (text !== ")") level.isLenient = isLenient;
      extendStage({ start, end, isCompound: true });
    } else if (text === "|") level.isAfterPipe = true;
    else if (text === "|&") extendStage({ start, end, isCompound: true });
    else if (text === "!") level.isNegated = true;
    else if (text !== "\n" || !level.isAfterPipe) {
      endPipeline(text);
      if (kind === "keyword") level.isCondition = text === "elif";
    }
  }
  endPipeline();
  return pipelines;
}
