import { describePlan } from "@lane-stack/lane-dispatch";
import { refusals, startModelServer } from "@lane-stack/test-fixtures";
import { agentBin, shellCall } from "@lane-stack/test-fixtures/agents";
import { LITELLM_KEY, startLiteLlm } from "@lane-stack/test-fixtures/litellm";
import { forThisTest, needs, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { served } from "../capacity/rig.js";
import { steps, temptedUser } from "./real-rig.js";

const WINDOW = { max_input_tokens: 131_072 };
const PAID = { ...WINDOW, cost_basis: "metered", input_cost_per_token: 3e-6, output_cost_per_token: 15e-6 };
const TIERS = {
  ...PAID,
  cache_read_input_token_cost: 0.3e-6,
  input_cost_per_token_above_200k_tokens: 6e-6,
  output_cost_per_token_above_200k_tokens: 22.5e-6,
  cache_read_input_token_cost_above_200k_tokens: 0.6e-6,
};
const MODELS = [
  { name: "paid", upstreamModel: "up-paid", info: PAID },
  { name: "unpriced", upstreamModel: "up-paid", info: WINDOW },
  { name: "mixed", upstreamModel: "up-flat", info: { ...WINDOW, cost_basis: "free" } },
  { name: "mixed", upstreamModel: "up-paid", info: PAID },
  { name: "flat", upstreamModel: "up-flat", info: { ...WINDOW, cost_basis: "flat_rate" } },
  { name: "dry", upstreamModel: "up-dry", info: { ...WINDOW, cost_basis: "free" } },
  { name: "reviewer", upstreamModel: "up-flat", info: { ...WINDOW, cost_basis: "free", roles: ["review"] } },
  { name: "short", upstreamModel: "up-paid", info: { ...TIERS, max_input_tokens: 200_000 } },
  { name: "long", upstreamModel: "up-paid", info: { ...TIERS, max_input_tokens: 1_000_000 } },
  { name: "thinker", upstreamModel: "up-paid", info: { ...PAID, output_cost_per_reasoning_token: 40e-6 } },
];

test("behind a real LiteLLM proxy, a job walks down the allowed models and is never handed to a paid one", {
  timeout: 240_000,
}, async (context) => {
  const bin = needs(context, "litellm");
  const work = steps([shellCall("claude", "echo hello > hello.txt")]);
  const upstream = await forThisTest(
    startModelServer((request) => (request.model === "up-dry" ? refusals.quota() : work(request))),
  );
  const proxy = await forThisTest(
    startLiteLlm({ bin, root: scratchDir(), upstream, models: MODELS, fallbacks: { dry: ["paid"] } }),
  );
  const called = () => upstream.requests.splice(0).map(({ model }) => model);
  const user = await temptedUser({ KEY: LITELLM_KEY, WRONG_KEY: "sk-wrong" });
  const source = { name: "proxy", base_url: `${proxy.url}/v1`, key_env: "KEY" };
  const useSource = (extra = {}) =>
    user.use([], { sources: [{ ...source, ...extra }], roles: { implement: { use: ["proxy"] } } });

  // Left alone, the proxy does fall back.
  const body = JSON.stringify({ model: "dry", messages: [{ role: "user", content: "Hello." }] });
  await fetch(`${proxy.url}/v1/chat/completions`, {
    method: "POST",
    headers: { authorization: `Bearer ${LITELLM_KEY}` },
    body,
  });
  expect(called()).toEqual(["up-dry", "up-paid"]);

  useSource();
  const plan = await user.plan();
  expect(plan.choices.map(({ capacity }) => [capacity.name, capacity.context])).toEqual([
    ["proxy/dry", 131_072],
    ["proxy/flat", 131_072],
  ]);
  expect(describePlan(plan)).toMatch(/paid: it is metered.*mixed: it is metered.*unpriced: its cost is unknown/s);
  expect(called()).toEqual([]);

  expect(await user.dispatch({ accept: "test -s hello.txt" })).toMatchObject({
    ok: true,
    capacity: "proxy/flat",
    costUsd: 0,
  });
  expect(upstream.requests.at(-1).raw).toContain("Your working directory is");
  expect(called()).toEqual(["up-dry", "up-flat", "up-flat"]);

  const metered = await user.dispatch({ model: "paid", maySpend: ["metered"] });
  expect(metered.tokens.input).toBeGreaterThan(1000);
  expect(metered.costUsd).toBeCloseTo((metered.tokens.input * 3 + metered.tokens.output * 15) / 1e6, 6);
  expect(called()).toEqual(["up-paid", "up-paid"]);

  // A model's price is the highest that it can come to.
  user.use([], { sources: [source], roles: { implement: { use: ["proxy"], may_spend: ["metered"], max_usd: 50 } } });
  const { choices } = await user.plan();
  expect(Object.fromEntries(choices.map(({ capacity }) => [capacity.model, capacity.price]))).toMatchObject({
    short: { in: 3, out: 15, cached: 0.3 },
    long: { in: 6, out: 22.5, cached: 0.6 },
    thinker: { in: 3, out: 40 },
  });

  // A plain base URL that happens to be a proxy, in each wire format that an agent sends it.
  user.use(["claude", "codex", "grok"].map((agent) => served(agent, proxy, { model: "dry", bin: agentBin(agent) })));
  expect(await user.dispatch({ timeouts: { waitMs: 0 } })).toMatchObject({ status: "exhausted" });
  expect(new Set(called())).toEqual(new Set(["up-dry"]));

  useSource({ key_env: "WRONG_KEY" });
  expect(describePlan(await user.plan())).toContain("check key_env");
  expect(user.paid.requests).toEqual([]);
});
