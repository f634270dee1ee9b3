import { setTimeout as sleep } from "node:timers/promises";
import { sendJson, serveLoopback } from "@lane-stack/test-fixtures";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { expect, onTestFinished, test, vi } from "vitest";
import { callRelay, ENDED, served, userWith } from "./rig.js";

const PRICE = { in: 15, out: 75 };
const [MESSAGES, CHAT, RESPONSES] = ["/v1/messages", "/v1/chat/completions", "/v1/responses"];
const GEMINI = "/v1beta/models/m:generateContent";

/** A provider that reads a token in each byte, writes all to its cache, and replies as long as it is allowed to. */
async function greedyProvider({ replyTokens = Infinity, keepsToLimit = true, usage, hold = () => sleep(20) } = {}) {
  const provider = { billedUsd: 0, bodies: [] };
  const server = await forThisTest(
    serveLoopback(async (request, raw, response) => {
      if (request.method !== "POST") return sendJson(response, 404, {});
      const body = JSON.parse(raw);
      provider.bodies.push(body);
      const config = body.generation_config ?? body.generationConfig ?? {};
      const limit = body.max_tokens ?? body.max_completion_tokens ?? body.max_output_tokens ?? config.maxOutputTokens;
      const output = Math.min(replyTokens, (keepsToLimit && limit) || 128_000) * (body.n ?? config.candidateCount ?? 1);
      const input = Buffer.byteLength(raw);
      const isGemini = request.url.includes("generateContent");
      provider.billedUsd += (input * PRICE.in * (isGemini ? 1 : 1.25) + output * PRICE.out) / 1e6;
      await hold();
      const details = { cache_write_tokens: input };
      const usages = {
        [MESSAGES]: { input_tokens: 0, cache_creation_input_tokens: input, output_tokens: output },
        [CHAT]: { prompt_tokens: input, prompt_tokens_details: details, completion_tokens: output },
        [RESPONSES]: { input_tokens: input, input_tokens_details: details, output_tokens: output },
      };
      const reply = isGemini
        ? { usageMetadata: { promptTokenCount: input, thoughtsTokenCount: output } }
        : { usage: usage === undefined ? usages[request.url] : usage };
      sendJson(response, 200, reply);
    }),
  );
  return Object.assign(provider, { url: server.url });
}

function userOn(provider, max_usd, entry = {}) {
  const capacity = [served("command", provider, { cost: "metered", price: PRICE, ...entry })];
  return userWith({ capacity, roles: { implement: { use: [capacity[0].name], may_spend: ["metered"], max_usd } } });
}

const call = async (lane, path, body) => (await callRelay(lane, path, body)).text();
const usedUsd = async (user) => (await user.plan()).budget.usedUsd;

test.for([
  [MESSAGES, { max_tokens: 32_000, thinking: { type: "enabled", budget_tokens: 31_999 } }],
  [MESSAGES, { max_tokens: 1500, system: "字".repeat(2000) }],
  [CHAT, { max_tokens: 32_000 }],
  [CHAT, { max_completion_tokens: 2000, n: 8 }],
  [CHAT, {}],
  [RESPONSES, { max_output_tokens: 64_000 }],
  [RESPONSES, { max_output_tokens: null }],
  [GEMINI, { generationConfig: { maxOutputTokens: 2000, candidateCount: 4 } }],
  [GEMINI, { generation_config: { temperature: 0 } }],
])("six Lanes that call %s with %j until they are stopped stay within the limit", async ([path, body]) => {
  const provider = await greedyProvider();
  const user = userOn(provider, 1);
  const lanes = await Promise.all(Array.from({ length: 6 }, () => user.open()));
  const outcomes = await Promise.all(
    lanes.map(async (lane) => {
      while (!lane.stop.aborted) await call(lane, path, body);
      return lane.finish(ENDED);
    }),
  );
  expect(provider.billedUsd).toBeGreaterThan(0.7);
  expect(provider.billedUsd).toBeLessThanOrEqual(1);
  expect(await usedUsd(user)).toBeCloseTo(provider.billedUsd, 6);
  expect(outcomes.map(({ failure }) => failure.kind)).toEqual(lanes.map(() => "budget"));
  for (const { thinking, max_tokens } of provider.bodies)
    expect(thinking?.budget_tokens ?? 0).toBeLessThan(max_tokens ?? 1);
});

test("Lanes whose replies are short take turns at a small limit, and none is turned away", async () => {
  const provider = await greedyProvider({ replyTokens: 50 });
  const user = userOn(provider, 0.5);
  const outcomes = await Promise.all(
    Array.from({ length: 6 }, async () => {
      const lane = await user.open();
      await call(lane, CHAT, { max_tokens: 32_000 });
      return lane.finish(ENDED);
    }),
  );
  expect(outcomes.flatMap(({ failure }) => failure ?? [])).toEqual([]);
  expect(provider.bodies.map(({ max_tokens }) => max_tokens > 5000)).toEqual(outcomes.map(() => true));
});

