import { setTimeout as sleep } from "node:timers/promises";
import {
  asLanes,
  dispatchWorkflow,
  fetchCommits,
  GitHubError,
  logLine,
  type Order,
  openAsGate,
  type Place,
  type Reconciled,
  type Remote,
  readRules,
  readSharedState,
  reconcile,
  WORK_WORKFLOW,
} from "@lane-stack/gate/github";
import { loadUserConfig, type UserConfig } from "@lane-stack/lane-dispatch";
import { InputError, RefusalError } from "@lane-stack/lane-dispatch/system";
import { readPause } from "../run/pause.js";
import type { Brief } from "./brief.js";
import { isResting, lapsedOrders } from "./claims.js";
import { deliver } from "./deliver.js";
import { execute } from "./execute.js";
import { giveOrder } from "./give-order.js";
import { NOTHING_USED, type Outcome } from "./outcome.js";
import { planLanes } from "./plan.js";

export interface GitHubRunOptions extends Place {
  /** Where Lanes are started. Left out, none is. */
  launch?: "here" | "actions";
  /** Start Lanes only for these issues. */
  issues?: readonly number[];
  /** Go on until the signal aborts, looking again after this long. */
  watchMs?: number;
  signal?: AbortSignal;
  onAction?(this: void, line: string): void;
}

export interface GitHubRun {
  actions: string[];
  problems: string[];
}

interface Session extends GitHubRun {
  gate: Remote;
  options: GitHubRunOptions;
  signal: AbortSignal;
  config: UserConfig | undefined;
  running: Set<Promise<void>>;
  isFirstStep: boolean;
  note(this: void, line: string): void;
  complain(this: void, line: string): void;
}

/** While a watch runs for days, only this many lines are kept for its result. */
const MAX_LINES_KEPT = 1000;

/** The reconcile step, and the Lanes that it calls for. It ends when nothing more can be done without waiting for others. */
export async function runOnGitHub(options: GitHubRunOptions): Promise<GitHubRun> {
  const gate = await openAsGate(options);
  const keeping = (lines: string[]) => (text: string) => {
    const line = logLine(text);
    if (lines.push(line) > MAX_LINES_KEPT) lines.shift();
    options.onAction?.(line);
  };
  const [actions, problems]: [string[], string[]] = [[], []];
  const config = options.launch === "here" ? await readyHere(gate) : undefined;
  const signal = options.signal ?? new AbortController().signal;
  const session: Session = {
    gate,
    options,
    signal,
    config,
    actions,
    problems,
    running: new Set(),
    isFirstStep: true,
    note: keeping(actions),
    complain: keeping(problems),
  };
  const { running } = session;
  if (config?.sandbox === "off")
    options.onAction?.("The sandbox is off, so a Lane and its checks can read the Apps' keys.");
  do {
    const started = [...running];
    await step(session).catch((error: unknown) => {
      if (!(error instanceof RefusalError)) throw error;
      session.complain(error.message);
    });
    session.isFirstStep = false;
    // A Lane that ended during the step has left something that the step did not see.
    if (started.some((lane) => !running.has(lane))) continue;
    if (running.size === 0 && options.watchMs === undefined) break;
    const woken = new AbortController();
    const timer =
      options.watchMs === undefined
        ? []
        : [sleep(options.watchMs, undefined, { signal: AbortSignal.any([signal, woken.signal]) }).catch(() => {})];
    await Promise.race([...running, ...timer]);
    woken.abort();
  } while (!signal.aborted);
  await Promise.all(running);
  return { actions, problems };
}

/** Whatever would stop every Lane is said before anything is claimed or spent. */
async function readyHere(gate: Remote): Promise<UserConfig> {
  asLanes(gate);
  const config = await loadUserConfig(gate.env);
  if (!config.roles.implement)
    throw new InputError("Your lanes.yaml has no implement role. Run `lane doctor --apply`.");
  return config;
}

