import { expect, test } from "vitest";
import { factory, writes } from "./factory.js";

test("a card whose own check is narrow cannot stop the project's tests, and its neighbour still merges", async () => {
  const f = factory(
    { a: { does: "echo 'exit 0' > src/lib.sh", owns: "src" }, b: writes("b") },
    { files: { "src/lib.sh": "", "test/all.sh": ". src/lib.sh; echo ok 1" }, policy: { checks: "sh test/all.sh" } },
  );
  expect((await f.lane("run", "work", "--merge")).stdout).toMatch(/needs approval: it weakens the tests/);
  expect([f.read("src/lib.sh"), (await f.card("b")).status]).toEqual(["", "merged"]);
  await f.lane("approve", "work", "a");
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
});

test("nor can it have one of them skipped, and add another", async () => {
  const f = factory(
    { a: { does: "echo '2 passed, 1 skipped' > src/report", owns: "src" } },
    {
      files: { "src/report": "2 passed", "test/all.sh": "echo $(cat src/report) in 1s" },
      policy: { checks: "sh test/all.sh" },
    },
  );
  expect((await f.lane("run", "work", "--merge")).stdout).toMatch(/needs approval: it weakens the tests.*now skips 1/);
});
