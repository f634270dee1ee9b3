// How each maker is asked whether a plan is about to bill extra usage. These are the requests behind the agents' own
// usage screens. None of them costs anything.
import { asCount, asFields, asList, asText, type Fields } from "./fields.js";

/** Where a plan that bills extra usage is left. The rest is for the calls that Lanes have under way. */
export const MOST_PERCENT = 95;

/** One of a plan's allowances, such as five hours or a week. */
export interface Allowance {
  usedPercent: number;
  /** In epoch milliseconds. */
  resetsAt?: number;
  /** If set, it holds only for models with this in their name. */
  model?: string;
}

export interface PlanUsage {
  /** Calls beyond an allowance would be billed, or the maker does not say. Otherwise they are refused. */
  billsExtra: boolean;
  allowances: Allowance[];
}

export interface PlanQuery {
  url: string;
  token: string;
  headers?: Record<string, string>;
  read(this: void, answer: Fields): PlanUsage;
}

export interface WatchedPlan {
  /** Tells it from the user's other plans, and outlasts a token. */
  id: string;
  /** With the newest token. */
  query(this: void): PlanQuery | undefined;
}

/** The plan, if any, that a key for this address draws on. */
export function queryPlanAt(baseUrl: string, token: string): PlanQuery | undefined {
  const kimi = /^https:\/\/api\.kimi\.(?:com|ai)\/coding\b/.exec(baseUrl)?.[0];
  if (kimi) return { url: `${kimi}/v1/usages`, token, read: readKimi };
  const go = /^https:\/\/opencode\.ai\/(?:zen|inference)\/go\b/.exec(baseUrl)?.[0];
  return go ? { url: `${go}/v1/usage`, token, read: readOpenCodeGo } : undefined;
}

export function queryClaudePlan(token: string): PlanQuery {
  const headers = { "anthropic-beta": "oauth-2025-04-20" };
  return { url: "https://api.anthropic.com/api/oauth/usage", token, headers, read: readClaude };
}

export function queryChatGptPlan(token: string, account: string): PlanQuery {
  const headers = account ? { "chatgpt-account-id": account } : undefined;
  return { url: "https://chatgpt.com/backend-api/wham/usage", token, headers, read: readChatGpt };
}

export function queryGrokPlan(token: string): PlanQuery {
  const headers = { "x-xai-token-auth": "xai-grok-cli" };
  return { url: "https://cli-chat-proxy.grok.com/v1/billing?format=credits", token, headers, read: readGrok };
}

export function queryCopilotPlan(token: string): PlanQuery {
  return { url: "https://api.github.com/copilot_internal/user", token, read: readCopilot };
}

function readClaude(answer: Fields): PlanUsage {
  const named = ["five_hour", "seven_day", "seven_day_opus", "seven_day_sonnet"].flatMap((name) => {
    const { utilization, resets_at } = asFields(answer[name]);
    return toAllowance(utilization, resets_at, name.split("_")[2]);
  });
  const listed = asList(answer.limits).flatMap(({ percent, resets_at, scope }) => {
    const model = asText(asFields(asFields(scope).model).display_name).split(" ")[0];
    // Any other scope is another of the maker's products.
    return scope && !model ? [] : toAllowance(percent, resets_at, model);
  });
  return { billsExtra: asFields(answer.extra_usage).is_enabled === true, allowances: [...named, ...listed] };
}

function readChatGpt(answer: Fields): PlanUsage {
  const { has_credits, unlimited } = asFields(answer.credits);
  const allowances = [answer, ...asList(answer.additional_rate_limits)].flatMap(({ rate_limit, limit_name }) => {
    const { primary_window, secondary_window } = asFields(rate_limit);
    return asList([primary_window, secondary_window]).flatMap(({ used_percent, reset_at }) =>
      toAllowance(used_percent, reset_at, asText(limit_name)),
    );
  });
  return { billsExtra: has_credits === true || unlimited === true, allowances };
}

function readKimi({ usages, boosterWallet }: Fields): PlanUsage {
  const { status, balance } = asFields(boosterWallet);
  return {
    billsExtra: Number(asFields(balance).amountLeft) > 0 && status !== "STATUS_DISABLED",
    allowances: asList(Object.values(asFields(usages))).flatMap(({ used_ratio, reset_time }) =>
      toAllowance(Number(used_ratio) * 100, reset_time),
    ),
  };
}

/** A zero is left out of this answer, so a period with no percentage is unused. */
function readGrok({ config }: Fields): PlanUsage {
  const { creditUsagePercent = 0, currentPeriod, onDemandCap, prepaidBalance } = asFields(config);
  return {
    billsExtra: asList([onDemandCap, prepaidBalance]).some(({ val }) => Math.abs(Number(val)) > 0),
    allowances: currentPeriod ? toAllowance(creditUsagePercent, asFields(currentPeriod).end) : [],
  };
}

/** It does not say whether the account's balance takes over. */
function readOpenCodeGo({ usage }: Fields): PlanUsage {
  const windows = asList(Object.values(asFields(usage)));
  return { billsExtra: true, allowances: windows.flatMap(({ percent, resetsAt }) => toAllowance(percent, resetsAt)) };
}

function readCopilot({ quota_snapshots, quota_reset_date }: Fields): PlanUsage {
  const { overage_permitted, unlimited, percent_remaining } = asFields(asFields(quota_snapshots).premium_interactions);
  return {
    billsExtra: overage_permitted === true,
    allowances: toAllowance(unlimited ? 0 : 100 - Number(percent_remaining), quota_reset_date),
  };
}

/** `reset` is a date, or seconds since 1970. */
function toAllowance(usedPercent: unknown, reset: unknown, model?: string): Allowance[] {
  if (typeof usedPercent !== "number" || !Number.isFinite(usedPercent)) return [];
  const resetsAt = asCount(reset) * 1000 || Date.parse(asText(reset)) || undefined;
  return [{ usedPercent, resetsAt, model: model?.toLowerCase() || undefined }];
}
