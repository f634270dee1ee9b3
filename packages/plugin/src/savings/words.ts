import { countNoun, localDay } from "@lane-stack/host";
import { change, dollars, short } from "./format.js";
import type { RequestTally, Savings } from "./savings.js";
import { inputTokens } from "./transcript.js";

/** The result in one sentence, then what it covers and how far it is a simulation. */
export function headline({ total, conversations, period, unpricedModels }: Savings): string[] {
  const isPriced = total.without.usd > 0;
  const [before = 0, after = 0] = [total.without, total.with].map((side) => (isPriced ? side.usd : inputTokens(side)));
  const show = isPriced ? dollars : (tokens: number): string => `${short(tokens)} tokens`;
  const days = new Set([period?.from, period?.to].flatMap((at) => (at ? localDay(new Date(at)) : [])));
  const dates = days.size > 0 ? `, ${[...days].join(" to ")}` : "";
  return [
    `Simulated input: ${show(before)} without the mod, and ${show(after)} with it (${change(before, after)}).`,
    `${countNoun(total.requests, "request")} in ${countNoun(conversations.length, "conversation")}${dates}.`,
    describeSimulation(conversations.filter(({ recorded }) => recorded === "with").length, conversations.length),
    ...(unpricedModels.length > 0 ? [`No price is known for ${unpricedModels.join(", ")}: only tokens count.`] : []),
  ];
}

/** Requests that one could do without. Their cost is part of the table's. */
export function spendingNotes({ extraRequests: { recalls, bookkeeping, singleReads } }: Savings): string[] {
  const kinds: Array<[RequestTally, string]> = [
    [recalls, "to recall text that was cut"],
    [bookkeeping, "only to update tasks or load tools"],
    [singleReads, "to read one file right after another"],
  ];
  return kinds
    .filter(([{ requests }]) => requests > 0)
    .map(
      ([{ requests, usd }, purpose]) => `Of this, ${dollars(usd)} is for ${countNoun(requests, "request")} ${purpose}.`,
    );
}

export function listNotes({ unreadableLines }: Savings): string[] {
  return [
    "Costs are at API list prices. On a subscription, read them as use of your limits.",
    "Each recall is charged its request. A replay assumes one wherever Claude went on to use text that was cut.",
    ...(unreadableLines > 0 ? [`Skipped ${countNoun(unreadableLines, "unreadable line")}.`] : []),
  ];
}

function describeSimulation(ran: number, all: number): string {
  if (ran === 0) return "The mod changed none of them, so its side is a simulation that replays them.";
  if (ran === all) return "The mod ran in all of them: the side without it is a simulation.";
  return `The mod ran in ${ran}, where the side without it is a simulation. In the others, its own side is one.`;
}
