import { rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { InputError, userConfigSchema } from "@lane-stack/lane-dispatch";
import { Ajv2020 } from "ajv/dist/2020.js";
import { expect, test } from "vitest";
import { parse } from "yaml";
import * as z from "zod";
import { script, userWith } from "./rig.js";

const CLEAN = `capacity:
  - { name: claude-plan, agent: claude, model: sonnet, cost: flat-rate, context: 200000 }
  - { name: my-script, agent: command, run: [/opt/writer], cost: free, context: 100000 }
  - { name: paid-api, agent: codex, model: some-model, cost: metered, context: 400000, price: { in: 2, out: 8 } }
roles:
  implement: { use: [claude-plan, my-script, paid-api] }
  review: { use: [paid-api], may_spend: [metered], max_usd: 2 }
parallel: 8
sandbox: on
`;

test("a role may spend free and flat-rate capacity unless it says otherwise", async () => {
  const { roles, parallel } = await userWith(CLEAN).load();
  expect([roles.implement.may_spend, roles.review.may_spend, parallel]).toEqual([
    ["free", "flat-rate"],
    ["metered"],
    8,
  ]);
});

test("with no file there is no capacity, and the sandbox is on", async () => {
  const user = userWith({});
  rmSync(join(user.laneHome, "lanes.yaml"));
  expect(await user.load()).toMatchObject({ capacity: [], sandbox: "on" });
  await expect(user.plan()).rejects.toThrow("lane doctor --apply");
});

test("an untidy file reads as the clean one", async () => {
  const untidy = CLEAN.replace("flat-rate", "Flat_Rate")
    .replace("agent: claude", "agent: Claude")
    .replace("200000", "200k")
    .replace("400000", "400_000")
    .replace("[metered]", "METERED")
    .replace("[/opt/writer]", "/opt/writer")
    .replace("sandbox: on", "sandbox: true\nsources:")
    .replaceAll("\n", "\r\n");
  expect(await userWith(`\uFEFF${untidy}`).load()).toEqual(await userWith(CLEAN).load());
});

test.for([
  [", max_usd: 2", "", /:7: .*daily limit.*max_usd/],
  ["[paid-api]", "[paid-apy]", /:7: .*Did you mean "paid-api"/],
  ["name: my-script", "name: claude-plan", /:3: .*used twice/],
  [", context: 200000", "", /:2: .*context/],
  ["model: sonnet", "model: sonnet, key_env: sk-ant-made-up", /^(?!.*made-up).*:2: .*name of an environment variable/s],
  ["model: sonnet", "model: sonnet, base_url: 'https://me:pw@example.com'", /:2: .*key_env/],
  ["agent: codex", "agent: qwen", /:4: .*base_url/],
  ["run: [/opt/writer], ", "", /:3: .*nothing to run/],
  ["max_usd", "max_usdd", /:7: .*max_usd/],
  ["parallel: 8", "env: [OPENAI_API_KEY]", /:8: .*outside the spend rule/],
  ["parallel: 8", "version: 2", /:8: .*newer/],
])("%j written as %j is refused, with its line and what to do", async ([from, to, message]) => {
  const error = await userWith(CLEAN.replace(from, to))
    .load()
    .catch((thrown) => thrown);
  expect(error).toBeInstanceOf(InputError);
  expect(error.message).toMatch(message);
});

test("a relative program is found beside lanes.yaml, never in the repository", async () => {
  const user = userWith({ capacity: [script("near", { run: ["./bin/writer"] })] });
  expect((await user.load()).capacity[0].run).toEqual([join(user.laneHome, "bin/writer")]);
});

test("the JSON Schema for editors is current, and accepts the documented file", async () => {
  const path = fileURLToPath(new URL("../../lanes.schema.json", import.meta.url));
  const schema = z.toJSONSchema(userConfigSchema, { io: "input" });
  await expect(`${JSON.stringify(schema, null, 2)}\n`).toMatchFileSnapshot(path);
  const isValid = new Ajv2020({ validateFormats: false }).compile(schema);
  expect([isValid(parse(CLEAN)), isValid(parse(CLEAN.replace("flat-rate", "cheap")))]).toEqual([true, false]);
});