async function step(session: Session): Promise<void> {
  const { gate, options, note, complain } = session;
  const isPausedHere = readPause(gate.repository.root) !== undefined;
  const reconciled = await reconcile(gate, { merge: !isPausedHere, onAction: note });
  reconciled.problems.forEach(complain);
  if (options.launch && !isPausedHere && reconciled.overview.standing.pausedBy.length === 0)
    await launch(session, reconciled);
}

async function launch(session: Session, { overview, next }: Reconciled): Promise<void> {
  const { gate, options, config, running, note } = session;
  const { base, stateCommit } = overview.standing;
  await fetchCommits(gate, { base });
  const rules = await readRules(gate.repository.root, base);
  if (config && !config.roles.review && rules.policy.review !== false) {
    throw new InputError(
      "On GitHub a lane needs reviewers, and your lanes.yaml has no review role. Add one, or set review: off in .agents/lanes.yaml.",
    );
  }
  const state = await readSharedState(gate, stateCommit);
  const lapsed = lapsedOrders(state);
  for (const order of lapsed)
    await finish(session, order, undefined, { result: "mishap", reason: "its claim lapsed", ...NOTHING_USED }, note);
  if (lapsed.length > 0) return step(session);

  let isWaiting = false;
  let free = Math.min(
    rules.settings.max_lanes - state.lanes.filter(({ claim }) => claim).length,
    (config?.parallel ?? Infinity) - running.size,
  );
  for (const wanted of planLanes({ overview, next, rules, state, repository: gate.name, only: options.issues })) {
    if (free <= 0 || session.signal.aborted) return;
    const kind = wanted.pull && next.get(wanted.pull) === "review" ? "review" : "write";
    if (!(options.issues && session.isFirstStep) && isResting(state, !config, kind)) {
      isWaiting = true;
      continue;
    }
    const given = await giveOrder(gate, state, wanted, !config).catch((error: unknown) =>
      error instanceof GitHubError ? error.message : Promise.reject(error),
    );
    if (typeof given === "string") {
      note(`${nameOf(wanted)} was not started: ${given}`);
      continue;
    }
    free--;
    await (config
      ? startHere(session, given.order, given.brief, config)
      : startInActions(session, given.order, given.brief));
  }
  if (options.watchMs === undefined && running.size === 0 && isWaiting) {
    note("Work waits after a lack of capacity or a mishap. Name its issue with --issue to try now.");
  }
}

function startHere(session: Session, order: Order, brief: Brief, config: UserConfig): void {
  const { gate, signal, running, note, complain } = session;
  const mayGoOn = (): boolean => readPause(gate.repository.root) === undefined;
  const lane = execute({
    remote: gate,
    order,
    brief,
    config,
    signal,
    mayGoOn,
    say: (line) => note(`${nameOf(order)}: ${line}`),
  })
    .then((outcome) => finish(session, order, brief, outcome))
    .catch((error: unknown) => complain(`${nameOf(order)}: ${(error as Error).message}`))
    .finally(() => running.delete(lane));
  running.add(lane);
}

async function startInActions(session: Session, order: Order, brief: Brief): Promise<void> {
  try {
    await dispatchWorkflow(session.gate, WORK_WORKFLOW, brief.branch, { order: order.id });
    session.note(`${nameOf(order)} was sent to Actions, to ${order.kind}`);
  } catch (error) {
    // A job that starts all the same finds no claim, and does nothing.
    await finish(session, order, brief, { result: "mishap", reason: (error as Error).message, ...NOTHING_USED });
  }
}

async function finish(
  session: Session,
  order: Order,
  brief: Brief | undefined,
  outcome: Outcome,
  tell?: (line: string) => void,
): Promise<void> {
  const { line, isMishap } = await deliver(session.gate, order, brief, outcome);
  (tell ?? (isMishap ? session.complain : session.note))(`${nameOf(order)} ${line}`);
}

function nameOf({ issues }: { issues: readonly number[] }): string {
  return `The lane for ${issues.map((number) => `#${number}`).join(", ")}`;
}