test("a long conversation reserves the provider's count for what it has sent before, not its bytes", async () => {
  const provider = await greedyProvider({
    usage: { prompt_tokens: 5000, prompt_tokens_details: { cached_tokens: 5000 }, completion_tokens: 1 },
  });
  const lane = await userOn(provider, 1, { price: { ...PRICE, cached: 1.5 } }).open();
  const messages = [];
  for (let turn = 0; turn < 5; turn++) {
    messages.push({ role: "user", content: `${turn} ${"word ".repeat(4000)}` });
    await call(lane, CHAT, { messages });
  }
  expect(provider.bodies.length).toBe(5);
  // The same length in new text could cost $1.88.
  await call(lane, CHAT, { messages: [{ role: "user", content: "else ".repeat(20_000) }] });
  expect([provider.bodies.length, (await lane.finish(ENDED)).failure.kind]).toEqual([5, "budget"]);
});

test.for([
  [RESPONSES, { previous_response_id: "resp_1" }],
  [
    MESSAGES,
    { messages: [{ content: [{ type: "document", source: { type: "url", url: "https://example.com/a" } }] }] },
  ],
])("input that %s does not show counts as a whole window", async ([path, body]) => {
  const provider = await greedyProvider();
  const lane = await userOn(provider, 1).open();
  await call(lane, path, body);
  expect([provider.bodies, (await lane.finish(ENDED)).failure.kind]).toEqual([[], "budget"]);
});

test.for([
  [MESSAGES, [{ name: "Read" }], [{ type: "web_search_20250305", name: "web_search" }]],
  [RESPONSES, [{ type: "function", name: "shell" }], [{ type: "web_search" }, { type: "code_interpreter" }]],
  [GEMINI, [{ functionDeclarations: [{ name: "read" }] }], [{ googleSearch: {} }]],
])("%s keeps the agent's tools, and loses those that the provider bills", async ([path, own, billed]) => {
  const provider = await greedyProvider({ replyTokens: 1 });
  const lane = await userOn(provider, 1).open();
  await call(lane, path, { tools: [billed, own].flat() });
  expect(provider.bodies[0].tools).toEqual(own);
  await lane.finish(ENDED);
});

test.for([
  [MESSAGES, { cache_creation_input_tokens: 1000 }, {}, 0.01875],
  [MESSAGES, { cache_creation_input_tokens: 1000, cache_creation: { ephemeral_1h_input_tokens: 400 } }, {}, 0.02325],
  [CHAT, { prompt_tokens: 1100, prompt_tokens_details: { cache_write_tokens: 1000 } }, {}, 0.02025],
  [CHAT, { prompt_tokens: 1000, cache_creation_input_tokens: 1000 }, {}, 0.01875],
  [RESPONSES, { input_tokens: 1000, input_tokens_details: { cache_write_tokens: 1000 } }, { cache_write: 15 }, 0.015],
])("%s prices the cache writes in %j", async ([path, usage, price, costUsd]) => {
  const lane = await userOn(await greedyProvider({ usage }), 5, { price: { ...PRICE, ...price } }).open();
  await call(lane, path);
  expect((await lane.finish(ENDED)).costUsd).toBe(costUsd);
});

test.for([
  ["reports no usage", { usage: null }],
  ["overruns a reply's limit", { keepsToLimit: false }],
])("a provider that %s is not used again", async ([, manner]) => {
  const user = userOn(await greedyProvider(manner), 50);
  const lane = await user.open();
  await call(lane, CHAT, { max_tokens: 100 });
  expect((await lane.finish(ENDED)).failure).toMatchObject({
    kind: "spend-rule",
    message: expect.stringContaining("--may-spend"),
  });
  expect((await user.plan()).choices).toEqual([]);
  expect(await usedUsd(user)).toBeGreaterThan(0);
});

test("a call whose end was not seen is charged in full, though it did not count while under way", async () => {
  const provider = await greedyProvider({ hold: () => new Promise(() => {}) });
  const user = userOn(provider, 5);
  const lane = await user.open();
  const calling = call(lane, CHAT, { max_tokens: 20_000 }).catch(() => "cut");
  await vi.waitFor(() => expect(provider.bodies.length).toBe(1), 60_000);
  expect(await usedUsd(user)).toBe(0);
  await lane.finish({ exitCode: null, stderr: "" });
  expect(await calling).toBe("cut");
  expect(await usedUsd(user)).toBeGreaterThanOrEqual(provider.billedUsd);
});

test("the limit lifts at midnight, and a job that runs past it is charged to the new day", async () => {
  const provider = await greedyProvider();
  const user = userOn(provider, 1);
  const lane = await user.open();
  await call(lane, CHAT);
  const { choices, refillsAt } = await user.plan();
  expect(choices).toEqual([]);
  onTestFinished(() => vi.useRealTimers());
  vi.useFakeTimers({ toFake: ["Date"], now: new Date(refillsAt) });
  expect((await user.plan()).choices.length).toBe(1);
  await call(lane, CHAT);
  await lane.finish(ENDED);
  expect([provider.bodies.length, (await user.plan()).choices]).toEqual([2, []]);
});

