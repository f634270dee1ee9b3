import type { Conversation, Figures, Savings } from "./savings.js";
import { totalOf } from "./transcript.js";

/** The report's words and figures, the same in the terminal and on the page. The first row of a table is its head. */
export type Table = string[][];

const COMPACT_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const short = (count: number): string => COMPACT_NUMBER.format(count);
export const dollars = (usd: number): string => `$${usd.toFixed(2)}`;

export function totalsTable({ total }: Savings): Table {
  const row = (name: string, value: (side: Figures["with"]) => number, format = short): string[] => {
    const [before, after] = [value(total.without), value(total.with)];
    return [name, format(before), format(after), change(before, after)];
  };
  return [
    ["", "Without the mod", "With it", "Change"],
    row("Input tokens", totalOf),
    row("  read from the cache", ({ read }) => read),
    row("  written to the cache", ({ written }) => written),
    row("  uncached", ({ uncached }) => uncached),
    row("Estimated input cost", ({ usd }) => usd, dollars),
  ];
}

export function conversationsTable(conversations: readonly Conversation[]): Table {
  return [
    ["Conversation", "Requests", "Tokens without", "with", "Cost without", "with", "Change", "Mod"],
    ...conversations.map((conversation) => {
      const sides = [conversation.without, conversation.with];
      return [
        titleOf(conversation),
        String(conversation.requests),
        ...sides.map((side) => short(totalOf(side))),
        ...sides.map(({ usd }) => dollars(usd)),
        change(conversation.without.usd, conversation.with.usd),
        conversation.recorded === "with" ? "ran" : "replayed",
      ];
    }),
  ];
}

export function actualTable({ actual }: Savings): Table {
  const names = {
    trimmed: "Results trimmed",
    compacted: "Compacted word for word",
    summarised: "Left to the summary",
    recalled: "Recalled",
  };
  return [
    ["What the mod really did", "Times", "Characters"],
    ...Object.entries(names).map(([key, name]) => {
      const { times, chars } = actual[key as keyof typeof names];
      return [name, String(times), chars === 0 ? "0" : `${key === "recalled" ? "+" : "-"}${short(chars)}`];
    }),
  ];
}

export function notesOf({ unreadableLines, unpricedModels }: Savings): string[] {
  return [
    "Costs are at API list prices, input only. On a subscription, read them as use of your limits.",
    "A replay cannot know what Claude would have recalled or read again; where the mod ran, recalls count against it.",
    ...(unpricedModels.length > 0 ? [`No price is known for ${unpricedModels.join(", ")}: only tokens count.`] : []),
    ...(unreadableLines > 0 ? [`Skipped ${unreadableLines} unreadable line${unreadableLines > 1 ? "s" : ""}.`] : []),
  ];
}

export function titleOf({ startedAt, project, session }: Conversation): string {
  return [startedAt.slice(0, 10), Array.from(project).slice(0, 24).join(""), session.slice(0, 8)]
    .join(" ")
    .replace(/\s+/g, " ");
}

export function change(before: number, after: number): string {
  const percent = before === 0 ? 0 : Math.round((100 * (after - before)) / before);
  return `${percent > 0 ? "+" : ""}${percent}%`;
}
