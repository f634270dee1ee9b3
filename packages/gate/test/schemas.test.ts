import { createRequire } from "node:module";
import { expect, test } from "vitest";
import * as z from "zod";
import { cardSchema } from "../src/cards/card-schema.js";
import { runSchema } from "../src/cards/run-folder.js";
import { policySchema } from "../src/policy/policy-schema.js";
import { receiptSchema } from "../src/receipts/receipt.js";
import { verdictSchema } from "../src/review/verdict.js";

const FORMATS = {
  card: ["A task card", cardSchema],
  run: ["A run's run.yaml", runSchema],
  policy: ["A project's .agents/lanes.yaml", policySchema],
  receipt: ["A card's acceptance.json", receiptSchema],
  verdict: ["A reviewer's verdict", verdictSchema],
};

/** Adds the shorter spellings that the readers turn into the full form before zod sees it. */
function lenient(_, node) {
  if (!node?.orItsItem && !node?.orText) return node;
  const { orItsItem, orText: _orText, description, default: fallback, ...strict } = node;
  return {
    description,
    default: fallback,
    anyOf: [strict, orItsItem ? strict.items : { type: ["string", "boolean"] }],
  };
}

function published(name) {
  const [title, schema] = FORMATS[name];
  return JSON.parse(JSON.stringify({ title, ...z.toJSONSchema(schema, { io: "input" }) }), lenient);
}

// To write them again: npx vitest run packages/gate/test/schemas.test.ts --update
test.each(Object.keys(FORMATS))("the published JSON Schema of a %s is current", async (name) => {
  await expect(`${JSON.stringify(published(name), null, 2)}\n`).toMatchFileSnapshot(`../schemas/${name}.schema.json`);
});

test("an editor that uses the schemas accepts what the readers accept, and marks what they refuse", () => {
  const Ajv = createRequire(new URL("../../lane-dispatch/", import.meta.url))("ajv/dist/2020.js").default;
  const isValid = (name, value) => new Ajv({ allowUnionTypes: true }).validate(published(name), value);
  const card = { id: 1, objective: "Do it.", owns_paths: "src", promise: "soon" };
  expect(isValid("card", { ...card, verification: ["npm test", { command: "ls", cwd: "web" }] })).toBe(true);
  expect(isValid("card", { ...card, verification: [{ cwd: "web" }] })).toBe(false);
  expect(
    isValid("policy", { setup: "npm ci", checks: "npm test", review: "off", paths: { ui: [{ regex: "^web/" }] } }),
  ).toBe(true);
  expect(isValid("policy", { cheks: "npm test" })).toBe(false);
});
