import { countNoun } from "@lane-stack/host";
import { expect, test } from "vitest";

test("a count is grouped by thousands, and its noun agrees with it", () => {
  const counted = [0, 1, 999, 1000, 123_456, 1_234_567].map((count) => countNoun(count, "card"));
  expect(counted).toEqual(["0 cards", "1 card", "999 cards", "1,000 cards", "123,456 cards", "1,234,567 cards"]);
});
