import { asksForSummary, isCompactionDue } from "@lane-stack/compaction";
import { expect, test } from "vitest";

test.for([
  ["below 60% of a small window", { tokens: 119_999, window: 200_000 }, false],
  ["at 60% of a small window", { tokens: 120_000, window: 200_000 }, true],
  ["below 200,000 in a large window", { tokens: 199_999, window: 1e6 }, false],
  ["at 200,000 in a large window", { tokens: 200_000, window: 1e6 }, true],
  ["a little early with a cold cache", { tokens: 160_000, window: 1e6, isCacheCold: true }, true],
  ["much too early with a cold cache", { tokens: 150_000, window: 1e6, isCacheCold: true }, false],
  ["just after one that did not help", { tokens: 230_000, window: 1e6, settledTokens: 210_000 }, false],
  ["well after one that did not help", { tokens: 270_000, window: 1e6, settledTokens: 210_000 }, true],
])("compaction %s", ([, reading, isDue]) => {
  expect(isCompactionDue(reading)).toBe(isDue);
});

test("only an outright request for a summary counts as one", () => {
  expect(["Summarize the design", "please write a short summary"].map(asksForSummary)).toEqual([true, true]);
  expect(["keep the test summary", "do not summarise", ""].map(asksForSummary)).toEqual([false, false, false]);
});
