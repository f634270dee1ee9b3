import { delimiter, dirname, join } from "node:path";
import {
  planLimitHeaders,
  refusals,
  sendJson,
  serveLoopback,
  startModelServer,
  toolUse,
} from "@lane-stack/test-fixtures";
import { agentBin, MADE_UP_TOKEN as TOKEN, SAVED_LOGINS as LOGINS, shellCall } from "@lane-stack/test-fixtures/agents";
import { forThisTest, needs } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { ENDED, writeFiles } from "../capacity/rig.js";
import { filesHolding, steps, temptedUser } from "./real-rig.js";

const RESETS_AT = Math.floor(Date.now() / 1000) + 7200;
const REFILLS_AT = new Date(RESETS_AT * 1000).toISOString();
const CODEX_PLAN_FULL = {
  "x-codex-primary-used-percent": "100",
  "x-codex-primary-window-minutes": "300",
  "x-codex-primary-reset-at": String(RESETS_AT),
};

async function loggedIn(agent, script, extraEnv = {}) {
  const maker = await forThisTest(startModelServer(script));
  const user = await temptedUser(extraEnv);
  const { model = "chosen", cost = "flat-rate", files, before = "", after = "" } = LOGINS[agent](maker.url);
  writeFiles(user.home, files);
  writeFiles(user.root, { "wrapper/agent": `#!/bin/sh\n${before}\nexec '${agentBin(agent)}' "$@" ${after}\n` });
  const plan = { name: "plan", agent, model, cost, context: 131_072, bin: join(user.root, "wrapper/agent") };
  const use = (...more) =>
    user.use([plan, ...more.map((other) => ({ ...plan, ...other }))], {
      expose: [agentBin(agent).replace(/(?<=node_modules)\/.*/, "")],
    });
  use();
  return { ...user, maker, use };
}

test.for(Object.keys(LOGINS))(
  "%s runs on its saved login and no key, and gives up a 429 that outlasts its wait",
  async (agent, context) => {
    const newNode =
      agent === "kimi" ? { PATH: [dirname(needs(context, "node24")), process.env.PATH].join(delimiter) } : {};
    const user = await loggedIn(
      agent,
      steps([shellCall(agent, "echo hello > hello.txt")], refusals.throttle()),
      newNode,
    );
    // With another Lane open, this one is given no refresh token.
    const holder = await user.open({ maySpend: "metered" });
    context.onTestFinished(() => holder.finish(ENDED));
    const result = await user.dispatch({ maySpend: ["metered"], timeouts: { waitMs: 0 } });
    expect(result, result.message).toMatchObject({ status: "exhausted" });
    const credentials = user.maker.requests.map(({ headers }) => headers["x-api-key"] ?? headers.authorization);
    expect(new Set(credentials)).toEqual(new Set([`Bearer ${TOKEN}`]));
    expect(user.maker.requests.filter(({ step }) => step > 0).length).toSatisfy((calls) => calls >= 1 && calls <= 5);
    expect([user.paid.requests, filesHolding(user.laneHome, TOKEN)]).toEqual([[], []]);
  },
);

test("Claude Code makes no call after the first notice of paid overage, on any model of that login", async () => {
  const read = () => [toolUse("Read", { file_path: "CLAUDE.md" })];
  const user = await loggedIn(
    "claude",
    steps(read(), read(), { blocks: read(), headers: planLimitHeaders(RESETS_AT, "allowed") }),
  );
  user.use({ name: "opus", model: "opus" });
  const result = await user.dispatch();
  expect(result).toMatchObject({
    status: "exhausted",
    refillsAt: REFILLS_AT,
    message: expect.stringContaining("extra usage"),
  });
  expect(await user.dispatch()).toMatchObject({ status: "exhausted", refillsAt: REFILLS_AT });
  expect([user.maker.requests.length, user.paid.requests.length]).toEqual([3, 0]);
});

test("a Claude Code that a Lane starts does not take the saved login, or a key, to the repository's provider", async () => {
  const nested = shellCall("claude", `'${agentBin("claude")}' -p 'Nested question.' > nested.txt`);
  const user = await loggedIn("claude", (request) =>
    request.raw.includes("Write hello.txt.") ? steps([nested])(request) : undefined,
  );
  const result = await user.dispatch({ accept: "cat nested.txt" });
  expect(result.evidence.accept.output).toContain("Not logged in");
  expect(user.paid.requests).toEqual([]);
});

