import { describePlan } from "@lane-stack/lane-dispatch";
import { inOrder, refusals, startModelServer, text } from "@lane-stack/test-fixtures";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { describe, expect, test } from "vitest";
import { callRelay, ENDED, KEY, served, userWith } from "./rig.js";

const USED = { blocks: [text("Hello.")], inputTokens: 1200, cachedTokens: 200, outputTokens: 50 };
const METERED = { cost: "metered", price: { in: 2, out: 8 } };

async function laneOn(script, extra = {}) {
  const model = await forThisTest(startModelServer(script));
  const user = userWith({ capacity: [served("command", model, extra)] });
  return { model, user, lane: await user.open({ maySpend: "metered" }) };
}

test.for([
  ["/v1/messages", true],
  ["/v1/messages", false],
  ["/v1/chat/completions", true],
  ["/v1/chat/completions", false],
  ["/v1/responses", true],
  ["/v1/responses", false],
  ["/v1beta/models/paid:streamGenerateContent?alt=sse", undefined],
  ["/v1beta/models/paid:generateContent", undefined],
])(
  "%s (stream: %s) goes to the chosen model with the real key, and is metered at our price",
  async ([path, stream]) => {
    const { model, lane } = await laneOn(() => USED, { ...METERED, price: { in: 2, out: 8, cached: 0.5 } });
    const reply = await callRelay(lane, path, { stream, model: "paid", fallbacks: ["paid"], models: ["paid"] });
    expect(await reply.text()).toContain("Hello.");
    const [{ raw, headers, ...request }] = model.requests;
    expect([request.model, raw.includes("paid"), raw.includes("disable_fallbacks")]).toEqual(["chosen", false, false]);
    expect(JSON.stringify(headers)).toContain(KEY);
    expect(JSON.stringify([lane.env, lane.argv])).not.toContain(KEY);
    expect(await lane.finish(ENDED)).toMatchObject({
      servedModels: ["chosen"],
      usage: { input: 1000, cacheRead: 200, output: 50 },
      costUsd: 0.0025,
    });
  },
);

test.for([
  ["/v1", "/v1/messages", "/v1/messages"],
  ["/api/anthropic/", "/v1/messages", "/api/anthropic/v1/messages"],
  ["/api/paas/v4", "/v1/chat/completions", "/api/paas/v4/chat/completions"],
])("a base URL that ends in %s takes %s to %s", async ([base, path, expected]) => {
  const model = await forThisTest(startModelServer());
  const lane = await userWith({ capacity: [served("command", { url: model.url + base })] }).open();
  await callRelay(lane, path);
  expect(model.requests.map((request) => request.path)).toEqual([expected]);
  await lane.finish(ENDED);
});

test("the relay takes only model calls, only with its token, and only while the job runs", async () => {
  const { model, lane } = await laneOn();
  expect((await callRelay(lane, "/v1/messages", {}, "wrong")).status).toBe(401);
  expect((await callRelay(lane, "/v1/messages/batches")).status).toBe(404);
  await lane.finish(ENDED);
  await expect(callRelay(lane)).rejects.toThrow();
  expect(model.requests).toEqual([]);
});

describe("a refusal", () => {
  test.for([
    ["a spent quota", refusals.quota(), "exhausted", 1],
    ["a long retry-after", refusals.throttle({ "retry-after": "3600" }), "exhausted", 1],
    ["a throttle that lasts", refusals.throttle(), "rate-limited", 3],
    ["a wrong key", refusals.badKey(), "rejected", 1],
    ["a proxy's fallback", { ...USED, headers: { "x-litellm-attempted-fallbacks": "1" } }, "spend-rule", 1],
  ])("for %s stops the Lane, and nothing more is sent", async ([, refusal, kind, calls]) => {
    const { model, lane, user } = await laneOn(() => refusal);
    await callRelay(lane);
    await callRelay(lane);
    expect([lane.stop.aborted, model.requests.length]).toEqual([true, calls]);
    const { failure, ruledOut } = await lane.finish({ exitCode: null, stderr: "" });
    expect([failure.kind, ruledOut.name]).toEqual([kind, "command"]);
    const plan = await user.plan();
    const isSoftCooldown = kind === "rejected" || kind === "rate-limited";
    expect((isSoftCooldown ? plan.choices[0].rest : plan.ruledOut[0]).kind).toBe(ruledOut.kind);
  });

  test("that passes is retried unseen, and an overflow is left to the agent", async () => {
    const { lane } = await laneOn(inOrder(refusals.throttle(), USED, refusals.overflow()));
    expect((await callRelay(lane)).status).toBe(200);
    expect(await (await callRelay(lane)).text()).toContain("prompt is too long");
    expect((await lane.finish(ENDED)).failure).toBeUndefined();
  });

  test("that quotes the key is stored without it", async () => {
    const { lane, user } = await laneOn(() => ({ status: 402, body: { error: { message: `No credit on ${KEY}` } } }));
    await callRelay(lane);
    await lane.finish(ENDED);
    expect(describePlan(await user.plan())).toContain("No credit on [redacted]");
  });
});

test("a provider gets the agent's own headers and the capacity's, and none that steers or is the Lane's credential", async () => {
  const model = await forThisTest(startModelServer());
  const headers = { "X-Team": "blue", "X-Seats": 3, "X-Gateway-Key": { env: "GATEWAY" } };
  const user = userWith({ capacity: [served("command", model, { headers })] }, { GATEWAY: "made-up-gateway-key" });
  const lane = await user.open();
  const passed = { "x-claude-code-session-id": "s1", "x-opencode-session": "s2", "x-never-heard-of": "yes" };
  const heldBack = {
    "x-litellm-num-retries": "9",
    "openai-organization": "other",
    "x-portkey-provider": "dear",
    cookie: "a=b",
  };
  await fetch(`${lane.env.OPENAI_BASE_URL}/chat/completions`, {
    method: "POST",
    headers: { ...passed, ...heldBack, "x-team": "red", "x-api-key": lane.env.OPENAI_API_KEY },
    body: '{"messages":[]}',
  });
  const got = model.requests[0].headers;
  expect(got).toMatchObject({ ...passed, "x-team": "blue", "x-seats": "3", "x-gateway-key": "made-up-gateway-key" });
  expect([...Object.keys(heldBack), "x-api-key"].filter((name) => name in got)).toEqual([]);
  expect(JSON.stringify([lane.env, await user.plan()])).not.toContain("made-up-gateway-key");
  await lane.finish(ENDED);
});
