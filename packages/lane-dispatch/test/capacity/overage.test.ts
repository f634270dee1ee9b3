import { mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { sendJson, serveLoopback } from "@lane-stack/test-fixtures";
import { MADE_UP_TOKEN as TOKEN, SAVED_LOGINS } from "@lane-stack/test-fixtures/agents";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { filesHolding } from "../agents/real-rig.js";
import { ENDED, userWith, writeFiles } from "./rig.js";

const RESETS = new Date(Math.floor(Date.now() / 1000 + 7200) * 1000);
const MINUTE_MS = 60_000;
const filesOf = (agent) => SAVED_LOGINS[agent]("").files;
const openCode = (provider, login) => ({
  entry: { agent: "opencode", model: `${provider}/chosen` },
  files: { ".local/share/opencode/auth.json": { other: { type: "api", key: "other" }, [provider]: login } },
});
const oauth = { type: "oauth", access: TOKEN, refresh: "made-up-refresh-token", expires: 4e12, accountId: "made-up" };

const claude = {
  entry: { agent: "claude", model: "sonnet" },
  files: { ".claude/.credentials.json": { claudeAiOauth: { accessToken: TOKEN, scopes: ["user:profile"] } } },
  path: "/api/oauth/usage",
  answer: (utilization, is_enabled) => ({
    five_hour: { utilization: 3, resets_at: null },
    seven_day: { utilization, resets_at: RESETS },
    seven_day_opus: null,
    extra_usage: { is_enabled },
  }),
};
const codex = {
  entry: { agent: "codex" },
  files: filesOf("codex"),
  path: "/backend-api/wham/usage",
  answer: (used_percent, has_credits) => ({
    rate_limit: { primary_window: { used_percent, reset_at: RESETS.getTime() / 1000 }, secondary_window: null },
    credits: { has_credits, unlimited: false },
  }),
};
const kimi = {
  entry: { agent: "kimi" },
  files: filesOf("kimi"),
  path: "/coding/v1/usages",
  answer: (percent, isOn) => ({
    usages: { limit_5h: { used_ratio: percent / 100, reset_time: RESETS }, limit_7d: { used_ratio: "0.1" } },
    boosterWallet: { status: isOn ? "STATUS_ACTIVE" : "STATUS_DISABLED", balance: { amountLeft: "500000000" } },
  }),
};
const grok = {
  entry: { agent: "grok" },
  files: filesOf("grok"),
  path: "/v1/billing?format=credits",
  answer: (creditUsagePercent, isOn) => ({
    config: { creditUsagePercent, currentPeriod: { end: RESETS }, prepaidBalance: { val: isOn ? 500 : 0 } },
  }),
};
const go = {
  ...openCode("opencode-go", { type: "api", key: TOKEN }),
  path: "/inference/go/v1/usage",
  answer: (percent) => ({ usage: { rolling: { percent: 0 }, monthly: { percent, resetsAt: RESETS } } }),
  isAlwaysBilled: true,
};
const copilot = {
  ...openCode("github-copilot", { type: "oauth", access: TOKEN, refresh: TOKEN, expires: 0 }),
  path: "/copilot_internal/user",
  answer: (percent, overage_permitted) => ({
    quota_reset_date: RESETS,
    quota_snapshots: { premium_interactions: { percent_remaining: 100 - percent, overage_permitted } },
  }),
};
const PLANS = {
  claude,
  codex,
  kimi,
  grok,
  "OpenCode Go": go,
  "Copilot in OpenCode": copilot,
  "ChatGPT in OpenCode": { ...codex, ...openCode("openai", oauth) },
  "Grok in OpenCode": { ...grok, ...openCode("xai", oauth) },
  "Kimi in OpenCode": { ...kimi, ...openCode("kimi-code-plan-global", { type: "api", key: TOKEN }) },
  "a key for Kimi's plan": {
    ...kimi,
    files: {},
    entry: { agent: "claude", base_url: "https://api.kimi.com/coding/", key_env: "PLAN_KEY" },
  },
};

/** No agent is started and no model is called, so the scripted usage service is all that is ever reached. */
async function subscriber({ entry, files, path }, answer, token = TOKEN) {
  const service = { answer, token, asked: 0 };
  const server = await forThisTest(
    serveLoopback(({ url, headers }, _, response) => {
      service.asked++;
      if (url !== path || headers.authorization !== `Bearer ${service.token}`) return sendJson(response, 401, {});
      return service.answer ? sendJson(response, 200, service.answer) : sendJson(response, 429, {});
    }),
  );
  const capacity = [{ name: "plan", model: "chosen", cost: "flat-rate", context: 131_072, bin: "cat", ...entry }];
  const user = userWith({ capacity }, { LANE_USAGE_URL: server.url, PLAN_KEY: TOKEN });
  writeFiles(user.home, files);
  const starts = async () => {
    const lane = await user.open({ maySpend: "metered" });
    if (lane.ruledOut) return false;
    await lane.finish(ENDED);
    return true;
  };
  return { ...user, service, starts };
}

function skipMinutes(minutes) {
  onTestFinished(() => vi.useRealTimers());
  if (!vi.isFakeTimers()) vi.useFakeTimers({ toFake: ["Date"], now: Date.now() });
  vi.setSystemTime(Date.now() + minutes * MINUTE_MS);
}

test.for(Object.entries(PLANS))("%s does not start when its next call could be billed", async ([, plan]) => {
  const spent = await subscriber(plan, plan.answer(100, true));
  expect((await spent.open()).ruledOut).toMatchObject({ kind: "exhausted", refillsAt: RESETS.toISOString() });
  expect((await spent.plan()).ruledOut).toMatchObject([{ reason: expect.stringContaining("extra usage") }]);
  expect(filesHolding(spent.root, TOKEN).filter((path) => /state|\.agents/.test(path))).toEqual([]);

  expect(await (await subscriber(plan, plan.answer(90, true))).starts()).toBe(true);
  expect(await (await subscriber(plan, plan.answer(99, false))).starts()).toBe(!plan.isAlwaysBilled);
});

test("a Lane is stopped when its plan runs low, until the refill", async () => {
  const user = await subscriber(kimi, kimi.answer(85, true));
  const lane = await user.open();
  user.service.answer = kimi.answer(96, true);
  skipMinutes(0.3);
  await vi.waitFor(() => expect(lane.stop.aborted).toBe(true), 30_000);
  expect((await lane.finish({ exitCode: null, stderr: "" })).ruledOut.refillsAt).toBe(RESETS.toISOString());
  expect((await user.plan()).choices).toEqual([]);
  user.service.answer = kimi.answer(0, true);
  skipMinutes(121);
  expect(await user.starts()).toBe(true);
});

test("jobs share one answer, and ask again after a pause in which extra usage was switched on", async () => {
  const user = await subscriber(claude, claude.answer(100, false));
  await Promise.all([user.starts(), user.starts()]);
  expect([await user.starts(), user.service.asked]).toEqual([true, 1]);
  user.service.answer = claude.answer(100, true);
  skipMinutes(11);
  expect(await user.starts()).toBe(false);
});

test("an allowance of another model, and an entry that may be billed, hold nothing back", async () => {
  const scoped = { percent: 100, resets_at: RESETS, scope: { model: { display_name: "Fable" } } };
  const answer = { ...claude.answer(10, true), limits: [scoped] };
  const onModel = (entry, said) => subscriber({ ...claude, entry: { ...claude.entry, ...entry } }, said);
  expect(await (await onModel({}, answer)).starts()).toBe(true);
  expect(await (await onModel({ model: "claude-fable-5" }, answer)).starts()).toBe(false);
  const metered = await onModel({ cost: "metered" }, claude.answer(100, true));
  expect([await metered.starts(), metered.service.asked]).toEqual([true, 0]);
});

test.for([
  ["has never answered", undefined, true],
  ["answers in an unknown form", { plans: [] }, true],
  ["last said that nothing is billed", grok.answer(90, false), true],
  ["last said that much is left", grok.answer(50, true), false],
  ["last said that billing is near", grok.answer(90, true), false],
])("a usage service that is down and %s stops only a plan that would bill", async ([, earlier, starts]) => {
  const user = await subscriber(grok, earlier);
  expect(await user.starts()).toBe(true);
  user.service.answer = undefined;
  skipMinutes(11);
  expect([await user.starts(), user.service.asked]).toEqual([starts, 2]);
});

test("a Lane is stopped when a plan that would bill falls silent, and work waits past the refill for an answer", async () => {
  const user = await subscriber(kimi, kimi.answer(10, true));
  const lane = await user.open();
  user.service.answer = undefined;
  skipMinutes(6);
  await vi.waitFor(() => expect(lane.stop.aborted).toBe(true), 5000);
  expect((await lane.finish(ENDED)).ruledOut.reason).toContain("no longer reports its usage");
  skipMinutes(121);
  expect(await user.starts()).toBe(false);
  user.service.answer = kimi.answer(10, true);
  skipMinutes(16);
  expect(await user.starts()).toBe(true);
});

test("a token that is turned away again and again counts as silence", async () => {
  const user = await subscriber(kimi, kimi.answer(10, true));
  await user.starts();
  user.service.token = "made-up-other-token";
  const starts = [];
  for (let job = 0; job < 6; job++) {
    skipMinutes(16);
    starts.push(await user.starts());
  }
  expect(starts).toEqual([true, true, true, true, false, false]);
});

test("a token that runs out while its Lane calls no model stops nothing, however long that lasts", async () => {
  const user = await subscriber(kimi, kimi.answer(10, true));
  const lane = await user.open();
  user.service.token = "made-up-renewed-token";
  for (let pause = 0; pause < 6; pause++) {
    skipMinutes(10);
    const { asked } = user.service;
    await vi.waitFor(() => expect(user.service.asked).toBeGreaterThan(asked), 30_000);
  }
  expect(lane.stop.aborted).toBe(false);
  await lane.finish(ENDED);
});

test.for([
  ["has never answered is named once", undefined, [expect.stringMatching(/"plan" has never reported.*extra usage/)]],
  ["answers is not named", grok.answer(10, true), []],
])("a plan whose usage service %s", async ([, answer, expected]) => {
  const user = await subscriber(grok, answer);
  const warnings = [];
  for (let job = 0; job < 2; job++) {
    await (await user.open({ onWarning: (text) => warnings.push(text) })).finish(ENDED);
    skipMinutes(11);
  }
  expect(warnings).toEqual(expected);
});

test("a token that had run out asks again as soon as its agent has renewed it", async () => {
  const user = await subscriber(kimi, kimi.answer(90, true));
  expect(await user.starts()).toBe(true);
  Object.assign(user.service, { answer: kimi.answer(100, true), token: "made-up-renewed-token" });
  skipMinutes(30);
  const lane = await user.open();
  const [login] = Object.values(kimi.files);
  writeFiles(user.stateDir, { "credentials/kimi-code.json": { ...login, access_token: user.service.token } });
  await vi.waitFor(() => expect(lane.stop.aborted).toBe(true), 30_000);
  await lane.finish(ENDED);
});

test.for([
  ["in milliseconds", RESETS.getTime()],
  ["in microseconds", RESETS.getTime() * 1000],
  ["that is missing", undefined],
])("a refill time %s stops a Lane, but not for ever", async ([, reset_at]) => {
  const user = await subscriber(codex, codex.answer(85, true));
  const lane = await user.open();
  user.service.answer = { ...codex.answer(96, true), rate_limit: { primary_window: { used_percent: 96, reset_at } } };
  skipMinutes(0.3);
  await vi.waitFor(() => expect(lane.stop.aborted).toBe(true), 5000);
  await lane.finish({ exitCode: null, stderr: "" });
  user.service.answer = codex.answer(0, true);
  skipMinutes(16);
  expect(await user.starts()).toBe(true);
});

test("a stored answer that cannot be read is asked for again", async () => {
  const user = await subscriber(kimi, kimi.answer(85, true));
  const lane = await user.open();
  const folder = join(user.laneHome, "capacity/plans");
  const path = join(folder, readdirSync(folder)[0]);
  rmSync(path);
  mkdirSync(path);
  user.service.answer = kimi.answer(96, true);
  skipMinutes(0.3);
  await vi.waitFor(() => expect(lane.stop.aborted).toBe(true), 5000);
  await lane.finish(ENDED);
});

test("a login is not sent to a stand-in on another machine", async () => {
  const user = await subscriber(kimi, kimi.answer(0, false));
  const env = { ...user.env, LANE_USAGE_URL: "not a loopback address" };
  await expect(user.open({ env })).rejects.toThrow("Give http://127.0.0.1");
});
