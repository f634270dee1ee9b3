import { planCompaction, sizeOf } from "@lane-stack/compaction";
import { createJevClient, fetchTransport } from "@lane-stack/jev";
import { called, conversationOf, readOf, said } from "@lane-stack/test-fixtures/conversations";
import { rawReply, startFakeJev } from "@lane-stack/test-fixtures/jev";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { resultIn } from "./reading.js";

async function withJev(script, deadlineMs = 60_000) {
  const fake = await forThisTest(startFakeJev(script));
  const client = createJevClient({ apiKey: fake.key, baseUrl: fake.url, transport: fetchTransport });
  return { fake, jev: { client, deadlineMs } };
}

test("Jev moves the budget to the call that it favours, and sees no result and no secret", async () => {
  const token = `ghp_${"a1B2".repeat(9)}`;
  const ledger = called(readOf("ledger"));
  const before = [
    said("user", `Use ${token} to push.`),
    ...ledger,
    ...called({ tool: "mcp__db", input: { password: "hunter2hunter2" }, output: "connected" }),
    ...conversationOf(8),
  ];
  // As users report it: every answer is far below one half.
  const { fake, jev } = await withJev(({ state }) =>
    Object.fromEntries(
      state.conversation
        .filter(({ name }) => name)
        .map(({ name, text }) => [name, text.includes("ledger") ? 0.3 : 0.14]),
    ),
  );
  const [local, asked] = [await planCompaction(before), await planCompaction(before, { jev })];

  expect(asked.jev).toBe("answered");
  expect(resultIn(asked.messages, ledger).length).toBeGreaterThan(resultIn(local.messages, ledger).length + 1000);
  expect(asked.charsAfter).toBeLessThan(sizeOf(before) * 0.355);
  const sent = fake.requests.map(({ raw }) => raw).join();
  for (const shown of ["Rename the limit", "now says ceiling", "npm test -- part3x", "characters"])
    expect(sent).toContain(shown);
  for (const hidden of [token, "hunter2", "ledgerStep", "handles case"]) expect(sent).not.toContain(hidden);
});

test.for([
  ["gives every call the same answer", () => undefined, "answered", undefined],
  ["is behind a firewall", () => rawReply(403, "<html>Blocked</html>"), "blocked", undefined],
  ["stalls", () => new Promise(() => {}), "timeout", 50],
])("when Jev %s, the local ranking stands", async ([, script, outcome, deadlineMs]) => {
  const before = conversationOf(5);
  const { jev } = await withJev(script, deadlineMs);
  const plan = await planCompaction(before, { jev });
  expect(plan.jev).toBe(outcome);
  expect(plan.messages).toEqual((await planCompaction(before)).messages);
});

test("a conversation of 600 calls still fits Jev's limits, with prompts among them", async () => {
  const { fake, jev } = await withJev();
  expect((await planCompaction(conversationOf(150), { jev })).jev).toBe("answered");
  expect(fake.requests[0].raw).toContain("The part149x module now says");
});
