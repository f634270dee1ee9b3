import { createRepository, refusals, startModelServer, text } from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { userWith } from "./rig.js";

/** Calls its model until it is refused, with about 25,000 tokens each time. */
const SPENDER = `#!${process.execPath}
const { OPENAI_BASE_URL, OPENAI_API_KEY } = process.env;
const body = JSON.stringify({ messages: [{ role: "user", content: "word ".repeat(20000) }] });
const call = () => fetch(OPENAI_BASE_URL + "/chat/completions", { method: "POST", headers: { authorization: "Bearer " + OPENAI_API_KEY }, body });
(async () => { while ((await call()).ok); process.exit(1); })();
`;

async function userOn(script, entry, role = {}) {
  const model = await forThisTest(startModelServer(script));
  const user = userWith({});
  createRepository(user.cwd);
  const capacity = [
    scriptCapacity(`${user.root}/tools`, "spender", SPENDER, { model: "m", base_url: model.url, ...entry }),
  ];
  writeLanesConfig(user.laneHome, { capacity, roles: { implement: { use: ["spender"], ...role } } });
  return { model, ...user };
}

test("separate processes together stay within a role's daily limit", async () => {
  const reply = { blocks: [text("More.")], inputTokens: 15_000, outputTokens: 1000 };
  const user = await userOn(
    () => reply,
    { cost: "metered", price: { in: 2, out: 8 } },
    { may_spend: ["metered"], max_usd: 0.5 },
  );
  const jobs = await Promise.all(Array.from({ length: 4 }, () => user.lane(user.cwd, "dispatch", "Spend.")));
  expect(jobs.map(({ exitCode }) => exitCode)).toEqual([1, 1, 1, 1]);
  const spentUsd = user.model.requests.length * 0.038;
  expect(spentUsd).toBeGreaterThan(0.2);
  expect(spentUsd).toBeLessThanOrEqual(0.5);
  expect((await user.plan()).budget.usedUsd).toBeCloseTo(spentUsd);
});

test("the next process does not knock on what ran dry, and a dry run shows what `lane capacity` shows", async () => {
  const user = await userOn(() => refusals.quota({ "retry-after": "7200" }), {});
  await user.lane(user.cwd, "dispatch", "First.");
  const { refillsAt } = await user.plan();
  for (const command of [["dispatch", "Second."], ["dispatch", "--dry-run", "Third."], ["capacity"]]) {
    const { stdout, stderr } = await user.lane(user.cwd, ...command);
    expect(stdout + stderr).toMatch(new RegExp(`spender: You exceeded your current quota.*${refillsAt.slice(0, 16)}`));
  }
  expect(user.model.requests.length).toBe(1);
});
