import { sourceOf } from "@lane-stack/test-fixtures/conversations";
import { expect, test } from "vitest";
import { TextStore } from "../../src/savings/text-store.js";

test("no part of a stored text is ruled out, in any script, and a name that it lacks is", () => {
  const text = `${sourceOf("cart", 3)}\nконец 終わり 🎉 \uffff done`;
  const store = new TextStore();
  store.add(text);
  const parts = [1, 5, 6, 7, 20].flatMap((length) => Array.from(text, (_, at) => text.slice(at, at + length)));
  expect(parts.filter((part) => !store.mayHold(part) || !store.holds(part))).toEqual([]);
  expect(store.mayHold("basketTotal1")).toBe(false);
});
