import { setTimeout as sleep } from "node:timers/promises";
import { openGate } from "@lane-stack/gate/github";
import { InputError } from "@lane-stack/host";
import { logLine } from "@lane-stack/host/cli";
import { loadUserConfig, type UserConfig } from "@lane-stack/lane-dispatch";
import { withNotifications } from "../core/notify/with-notifications.js";
import type { RunEvent } from "../core/state/events.js";
import { issuesRun } from "../core/state/find-run.js";
import { readPause } from "../core/state/pause.js";
import { IssueRecorder } from "../core/store/issue-recorder.js";
import { cleanDaily } from "../core/store/clean.js";
import { launch } from "./launch.js";
import { recordIssues } from "./record-issues.js";
import type { GitHubRunOptions, GitHubSession } from "./session.js";

export interface GitHubRun {
  actions: string[];
  problems: string[];
}

/** While a watch runs for days, only this many lines are kept for its result. */
const MAX_LINES_KEPT = 1000;

/** The reconcile step, and the Lanes that it calls for. It ends when nothing more can be done without waiting for others. */
export async function runOnGitHub(options: GitHubRunOptions): Promise<GitHubRun> {
  const gate = await openGate({ ...options, signInAs: "gate", willPush: options.launch === "here" });
  const {
    env,
    repository: { root },
  } = gate;
  const launchConfig = options.launch === "here" ? await loadLaunchConfig(env) : undefined;
  // Without a launch the config only says where notifications go, so a fault in it stops nothing.
  const config = launchConfig ?? (await loadUserConfig(env).catch(() => ({})));
  const onEvent = (event: RunEvent): void => (event.type === "notice" ? options.onAction?.(event.text) : undefined);
  return withNotifications(
    { place: issuesRun(root), env, config, signal: options.signal, onEvent },
    async (listener) => {
      const recorder = await IssueRecorder.open(root, listener);
      try {
        return await runSession({ gate, recorder, options, config: launchConfig });
      } finally {
        recorder.close();
      }
    },
  );
}

async function runSession(
  setting: Pick<GitHubSession, "gate" | "recorder" | "options" | "config">,
): Promise<GitHubRun> {
  const { options } = setting;
  const run: GitHubRun = { actions: [], problems: [] };
  const keeping = (lines: string[]) => (text: string) => {
    const line = logLine(text);
    if (lines.push(line) > MAX_LINES_KEPT) lines.shift();
    options.onAction?.(line);
  };
  const session: GitHubSession = {
    ...setting,
    signal: options.signal ?? new AbortController().signal,
    running: new Set(),
    isFirstStep: true,
    isStale: false,
    note: keeping(run.actions),
    complain: keeping(run.problems),
  };
  if (session.config?.sandbox === "off")
    options.onAction?.("The sandbox is off, so a Lane and its checks can read the Apps' keys.");
  do {
    session.isStale = false;
    await step(session).catch((error: unknown) => {
      // Later on, neither an outage nor a mistake in a file may end the night's work.
      if (session.isFirstStep && error instanceof InputError) throw error;
      session.complain((error as Error).message);
    });
    session.isFirstStep = false;
    if (session.isStale) continue;
    if (session.running.size === 0 && options.watchMs === undefined) break;
    await nextChange(session);
  } while (!session.signal.aborted);
  await Promise.all(session.running);
  return run;
}

/** Whatever would stop every Lane is said before anything is claimed or spent. */
async function loadLaunchConfig(env: NodeJS.ProcessEnv): Promise<UserConfig> {
  const config = await loadUserConfig(env);
  if (!config.roles.implement)
    throw new InputError("Your lanes.yaml has no implement role. Run `lane doctor --apply`.");
  return config;
}

async function step(session: GitHubSession): Promise<void> {
  const { gate, options, note, complain } = session;
  const isPausedHere = readPause(gate.repository.root) !== undefined;
  const reconciled = await gate.reconcile({ merge: !isPausedHere, onAction: note });
  reconciled.problems.forEach(complain);
  const state = await gate.readState(reconciled);
  // No decision rests on this copy, so the work goes on without it.
  await recordIssues(session, reconciled, state).catch((error: unknown) => complain((error as Error).message));
  await cleanDaily(gate.repository, gate.env);
  if (!options.launch) return;
  const [pausedBy] = reconciled.overview.repoStatus.pausedBy;
  if (!isPausedHere && !pausedBy) await launch(session, reconciled, state);
  else if (session.isFirstStep)
    note(`Paused ${pausedBy ? `by #${pausedBy}` : "on this machine"}. Go on with: lane pause --off`);
}

/** Until a Lane ends or, in a watch, it is time to look again. */
async function nextChange({ running, options: { watchMs }, signal }: GitHubSession): Promise<void> {
  const woken = new AbortController();
  const timers =
    watchMs === undefined ? [] : [sleep(watchMs, undefined, { signal: AbortSignal.any([signal, woken.signal]) })];
  await Promise.race([...running, ...timers]).catch(() => {});
  woken.abort();
}
