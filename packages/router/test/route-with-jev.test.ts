import { createJevClient, fetchTransport } from "@lane-stack/jev";
import { routeWithJev } from "@lane-stack/router";
import { startFakeJev } from "@lane-stack/test-fixtures/jev";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";

/** A clock that stands still, so that a busy machine cannot miss the deadline. */
const clock = { now: () => 0, after: () => ({ cancel() {} }) };

async function ask(input, answers) {
  const fake = await forThisTest(startFakeJev(() => answers));
  const transport = (url, init) => fetchTransport(url, { ...init, timeoutMs: 60_000 });
  const jev = createJevClient({ apiKey: fake.key, baseUrl: fake.url, transport, clock });
  return { ...(await routeWithJev(input, jev)), sent: fake.requests.map(({ state }) => state) };
}

const unsure = (choice) => ({ choice, confidence: 0.35 });

test.for([
  ["the sidebar", { kind: "mechanical", effort: "low", risk: 0 }, { by: "jev", effort: "low", model: "haiku" }],
  [
    "the sidebar",
    { kind: "mechanical", effort: "low", risk: 0.9 },
    { task: "risky", effort: "high", model: undefined },
  ],
  ["the sidebar", { kind: "standard", effort: "low", risk: 0 }, { effort: "low", model: "sonnet" }],
  ["the sidebar", { kind: "standard", effort: "high", risk: 0 }, { effort: "high", model: undefined }],
  ["the sidebar", { kind: unsure("mechanical"), effort: unsure("low"), risk: 0 }, { by: "local", task: "unsure" }],
  ["the sidebar", { kind: "mechanical", effort: "low", risk: 0.45 }, { by: "local", task: "unsure" }],
  ["rename the orders table", { kind: "mechanical", effort: "low", risk: 0 }, { by: "local", task: "unsure" }],
])("%s, answered %j, gives %j", async ([prompt, answers, expected]) => {
  expect(await ask({ prompt }, answers)).toMatchObject(expected);
});

test("what the assistant said is sent only with a short reply, and a long prompt is cut", async () => {
  const messages = [{ role: "assistant", content: "Shall I widen the sidebar?" }];
  expect((await ask({ prompt: "yes", messages })).sent).toEqual([{ request: "yes", proposal: messages[0].content }]);
  const long = await ask({ prompt: "sidebar ".repeat(5000), messages }, { kind: "mechanical", effort: "low", risk: 0 });
  expect([Object.keys(long.sent[0]), long.sent[0].request.length]).toEqual([["request"], 4000]);
  expect(long.effort).not.toBe("low");
});