test("metered capacity on a saved login is refused under a limit, with the remedy", async () => {
  const user = userOn({}, 1, { name: "codex", agent: "codex", run: undefined, key_env: undefined, bin: "cat" });
  expect((await user.plan()).ruledOut).toMatchObject([
    { kind: "unmeterable", reason: expect.stringContaining("key_env") },
  ]);
  expect((await user.plan({ maySpend: "metered" })).choices.length).toBe(1);
});

test("a stream that a gateway ends in good order before its count has come is charged in full", async () => {
  const start = { type: "message_start", message: { model: "chosen", usage: { input_tokens: 10, output_tokens: 1 } } };
  const events = [start, ...Array.from({ length: 20 }, () => ({ type: "content_block_delta" }))];
  const gateway = await forThisTest(
    serveLoopback((request, raw, response) => {
      response.writeHead(200, { "content-type": "text/event-stream" });
      response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join(""));
    }),
  );
  const user = userOn(gateway, 5);
  const lane = await user.open();
  await call(lane, MESSAGES, { max_tokens: 20_000 });
  await lane.finish(ENDED);
  expect(await usedUsd(user)).toBeGreaterThan((20_000 * PRICE.out) / 1e6);
});

test("a conversation that outgrows an understated window stays within the limit", async () => {
  const provider = await greedyProvider({ replyTokens: 10 });
  const lane = await userOn(provider, 6, { context: 40_000 }).open();
  const messages = [];
  while (!lane.stop.aborted) {
    messages.push(`${messages.length}`.repeat(messages.length < 2 ? 20_000 : 30_000));
    await call(lane, CHAT, { messages, max_tokens: 10 });
  }
  await lane.finish(ENDED);
  expect(provider.bodies.length).toBeGreaterThan(3);
  expect(provider.billedUsd).toBeLessThanOrEqual(6);
});

test("a first call whose text is far over the stated window is not taken to fit in it", async () => {
  const provider = await greedyProvider({ replyTokens: 10 });
  const lane = await userOn(provider, 1, { context: 40_000 }).open();
  await call(lane, CHAT, { messages: ["word ".repeat(30_000)], max_tokens: 10 });
  expect([provider.bodies, (await lane.finish(ENDED)).failure.kind]).toEqual([[], "budget"]);
});

test("a call that is cut at once is charged in full and not repeated, and a link that is down costs nothing", async () => {
  let calls = 0;
  const flapping = await forThisTest(
    serveLoopback((request, raw, response) => {
      if (request.method === "POST") calls++;
      return calls > 0 ? void response.destroy() : sendJson(response, 404, {});
    }),
  );
  const user = userOn(flapping, 5);
  for (let launch = 0; launch < 2; launch++) {
    const lane = await user.open();
    await call(lane, CHAT, { max_tokens: 20_000 });
    expect((await lane.finish(ENDED)).failure.kind).toBe("outage");
    expect([calls, await usedUsd(user)]).toEqual([1, expect.closeTo(1.5, 1)]);
  }
});

test("a stream that runs past its reply's limit is hung up on, and its provider is not used again", async () => {
  let sent = 0;
  const endless = await forThisTest(
    serveLoopback(async (request, raw, response) => {
      if (request.method !== "POST") return sendJson(response, 404, {});
      response.writeHead(200, { "content-type": "text/event-stream" });
      for (; !response.destroyed && sent < 100_000; sent += 100, await sleep(10))
        response.write("data: {}\n\n".repeat(100));
      response.end();
    }),
  );
  const user = userOn(endless, 5);
  const lane = await user.open();
  await call(lane, CHAT, { max_tokens: 1000 }).catch(() => "cut");
  expect((await lane.finish(ENDED)).failure.kind).toBe("spend-rule");
  expect([sent < 10_000, (await user.plan()).choices]).toEqual([true, []]);
});

test("a model whose thinking no limit holds stays within the day's, however long it thinks", async () => {
  const provider = await greedyProvider({ keepsToLimit: false, replyTokens: 40_000 });
  const grok = { model: "x-ai/grok-4.6", context: 40_000 };
  const user = userOn(provider, 7, grok);
  const lanes = await Promise.all(Array.from({ length: 4 }, () => user.open()));
  await Promise.all(lanes.map((lane) => call(lane, CHAT, { max_tokens: 1000 })));
  const outcomes = await Promise.all(lanes.map((lane) => lane.finish(ENDED)));
  expect(outcomes.flatMap(({ failure }) => failure?.kind ?? [])).toEqual(["budget", "budget"]);
  expect(provider.billedUsd).toBeLessThanOrEqual(7);
  expect((await userOn(provider, 2, grok).plan()).ruledOut).toMatchObject([{ kind: "max-usd-too-low" }]);
});

test("an overrun that a cached input paid for is the last all the same", async () => {
  const usage = { prompt_tokens: 10, completion_tokens: 2500 };
  const user = userOn(await greedyProvider({ usage }), 50);
  const lane = await user.open();
  await call(lane, CHAT, { max_tokens: 1000, messages: ["word ".repeat(10_000)] });
  expect([(await lane.finish(ENDED)).failure.kind, (await user.plan()).choices]).toEqual(["spend-rule", []]);
});
