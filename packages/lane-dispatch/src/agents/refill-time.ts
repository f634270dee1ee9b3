import { asCount, asText } from "./fields.js";

export type ReplyHeaders = Readonly<Record<string, unknown>>;

const UNIT_MS: Record<string, number> = { d: 86_400_000, h: 3_600_000, m: 60_000, s: 1000 };
/** No allowance runs longer than a month, so a later time is a misreading. */
export const LONGEST_WAIT_MS = 32 * 86_400_000;

const WAIT = /(?:(?:try again|retry|resets?) (?:in|after) |retryDelay\W{1,8})(\d[\w., ]{0,60})/i;
const WAIT_PART =
  /(\d{1,9}(?:\.\d{1,12})?) ?(ms|milliseconds?|d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)(?![a-z])/gi;
/** Codex's field, and the header that OpenRouter quotes in its body. */
const EPOCH = /(?:resets_at|x-ratelimit-reset)\W{1,8}(\d{13}|\d{10})\b/i;
const DATE = /(\d{4}-\d\d-\d\d)(?:T|,? at | )(\d\d:\d\d(?::\d\d)?)(?:\.\d{1,9})? ?(Z\b|UTC|GMT|[+-]\d\d:\d\d)/g;
/** One of a provider's several limits, as in `x-ratelimit-reset-tokens` or `anthropic-ratelimit-requests-reset`. */
const RESET_HEADER = /^(?:x-|anthropic-)?rate-?limit-(?!unified)(?:[\w-]+-)?reset(?:-[\w-]+)?$/;

/** When a refused call may be made again, if the reply says so. A clock time with no zone is not guessed at. */
export function refillTime(message: string, headers: ReplyHeaders, now: number): string | undefined {
  // A plan's reset comes with every reply, so it is the refill only where the plan is not said to have room.
  const planHasRoom = asText(headers["anthropic-ratelimit-unified-status"]).startsWith("allowed");
  const time = [
    readTime(EPOCH.exec(message)?.[1], now),
    planHasRoom ? NaN : readTime(headers["anthropic-ratelimit-unified-reset"], now),
    now + parseFloat(asText(headers["retry-after-ms"])),
    readTime(headers["retry-after"], now),
    addWait(WAIT.exec(message)?.[1] ?? "", now),
    ...[...message.matchAll(DATE)].map(([, day, clock, zone = ""]) =>
      Date.parse(`${day}T${clock}${zone.replace(/UTC|GMT/, "Z")}`),
    ),
    readResetHeaders(headers, now),
  ].find((stated) => stated >= now && stated - now <= LONGEST_WAIT_MS);
  return time === undefined ? undefined : new Date(time).toISOString();
}

/** The time for a field that holds seconds since 1970, if it is still to come. */
export function fromEpoch(seconds: unknown): string | undefined {
  const wait = asCount(seconds) * 1000 - Date.now();
  return wait > 0 && wait <= LONGEST_WAIT_MS ? new Date(asCount(seconds) * 1000).toISOString() : undefined;
}

/** The last reset of the limits that have nothing left. If none says so, the first of those that might be the cause. */
function readResetHeaders(headers: ReplyHeaders, now: number): number {
  const limits = Object.keys(headers)
    .filter((name) => RESET_HEADER.test(name))
    .map((name) => ({ at: readTime(headers[name], now), left: asText(headers[name.replace("reset", "remaining")]) }))
    .filter(({ at }) => at >= now);
  const spent = limits.filter(({ left }) => left === "0").map(({ at }) => at);
  return spent.length > 0 ? Math.max(...spent) : Math.min(...limits.map(({ at }) => at));
}

/** Reads seconds from now, seconds or milliseconds since 1970, a wait such as `6m0s`, or a date. NaN for anything else. */
function readTime(value: unknown, now: number): number {
  const text = asText(value).trim();
  if (!/^\d+(?:\.\d+)?$/.test(text)) return text.includes(":") ? Date.parse(text) : addWait(text, now);
  const number = Number(text);
  if (number >= 1e12) return number;
  return number >= 1e9 ? number * 1000 : now + number * 1000;
}

function addWait(text: string, now: number): number {
  const parts = [...text.matchAll(WAIT_PART)];
  if (parts.length === 0) return NaN;
  return parts.reduce((time, [, amount, unit = ""]) => {
    const unitMs = /^(?:ms|milli)/i.test(unit) ? 1 : (UNIT_MS[unit.charAt(0).toLowerCase()] ?? 0);
    return time + Number(amount) * unitMs;
  }, now);
}
