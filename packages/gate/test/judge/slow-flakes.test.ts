import { expect, onTestFinished, test, vi } from "vitest";
import { findOwnFlake, PASSES_AFTER_FLAKE } from "../../src/checks/flakes.js";

const FAILURE = { command: "npm test", cwd: "", output: "FAIL: the clock test" };

test.for([
  ["ten minutes, and passes", 10, 0, [1, 0]],
  ["ten minutes, and fails", 10, 1, [1, 2]],
  ["two minutes, and fails late", 2, 3, [3, 8]],
  ["six seconds, and fails last", 0.1, 7, [7, 16]],
])("a flake's further runs are bounded where the suite takes %s", async ([, minutes, failingRun, expected]) => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const counts = [0, 0];
  const runOn = (side) => async () => {
    vi.setSystemTime(Date.now() + minutes * 60_000);
    return ++counts[side] === failingRun && side === 0 ? FAILURE : undefined;
  };
  const relapse = await findOwnFlake({ onWork: runOn(0), onBase: runOn(1) }, PASSES_AFTER_FLAKE);
  expect([counts, relapse]).toEqual([expected, failingRun ? FAILURE : undefined]);
});
