import { commandOf, pathOf } from "../text/kind.js";
import type { Call } from "../trim/messages.js";
import type { Survey } from "../trim/survey.js";
import type { Task } from "../trim/task.js";

const RECENT_CALLS = 10;
const NEVER = 1000;
const RECENTLY_SAID_CHARS = 12_000;
const CHANGING = /\b(?:fix|add|updat|chang|edit|modif|replac|remov|renam|implement|refactor|appl|insert|rewrit)/gi;
const STUDYING = /\b(?:understand|pattern|explor|context|convention|referenc|example|existing|structure|familiar)/gi;
const JUDGING = /\b(?:review|audit|verif|check|compar|why|explain|analy|investigat)/gi;
const TEST_PATH = /(?:\b|_)(?:tests?|specs?)\b|Tests?\b/;
const COMMITTING = /\bgit (?:commit|push|pull|merge|rebase|checkout)\b/;
const CREATING = /\b(?:creat|writ|new|rewrit|generat|split|extract|mov)/gi;

/** What holds for every block of a result: what it is, and what the conversation is doing. */
export function resultFeatures({ result, kind, rows }: Survey, task: Task): Record<string, number> {
  const path = pathOf(result) ?? "";
  const file = path.slice(path.lastIndexOf("/") + 1);
  const stem = file.replace(/\.\w+$/, "");
  const command = commandOf(result).slice(0, 2000);
  const mentions = (text: string): number => (stem === "" ? 0 : count(text, stem) + count(text, file));
  const recent = task.calls.slice(task.parallelCalls, task.parallelCalls + RECENT_CALLS);
  const lastEdit = task.calls.findIndex(isEdit);
  return {
    isCode: Number(kind === "code"),
    isProse: Number(kind === "prose"),
    isData: Number(kind === "data" || kind === "generated"),
    isDiff: Number(kind === "diff"),
    isSearch: Number(kind === "search"),
    isLog: Number(kind === "log"),
    isTestFile: Number(TEST_PATH.test(path.slice(-80))),
    isCommit: Number(COMMITTING.test(command)),
    totalRows: coarse(rows.length),
    fileInRequest: mentions(task.request),
    fileInIntent: mentions(task.intent),
    fileInSaid: mentions(task.said.join("").slice(0, RECENTLY_SAID_CHARS)),
    parallelCalls: task.parallelCalls,
    silentCalls: coarse(task.silentCalls),
    callsThisTurn: coarse(task.callsThisTurn),
    recentReads: recent.filter(({ tool }) => tool === "Read").length,
    recentEdits: recent.filter(isEdit).length,
    callsSinceEdit: coarse(lastEdit < 0 ? NEVER : lastEdit),
    intentChanges: task.intent.match(CHANGING)?.length ?? 0,
    intentStudies: task.intent.match(STUDYING)?.length ?? 0,
    intentJudges: task.intent.match(JUDGING)?.length ?? 0,
    intentCreates: task.intent.match(CREATING)?.length ?? 0,
    justPlanned: Number(recent.slice(0, 2).some(({ tool }) => /^Task[CU]|^Todo/.test(tool))),
  };
}

function isEdit({ tool }: Call): boolean {
  return tool === "Edit" || tool === "MultiEdit" || tool === "Write";
}

function count(text: string, part: string): number {
  return text.split(part).length - 1;
}

function coarse(size: number): number {
  return Math.round(Math.log2(1 + size) * 1.5);
}
