import { expect, test } from "vitest";
import { Gathering } from "../../src/local/merge/batches.js";

/** A card is accepted every `stepMs`. Returns how many are in the batch when its wait of `gatherMs` ends, and when. */
function gather(cards, stepMs, gatherMs) {
  const gathering = new Gathering();
  for (let size = 1; ; size++) {
    gathering.note(size, (size - 1) * stepMs);
    const endsAt = gathering.endsAt(gatherMs);
    if (size === cards || endsAt < size * stepMs) return [size, endsAt];
  }
}

test("a batch waits while cards keep joining it, but not once it is large or five minutes old", () => {
  expect(gather(10, 3000, 2000)).toEqual([1, 2000]);
  expect(gather(10, 1000, 2000)).toEqual([10, 11_000]);
  expect(gather(200, 1000, 2000)).toEqual([18, 17_000]);
  expect(gather(200, 90_000, 100_000)).toEqual([4, 300_000]);
});
