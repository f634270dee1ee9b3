import { limitLines } from "@lane-stack/host";
import { table, terminalText } from "@lane-stack/host/cli";
import { describeEvent, type RunEvent } from "../core/state/events.js";
import { describeElapsed, isAtWork, toActivityLine, type WorkingCard } from "../core/view/activity.js";

const REDRAW_MS = 1000;
/** A busy Lane prints far more lines than anyone reads. */
const SOONEST_REDRAW_MS = 100;
/** With wrapping off a long row stays one line, so the rows can be counted. */
const WRAP = { off: "\x1b[?7l", on: "\x1b[?7h" };

export function canRedraw(env: NodeJS.ProcessEnv): boolean {
  return process.stderr.isTTY && env.TERM !== "dumb";
}

/** The cards at work, below all other output on the terminal, redrawn in place. With none at work it never wakes. */
export class LiveRows {
  #height = 0;
  #timer: NodeJS.Timeout | undefined;
  #drawnAt = 0;

  constructor(private readonly listWorking: () => readonly WorkingCard[]) {}

  draw(): void {
    const working = this.listWorking();
    const room = Math.max(1, (process.stderr.rows || 24) - 3);
    const cells = working.map(({ id, status, since, activity = "" }) => [id, status, describeElapsed(since), activity]);
    const lines = working.length > 0 ? limitLines(table(cells).split("\n"), room) : [];
    const rows = terminalText(lines.map((line) => `  ${line}\n`).join(""));
    this.#replace(rows && WRAP.off + rows + WRAP.on);
    this.#drawnAt = Date.now();
    if (rows) this.#timer = setTimeout(() => this.draw(), REDRAW_MS).unref();
  }

  drawUnlessFresh(): void {
    if (Date.now() - this.#drawnAt >= SOONEST_REDRAW_MS) this.draw();
  }

  /** Makes room for other output. The rows stay away until the next `draw`. */
  clear(): void {
    this.#replace("");
  }

  #replace(rows: string): void {
    clearTimeout(this.#timer);
    const erase = this.#height > 0 ? `\r\x1b[${this.#height}A\x1b[J` : "";
    if (erase || rows) process.stderr.write(erase + rows);
    this.#height = rows.split("\n").length - 1;
  }
}

/** Shows a controller's events. A Lane's activity is redrawn on a terminal, and is a plain line anywhere else. */
export function showEvents(
  env: NodeJS.ProcessEnv,
  print: (line: string) => void,
  isHidden: (event: RunEvent) => boolean,
): (event: RunEvent) => void {
  const working = new Map<string, WorkingCard>();
  const live = canRedraw(env) ? new LiveRows(() => [...working.values()]) : undefined;
  return (event) => {
    if (event.type === "card") {
      const { id, status, at, reason = "" } = event;
      if (isAtWork(status)) working.set(id, { id, status, since: at, activity: toActivityLine(reason) });
      else working.delete(id);
    }
    const card = event.type === "activity" && !event.isNotice ? working.get(event.id) : undefined;
    if (card && event.type === "activity") {
      if (!live) return print(`${describeEvent(event)} (${describeElapsed(card.since)})`);
      card.activity = toActivityLine(event.text);
      return live.drawUnlessFresh();
    }
    live?.clear();
    if (!isHidden(event)) print(describeEvent(event));
    live?.draw();
  };
}
