import { once } from "node:events";
import { watch } from "node:fs";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { CONTROLLER_ENTRIES } from "@lane-stack/host/layout";
import { controllerPath, type RunPlace } from "../state/find-run.js";
import { readJournal } from "../state/journal.js";
import { readRun } from "./read-run.js";
import type { RunView } from "./run-view.js";

const LOOPBACK = "127.0.0.1";
/** How soon to look again when the controller's port cannot be reached, as from another network namespace. */
const UNREACHABLE_RECHECK_MS = 2000;
/** A dying process closes its sockets a moment before it is seen to be dead. */
const DYING_RECHECK_MS = 50;

export interface Presence {
  port: number;
  close(): void;
}

/** Holds a port that says nothing and takes no commands. The system closes it however this process ends. */
export async function announcePresence(): Promise<Presence> {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    sockets.add(socket);
    socket.on("error", () => {}).on("close", () => sockets.delete(socket));
    socket.resume();
  });
  await once(server.listen(0, LOOPBACK), "listening");
  return {
    port: (server.address() as AddressInfo).port,
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

/** Sleeps until `isOver` holds, no controller is left, or `signal` aborts. It wakes only when the run changes. */
export async function followRun(
  place: RunPlace,
  isOver: (run: RunView) => boolean,
  signal?: AbortSignal,
): Promise<RunView> {
  const first = await readRun(place);
  if (first.pid === undefined) return first;
  let changed = false;
  let resume = (): void => {};
  const wake = (): void => {
    changed = true;
    resume();
  };
  let socket: Socket | undefined;
  const tether = (port: number): Socket =>
    connect(port, LOOPBACK)
      .on("error", () => {})
      .on("close", (failed) => {
        socket = undefined;
        setTimeout(wake, failed ? UNREACHABLE_RECHECK_MS : DYING_RECHECK_MS).unref();
      })
      .resume();
  const watcher = watch(controllerPath(place), (_, name) => name === CONTROLLER_ENTRIES.summary && wake());
  signal?.addEventListener("abort", wake);
  try {
    for (;;) {
      changed = false;
      const run = await readRun(place);
      if (isOver(run) || run.pid === undefined || signal?.aborted) return run;
      const port = socket ? undefined : readJournal(place)?.run.port;
      if (port) socket = tether(port);
      // The controller that holds the lock is starting or ending, so its port does not answer.
      if (!socket) setTimeout(wake, DYING_RECHECK_MS).unref();
      if (!changed) await new Promise<void>((resolve) => (resume = resolve));
    }
  } finally {
    signal?.removeEventListener("abort", wake);
    watcher.close();
    socket?.destroy();
  }
}
