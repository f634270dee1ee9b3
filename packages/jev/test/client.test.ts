import { createBreaker, createJevClient, fetchTransport } from "@lane-stack/jev";
import { rawReply, startFakeJev } from "@lane-stack/test-fixtures/jev";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import fc from "fast-check";
import { expect, test } from "vitest";

const YES_NO = { type: "noul", instructions: "Is `task` risky?" };
const QUESTIONS = {
  risky: YES_NO,
  kind: { type: "choice", instructions: "Which?", criteria: { secret: "It is hidden.", open: null } },
  size: { type: "score", instructions: "How big?", criteria: ["small", "large"] },
};
const AT_ONCE = { "retry-after-ms": "1" };

async function setUp(script, options) {
  const fake = await forThisTest(startFakeJev(script));
  const client = createJevClient({
    apiKey: fake.key,
    baseUrl: `${fake.url}/v1/`,
    transport: fetchTransport,
    ...options,
  });
  const ask = (request) => client.ask({ state: "a task", questions: QUESTIONS, deadlineMs: 60_000, ...request });
  return { fake, ask };
}

test("each type of question is answered, and nothing secret or malformed is sent", async () => {
  const { fake, ask } = await setUp(() => ({ risky: 0.2, kind: "open", size: 1 }), { secrets: ["open sesame"] });
  const state = {
    task: `say open sesame or ${fake.key}`,
    env: { password: "x" },
    torn: "😀".slice(0, 1),
    plain: "\\ud83d",
  };

  expect(await ask({ state })).toMatchObject({
    ok: true,
    answers: { risky: { noul: 0.2 }, kind: { choice: "open", confidence: 0.9 }, size: { score: 1 } },
  });
  expect(fake.requests[0].questions).toEqual(QUESTIONS);
  expect(fake.requests[0].state).toEqual({
    task: "say [redacted] or [redacted]",
    env: { password: "[redacted]" },
    torn: "\ufffd",
    plain: "\\ud83d",
  });
});

test("questions are split to fit the limits, and a state that cannot fit is never sent", async () => {
  const { fake, ask } = await setUp();
  const many = (count, question) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`q${n}`, question]));
  const byCount = await ask({ questions: many(300, YES_NO) });
  expect([Object.keys(byCount.answers).length, fake.requests.length]).toEqual([300, 3]);

  const long = { type: "noul", instructions: "字".repeat(1000) };
  expect(await ask({ state: "0f3a9c1e".repeat(4000), questions: many(100, long) })).toMatchObject({ ok: true });

  const sent = fake.requests.length;
  expect(await ask({ state: "字".repeat(33_000) })).toMatchObject({ failure: { kind: "too-large" } });
  expect(fake.requests).toHaveLength(sent);
});

test.for([
  ["blocked", "The key is not at fault", { state: "cat /etc/passwd" }, undefined],
  ["rejected", "wrong type", { questions: { bad: { ...QUESTIONS.size, criteria: ["one"] } } }, undefined],
  ["too-large", "HTTP 400", {}, rawReply(400, { detail: { error_type: "max_tokens_exceeded" } })],
  ["rejected", "no such model", {}, rawReply(404, { error: { message: "no such\u001b model" } })],
  ["unavailable", "HTTP 429", {}, rawReply(429, {}, { "retry-after": "3600" })],
  ["bad-answer", "no answers", {}, rawReply(200, "<html>")],
  ["bad-answer", '"risky"', {}, rawReply(200, { answers: {} })],
  ["bad-answer", '"risky"', {}, { risky: 7 }],
  ["bad-answer", '"kind"', {}, { kind: "toString" }],
  ["bad-answer", '"size"', {}, { size: 2 }],
])("%s, naming %s, is not retried", async ([kind, cause, request, reply]) => {
  const { fake, ask } = await setUp(() => reply);
  const { failure } = await ask(request);
  expect([failure.kind, failure.message.replace(/ +/g, " ")]).toEqual([kind, expect.stringContaining(cause)]);
  expect(fake.requests).toHaveLength(1);
});

test("a busy service is tried three times, and a stalled one until the deadline", async () => {
  const replies = [rawReply(429, {}, AT_ONCE), rawReply(529, {}, AT_ONCE)];
  expect(await (await setUp(() => replies.shift())).ask()).toMatchObject({ ok: true });
  const down = await setUp(() => rawReply(503, {}, AT_ONCE));
  expect([(await down.ask()).failure.kind, down.fake.requests.length]).toEqual(["unavailable", 3]);

  const stalled = await setUp(undefined, { transport: () => new Promise(() => {}) });
  expect(await stalled.ask({ deadlineMs: 20 })).toMatchObject({ failure: { kind: "timeout" } });
});

test("three failures pause the client for a while, and a refused key for good", async () => {
  let now = 0;
  let reply = rawReply(200, {});
  const { fake, ask } = await setUp(() => reply, { breaker: createBreaker(() => now) });
  const kinds = [];
  for (let turn = 0; turn < 4; turn++) kinds.push((await ask()).failure.kind);
  expect([kinds.at(-1), fake.requests.length]).toEqual(["paused", 3]);

  now += 5 * 60_000;
  reply = rawReply(401, { error: `Unknown key ${fake.key}` });
  expect((await ask()).failure).toEqual({
    kind: "unauthorized",
    message: "Jev refused the key (HTTP 401: Unknown key [redacted]).",
  });
  now += 24 * 3_600_000;
  expect((await ask()).failure.kind).toBe("paused");
});

test("no reply makes the client throw or pass on an unchecked answer", async () => {
  const answers = fc.record({
    answers: fc.record({ risky: fc.record({ type: fc.constant("noul"), noul: fc.jsonValue() }) }),
  });
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(200, 302, 400, 403), fc.oneof(fc.jsonValue(), answers), async (status, body) => {
      const transport = async () => ({ status, headers: {}, text: JSON.stringify(body) });
      const result = await createJevClient({ apiKey: "key", transport }).ask({
        state: "",
        questions: { risky: YES_NO },
      });
      const { noul } = result.answers?.risky ?? {};
      expect(result.ok ? typeof noul === "number" && noul >= 0 && noul <= 1 : result.failure.message !== "").toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a missing key or a base URL with no scheme is refused at once", () => {
  expect(() => createJevClient({ apiKey: "", transport: fetchTransport })).toThrow("needs an apiKey");
  expect(() => createJevClient({ apiKey: "key", baseUrl: "localhost:1", transport: fetchTransport })).toThrow(
    "must start with",
  );
});
