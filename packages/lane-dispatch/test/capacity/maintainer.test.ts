import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describePlan, listCapacity } from "@lane-stack/lane-dispatch";
import { expect, test } from "vitest";
import { script, userWith, writeFiles } from "./rig.js";

const SOURCE = { name: "ranked", type: "litellm-maintainer", base_url: "http://127.0.0.1:1" };
const route = (alias, extra = {}) => ({
  alias,
  cost_basis: "flat_rate",
  recommendable: true,
  context_tokens: 200_000,
  refills_at: null,
  ...extra,
});
const ROWS = [
  {
    routes: [
      route("dry", {
        recommendable: false,
        not_recommended_because: "exhausted",
        reason: "quota_exhausted",
        refills_at: "2099-01-01T02:00:00+02:00",
      }),
    ],
  },
  {
    routes: [
      route("best", { wide_alias: "best[1m]", new_field: 1 }),
      route("own-login", { cost_basis: "passthrough" }),
    ],
  },
  { routes: [route("gentle", { fair_use: true }), route("unsized", { cost_basis: "free", context_tokens: null })] },
  {
    routes: [
      route("borrowed-rate", {
        cost_basis: "metered",
        rate_source: "reference",
        input_usd_per_1m_tokens: 1,
        output_usd_per_1m_tokens: 2,
      }),
    ],
  },
];
const models = ({ choices }) => choices.map(({ capacity }) => capacity.model);

function userWithGuidance(guidance, config = {}) {
  const user = userWith({ sources: [SOURCE], ...config });
  writeFiles(user.root, {
    "bin/litellm-maintainer": '#!/bin/sh\necho "$@" > asked; cat guidance.json',
    "home/guidance.json": guidance,
  });
  return user;
}

test("routes keep their rank; a spent one gives its refill, and a fair-use one runs only when named", async () => {
  const roles = {
    implement: { use: ["ranked"] },
    review: { use: ["ranked/gentle", "ranked"], may_spend: ["flat-rate", "metered"], max_usd: 1 },
  };
  const user = userWithGuidance({ schema_version: "3", rows: ROWS }, { roles });
  const asked = () => readFileSync(join(user.home, "asked"), "utf8").trim();

  const plan = await user.plan();
  expect([models(plan), plan.refillsAt, asked()]).toEqual([
    ["best", "unsized"],
    "2099-01-01T00:00:00.000Z",
    "guidance --for coding --json",
  ]);
  expect(describePlan(plan)).toContain("context window is unknown");

  const review = await user.plan({ role: "review" });
  expect([models(review), asked()]).toEqual([["gentle", "best"], "guidance --for reasoning --json"]);
  expect(review.ruledOut.at(-1)).toMatchObject({ name: "ranked/borrowed-rate", kind: "unmeterable" });
  expect(models(await user.plan({ model: "gentle" }))).toEqual(["gentle"]);
  expect(models(await user.plan({ model: "own-login", maySpend: "metered" }))).toEqual([]);
  expect(await listCapacity(await user.load(), user.env)).toContainEqual(
    expect.objectContaining({ name: "ranked/gentle", roles: ["review"] }),
  );
});

test("routes that share an allowance run dry together", async () => {
  const routes = [route("a", { allowance_id: "pool:x" }), route("b", { allowance_id: "pool:x" }), route("c")];
  const user = userWithGuidance({ schema_version: "3", rows: [{ routes }] });
  await (await user.open()).finish({ exitCode: 1, stderr: "You exceeded your current quota" });
  expect(models(await user.plan())).toEqual(["c"]);
});

test.for([
  [{ schema_version: "4", rows: ROWS }, "schema version 4"],
  ["not JSON", "not a list of models"],
  [undefined, "litellm-maintainer is not installed"],
])("a source that cannot be read is passed over, with the reason (%#)", async ([guidance, reason]) => {
  const config = { sources: [SOURCE], capacity: [script("local")] };
  const plan = await (guidance ? userWithGuidance(guidance, config) : userWith(config)).plan();
  expect([models(plan), plan.ruledOut[0].reason]).toEqual([["local"], expect.stringContaining(reason)]);
});
