import { CONTROLLER_ENTRIES } from "@lane-stack/host/layout";
import { clip, describeDuration, hasShape } from "@lane-stack/jev";
import type { EngineInterface } from "claude-code";
import { isOpen } from "../../project/brief.js";
import { controllerFolder, isControllerAlive, readRuns, readSummary } from "./runs.js";

/** Often enough to feel live. Each refresh is a few small file reads. */
const STATUS_EVERY_MS = 2000;
/** The cards at work share this much room for what they are doing, so that the line fits a wide terminal. */
const ACTIVITY_CHARS = 72;
const MAX_CARDS = 4;
/** Looking for a crash takes a process, so it is done seldom. */
const ALIVE_EVERY_MS = 30_000;
const CARD_SHAPE = { id: "string", status: "string", since: "string?", activity: "string?" } as const;

export interface StatusLine {
  shown?: string;
  /** The last look at whether the live run's controller is there. */
  controller?: { pid?: number; isAlive: boolean; at: number };
}

/** Shows the live run, or else the newest that is unfinished. */
export function keepStatusLine($: EngineInterface, status: StatusLine): void {
  const refresh = async (): Promise<void> => {
    const line = await readStatusLine($, status);
    if (line !== status.shown) $.ui.status(line);
    status.shown = line;
  };
  void refresh();
  $.clock.every(STATUS_EVERY_MS, () => void refresh());
}

async function readStatusLine($: EngineInterface, state: StatusLine): Promise<string | undefined> {
  const open = (await readRuns($)).filter(isOpen);
  const live = open.find(({ status }) => status === "running" || status === "paused");
  if (!live) return open[0]?.line;
  const { pid } = live;
  if (!state.controller || state.controller.pid !== pid || Date.now() - state.controller.at > ALIVE_EVERY_MS) {
    state.controller = { pid, isAlive: await isControllerAlive($, pid), at: Date.now() };
  }
  if (!state.controller.isAlive) return `${live.line} (interrupted)`;
  const path = `${controllerFolder(await $.session.root(), live.slug)}/${CONTROLLER_ENTRIES.activity}`;
  const stored = await readSummary($, path);
  const working = hasShape(stored, { working: [CARD_SHAPE] }) ? stored.working : [];
  const cards = working.slice(0, MAX_CARDS).map(({ id, status, since, activity }, _, { length }) => {
    const step = [id, status, since && describeDuration(Date.now() - Date.parse(since))].filter(Boolean).join(" ");
    return activity ? `${step}: ${clip(activity, ACTIVITY_CHARS / length)}` : step;
  });
  const more = working.length > cards.length ? [`${working.length - cards.length} more`] : [];
  return [live.line, ...cards, ...more].join(" · ");
}
