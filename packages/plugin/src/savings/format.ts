import type { Conversation } from "./savings.js";

const COMPACT_NUMBER = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

export const short = (count: number): string => COMPACT_NUMBER.format(count);
export const dollars = (usd: number): string => (usd > 0 && usd < 0.005 ? "<$0.01" : `$${usd.toFixed(2)}`);

export function formatTitle({ startedAt, project, session }: Conversation): string {
  return [startedAt.slice(0, 10), Array.from(project).slice(0, 24).join(""), session.slice(0, 8)]
    .join(" ")
    .replace(/\s+/g, " ");
}

export function change(before: number, after: number): string {
  const percent = before === 0 ? 0 : Math.round((100 * (after - before)) / before);
  return `${percent > 0 ? "+" : ""}${percent}%`;
}
