import { POLICY_PATH, RUN_ENTRIES, RUNS_FOLDER } from "@lane-stack/host/layout";
import type { EngineInterface, On } from "claude-code";
import { PM_AGENT } from "../../names.js";
import { laneHome } from "../shared/lane-home.js";
import { isTyped } from "../shared/typed-prompt.js";
import { type Checkout, findSource, isSource, openCheckout } from "./checkout/checkout.js";
import { noticeChanges } from "./checkout/notice.js";
import { copyPrivately, noticeDeleted } from "./checkout/private-copies.js";
import { keepSnapshot, takeSnapshot } from "./checkout/snapshot.js";
import { findUnsaved } from "./checkout/unsaved.js";
import { readReply, type Reply } from "./go-ahead.js";
import { fileIntent, type Intent, placeInRun, shellIntent, WRITE_A_CARD } from "./guards.js";
import { readRuns } from "./runs.js";
import { keepStatusLine, type StatusLine } from "./status-line.js";

type Call = Readonly<Record<string, unknown>>;

const WRITING_TOOLS = ["Bash", "Edit", "Write", "NotebookEdit"] as const;
const ASKS_FOR_HELP = /^lane(?: [a-z][a-z-]*){1,2} --help$/;
const NOT_AGREED =
  "The user has not agreed to this plan yet. Show it, or answer their question, and end your turn. If you think that they have agreed, confirm it with AskUserQuestion.";

/** The PM's guards and status line. In any other conversation these hooks pass everything on. */
export function hookProjectManager(on: On): void {
  let isPm = false;
  /** A run has got its first card, and the user has not said to go ahead since. */
  let hasOpenPlan = false;
  /** What began this turn. */
  let reply: Reply | "wake-up" = "hold";
  let checkout: Checkout | undefined;
  const status: StatusLine = {};

  // A terminal drops a line that was set before this event, so it is set again.
  on("session.start", {}, (_$, e, next) => {
    status.shown = undefined;
    return next(e);
  });

  // The one event that names the session's agent on every version. It comes again after `/clear` and a compaction.
  on("classic.SessionStart", {}, ($, e, next) => {
    if (!isPm && e.agent_type?.split(":").at(-1) === PM_AGENT) {
      isPm = true;
      keepStatusLine($, status);
    }
    return next(e);
  });

  on("prompt.submit", {}, (_$, e, next) => {
    if (!isPm) return next(e);
    reply = isTyped(e) ? readReply(e.text) : reply === "waiver" ? reply : "wake-up";
    if (reply === "go-ahead" || reply === "waiver") hasOpenPlan = false;
    return next(e);
  });

  on("tool.call", { tool: "AskUserQuestion" }, async (_$, e, next) => {
    const answered = await next(e);
    if (answered.deny === undefined && !answered.isError) [hasOpenPlan, reply] = [false, "go-ahead"];
    return answered;
  });

  on("tool.call", { tool: [...WRITING_TOOLS] }, async ($, e, next) => {
    if (!isPm) return next(e);
    const intent = await readIntent($, e.tool, e);
    const { refusal, writes, removes = [], opens, isOpaque } = intent;
    const mayLoseWork = isOpaque || removes.length > 0;
    if (refusal) return { deny: refusal };
    const root = await $.session.root();
    for (const [run, entry] of writes.map(placeInRun)) {
      if (entry !== RUN_ENTRIES.cards || reply === "waiver") continue;
      const cards = await $.fs.list(`${root}/${RUNS_FOLDER}/${run}/${entry}`).catch(() => []);
      if (cards.length === 0) hasOpenPlan = true;
    }
    if (hasOpenPlan && opens) return { deny: NOT_AGREED };

    const suspects = writes.filter((path) => isSource(path, true));
    if (suspects.length === 0 && !mayLoseWork) return next(e);
    checkout ??= await openCheckout($);
    const source = checkout
      ? await findSource(checkout, root, suspects)
      : suspects.find((path) => isSource(path, false));
    if (source) {
      const deny = `The project manager does not edit source (${source}). ${WRITE_A_CARD} For output, use a .log file.`;
      return { deny };
    }
    if (!checkout || !mayLoseWork) return next(e);

    const before = await takeSnapshot(checkout);
    const copied = await copyPrivately($, checkout, before).catch(() => []);
    // Kept whatever the command turns out to do, since it may go on in the background after we have looked.
    const hasWork = [...before.files.values()].some(({ isSaved }) => isSaved);
    const [result] = await Promise.all([next(e), hasWork && keepSnapshot(checkout, before).catch(() => undefined)]);
    if (result.deny !== undefined || result.isReadOnly || e.tool !== "Bash") return result;
    const found = await Promise.all([noticeChanges(checkout, before, intent), noticeDeleted($, checkout, copied)]);
    const notices = found.flatMap((notice) => notice ?? []);
    if (notices.length === 0) return result;
    for (const { forUser } of notices) $.ui.log(forUser);
    return { ...result, context: [...(result.context ?? []), ...notices.map(({ forModel }) => forModel)] };
  });

  on("tool.check", { tool: [...WRITING_TOOLS] }, async ($, e, next) => {
    const verdict = await next(e);
    if (!isPm || verdict.decision === "deny") return verdict;
    const call = e.input as Call;
    // The rule that asks before a command would also ask before its help.
    if (ASKS_FOR_HELP.test(String(call.command))) return { decision: "allow" };
    const reason = await findReasonToAsk($, e.tool, call, reply === "go-ahead" || reply === "waiver");
    return reason ? { decision: "ask", reason } : verdict;
  });
}

async function readIntent($: EngineInterface, tool: string, call: Call): Promise<Intent> {
  const folders = { root: await $.session.root(), cwd: await $.session.cwd(), laneHome: await laneHome($) };
  return tool === "Bash"
    ? shellIntent(String(call.command), folders)
    : fileIntent(String(call.file_path ?? call.notebook_path), tool === "Write", folders);
}

/** Writing a file can approve, spend or lose work, as a command can. `isAsked`: the user has just asked for work. */
async function findReasonToAsk(
  $: EngineInterface,
  tool: string,
  call: Call,
  isAsked: boolean,
): Promise<string | undefined> {
  const { writes, removes = [], isOpaque } = await readIntent($, tool, call);
  const checkout = removes.length > 0 ? await openCheckout($) : undefined;
  const unsaved = checkout && (await findUnsaved(checkout, await $.session.root(), removes));
  if (unsaved) return `This could delete or write over ${unsaved}, of which git has no copy.`;
  if (writes.includes(POLICY_PATH)) return "This changes what the project's work is judged by.";
  const cards = writes.filter((path) => placeInRun(path)[1] === RUN_ENTRIES.cards);
  const grants = (text: unknown): boolean => /rewrites_tests["']?\s*:(?!\s*(?:false|\[\s*\]))/i.test(String(text));
  if (
    (cards.length > 0 || isOpaque) &&
    grants(call.command ?? call.content ?? call.new_string) &&
    !grants(call.old_string)
  ) {
    return "This lets a writer change existing tests without your approval.";
  }
  if (isAsked || cards.length === 0) return undefined;
  const [root, runs] = await Promise.all([$.session.root(), readRuns($)]);
  for (const path of cards) {
    const isLive = runs.some(({ slug, status }) => slug === placeInRun(path)[0] && status === "running");
    if (isLive && !(await $.fs.exists(`${root}/${path}`))) return "A new card in a live run starts a writer at once.";
  }
  return undefined;
}
