import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import type { Task } from "@lane-stack/gate";
import { unlessMissing } from "@lane-stack/host";
import { type BranchHistory, compareWithHistory } from "../../core/state/history-events.js";
import { readCardCommits } from "../../core/state/landings.js";
import type { RunContext } from "../store/run-context.js";
import { withdrawReceipt } from "../store/send-back.js";
import { blockSquashedCards } from "./unnamed-squashes.js";

/** Takes in the cards, and has the branch's history say which of them are merged. */
export async function adoptWithHistory(run: RunContext, folder: { tasks: Task[] }, tip: string): Promise<void> {
  const { store, place, repository } = run;
  const { historyFrom, base, seenTip } = store.state.run;
  const branch = run.branch.name;
  const commits = await readCardCommits(repository, place.slug, base === branch ? historyFrom : undefined, tip);
  const history = { repository, branch, tip, seenTip, commits };
  // Stored records come first, since a card may have been edited after it landed.
  for (const id of store.state.cards.keys()) await follow(run, id, history);
  run.cards.adopt(folder);
  const named = new Set(commits.map(({ id }) => id));
  for (const task of folder.tasks) if (named.has(task.id)) await follow(run, task.id, history, listHashes(task));
  await blockSquashedCards(run, folder.tasks, tip);
  store.updateRun({ seenTip: tip, historyFrom: commits.length > 0 ? commits.at(-1)?.parent : tip });
}

async function follow(
  { store, place }: RunContext,
  id: string,
  history: BranchHistory,
  hashes?: string[],
): Promise<void> {
  const event = await compareWithHistory(store.card(id), history, hashes);
  if (!event) return;
  // Work that someone took out on purpose comes back only when a person asks.
  if (event.type === "merge-undone" || event.type === "undone") withdrawReceipt(place, id);
  if (event.type === "merge-lost") store.emit({ type: "notice", text: `${id} is not merged: ${event.reason}.` });
  store.apply(id, event);
}

/** Another clone may check the same card out with other line ends. */
function listHashes({ hash, file }: Task): string[] {
  const text = file && unlessMissing(() => readFileSync(file, "latin1"));
  const spellings = text ? ["\n", "\r\n"].map((end) => text.replace(/\r?\n/g, end)) : [];
  return [hash, ...spellings.map((spelling) => createHash("sha256").update(spelling, "latin1").digest("hex"))];
}