test("Claude Code waits for us before each further call, however late we read its output", async () => {
  const overage = {
    blocks: [toolUse("Read", { file_path: "CLAUDE.md" })],
    headers: planLimitHeaders(RESETS_AT, "allowed"),
  };
  const user = await loggedIn("claude", steps(overage));
  const outcome = await user.run({ readLateMs: 1500 });
  expect([outcome.failure.kind, user.maker.requests.length]).toEqual(["exhausted", 1]);
});

test("Codex's plan limit gets its refill time from the log, since its output has only a clock time", async () => {
  const body = {
    error: { type: "usage_limit_reached", message: "The usage limit has been reached", resets_at: RESETS_AT },
  };
  const user = await loggedIn("codex", () => ({ status: 429, headers: CODEX_PLAN_FULL, body }));
  expect(await user.dispatch()).toMatchObject({ status: "exhausted", refillsAt: REFILLS_AT });
});

test("Codex does not sleep through an hour's retry-after", async () => {
  const user = await loggedIn("codex", () => refusals.throttle({ "retry-after": "3600" }));
  expect(await user.dispatch({ timeouts: { waitMs: 0 } })).toMatchObject({ status: "exhausted" });
});

test.for([
  ["full", {}],
  [
    "nearly full, and it has credits to go on with",
    {
      "x-codex-primary-used-percent": "96",
      "x-codex-credits-has-credits": "true",
      "x-codex-credits-unlimited": "false",
    },
  ],
])("Codex is stopped when its plan is %s", async ([, more]) => {
  const headers = { ...CODEX_PLAN_FULL, ...more };
  const user = await loggedIn("codex", steps({ blocks: [shellCall("codex", "true")], headers }, new Promise(() => {})));
  expect(await user.dispatch()).toMatchObject({ status: "exhausted", refillsAt: REFILLS_AT });
});

test.for([
  ["claude", "a 429 that it is told not to retry", refusals.throttle({ "x-should-retry": "false" })],
  ["claude", "an unheard-of error", refusals.unheardOf()],
  ["codex", "a throttle", refusals.throttle()],
  ["grok", "an outage", refusals.outage()],
])("%s is resumed with its conversation after %s", async ([agent, , trouble]) => {
  const work = steps([shellCall(agent, "echo once >> work.txt")], trouble);
  const user = await loggedIn(agent, (request) =>
    request.raw.includes("Go on with the job") ? undefined : work(request),
  );
  const result = await user.dispatch({ accept: 'test "$(cat work.txt)" = once' });
  expect(result, result.message).toMatchObject({ ok: true, text: "Done." });
  expect(user.maker.requests.at(-1).step).toBe(1);
  expect((await user.plan()).choices).toMatchObject([{ rest: undefined }]);
});

test("a job waits for a plan's refill that is near, and goes on with its conversation", async () => {
  let refillsAt;
  const user = await loggedIn("claude", ({ step }) => {
    if (step === 0) return [shellCall("claude", "echo once >> work.txt")];
    refillsAt ??= Math.ceil(Date.now() / 1000) + 5;
    return Date.now() < refillsAt * 1000 ? refusals.throttle(planLimitHeaders(refillsAt, "rejected")) : undefined;
  });
  const result = await user.dispatch({ timeouts: { waitMs: 60_000 } });
  expect(result, result.message).toMatchObject({ ok: true });
  expect(user.maker.requests.map(({ step }) => step)).toEqual([0, 1, 1]);
});

test("a job on a spent plan with credits makes no call, and the next capacity does the work", async () => {
  const usage = {
    rate_limit: { primary_window: { used_percent: 100, reset_at: RESETS_AT } },
    credits: { has_credits: true },
  };
  const service = await forThisTest(serveLoopback((request, raw, response) => sendJson(response, 200, usage)));
  const user = await loggedIn("codex", steps(), { LANE_USAGE_URL: service.url });
  expect(await user.dispatch()).toMatchObject({ status: "exhausted", refillsAt: REFILLS_AT });
  await user.lane(user.cwd, "capacity", "--reset");
  user.use({ name: "backup", agent: "command", run: ["touch", "hello.txt"], model: undefined, bin: undefined });
  expect([(await user.dispatch()).capacity, user.maker.requests]).toEqual(["backup", []]);
});
