import { basename } from "node:path";
import { findProgram, laneHome, limitLines, redact, runProgram, userCommand } from "@lane-stack/host";
import { terminalText } from "@lane-stack/host/cli";
import { shellLine } from "@lane-stack/host/shell";
import type { UserConfig } from "@lane-stack/lane-dispatch";

export interface Notification {
  event: "needs-you" | "ended";
  /** The repository's folder. */
  root: string;
  /** The run's slug, or `night`. */
  run: string;
  headline: string;
  lines: readonly string[];
}

export interface Recipient {
  env: NodeJS.ProcessEnv;
  config: Pick<UserConfig, "notify" | "notify_desktop">;
}

/** A run's end waits for its notification, so one that hangs must not hold it for long. */
const TIMEOUT_MS = 10_000;
const MAX_LINES = 10;
const MAX_LINE_CHARS = 500;
/** The texts are arguments, and never part of the script. */
const APPLESCRIPT = "on run argv\ndisplay notification (item 2 of argv) with title (item 1 of argv)\nend run";

export function isListening(recipient: Recipient): boolean {
  return recipient.config.notify !== undefined || findDesktopProgram(recipient) !== undefined;
}

/** Tells the desktop and the user's own command. Resolves with what to say if that command failed. */
export async function sendNotification(recipient: Recipient, notification: Notification): Promise<string | undefined> {
  const { root, headline, lines } = notification;
  const shown = limitLines(lines, MAX_LINES).map(toPlainLine);
  const more = lines.length > MAX_LINES ? ["See: lane status"] : [];
  const title = toPlainLine(`Lane Stack, ${basename(root)}: ${headline}`);
  const message = [...shown, ...more].join("\n");
  const [, failure] = await Promise.all([
    showOnDesktop(recipient, title, message),
    runNotifyCommand(recipient, notification, title, message),
  ]);
  return failure;
}

/** A line may quote an agent, and may leave this machine. */
function toPlainLine(text: string): string {
  return redact(terminalText(text)).replace(/\s+/g, " ").slice(0, MAX_LINE_CHARS);
}

function findDesktopProgram({ env, config }: Recipient): string | undefined {
  if (config.notify_desktop === "off") return undefined;
  return findProgram(process.platform === "darwin" ? "osascript" : "notify-send", env);
}

/** It fails where nobody is logged in to a desktop, which is no news. */
async function showOnDesktop(recipient: Recipient, title: string, message: string): Promise<void> {
  const program = findDesktopProgram(recipient);
  if (!program) return;
  // notify-send reads backslash escapes in a body, and the desktop reads markup.
  const body = message
    .replaceAll("\\", "\\\\")
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;");
  const args =
    process.platform === "darwin" ? ["-e", APPLESCRIPT, title, message] : ["--app-name=Lane Stack", "--", title, body];
  await runProgram(program, args, { env: recipient.env, timeoutMs: TIMEOUT_MS });
}

async function runNotifyCommand(
  { env, config: { notify } }: Recipient,
  { event, root, run }: Notification,
  title: string,
  message: string,
): Promise<string | undefined> {
  if (notify === undefined) return undefined;
  const told = { LANE_EVENT: event, LANE_PROJECT: root, LANE_RUN: run, LANE_TITLE: title, LANE_MESSAGE: message };
  // It runs outside the sandbox, so never in a repository, which could then supply its program.
  const line = typeof notify === "string" ? notify : shellLine(notify);
  const [program = "", ...args] = userCommand(line, { root: laneHome(env), env: {} }).argv;
  const options = { env: { ...env, ...told }, input: `${title}\n${message}\n`, timeoutMs: TIMEOUT_MS };
  const { ok, failure } = await runProgram(program, args, options);
  return ok ? undefined : toPlainLine(`The notify command in your lanes.yaml failed: ${failure}`);
}
