import { join } from "node:path";
import { laneUser } from "@lane-stack/test-fixtures";
import { expect, test } from "vitest";
import { checkCounter } from "./check-counter.js";
import { factory, writes } from "./factory.js";

test.for([
  ["its own check", (run) => run % 2 === 1, undefined],
  ["the project's check", (run) => run === 1 || run === 7, []],
  ["a check that only the queue runs", (run) => run % 2 === 1, ["true"]],
])("a card that makes %s fail only sometimes does not merge", async ([, fails, own]) => {
  const { ask } = await checkCounter((_, run) => fails(run));
  const check = `test ! -f a || ${ask("new")}`;
  const checks = own ? [check] : [];
  const f = factory({ a: writes("a", { verification: own ?? [check] }) }, { policy: { checks, attempts: 1 } });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(1);
  expect([f.filesOnMain().includes("a"), (await f.card("a")).status]).toEqual([false, "blocked"]);
});

test.for([
  ["a flake", [1, 3, 9]],
  ["two failures", [1, 2, 4]],
])("after %s, the next attempt does not pass on one lucky run", async ([, failing]) => {
  const { ask } = await checkCounter((_, run) => failing.includes(run));
  const card = { does: "echo more >> a", owns: "a", check: `test ! -f a || ${ask("new")}` };
  const f = factory({ a: card }, { policy: { attempts: 2 } });
  await f.lane("run", "work", "--merge");
  expect(await f.outcomes("a")).toEqual(["refused", "refused"]);
  expect((await f.card("a")).reason).toContain("in only some runs");
});

test("a flake of the base costs no attempt, and is no cover for a new one", async () => {
  const { ask } = await checkCounter((_, run) => run % 2 === 1);
  const flake = (name, as = name) => `${ask(as)} || { echo "FAIL: the ${name} test"; exit 1; }`;
  const check = `if test -f b; then ${flake("new")}; elif test -f a; then ${flake("old")}; else ${flake("old", "base")}; fi`;
  const f = factory({ a: writes("a", { check }) }, { policy: { attempts: 1 } });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  f.addCards({ b: writes("b", { check }) });
  await f.lane("run", "work", "--merge");
  expect(await f.statuses()).toEqual({ a: "merged", b: "blocked" });
});

test("a check that never fails runs once, and one that failed once runs until it has passed eight times", async () => {
  const { ask, count } = await checkCounter((name, run) => name === "once" && run === 1);
  const f = factory({ a: writes("a", { verification: [ask("once"), ask("never")] }) });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect([count("once"), count("never")]).toEqual([9, 1]);
});

test.for([
  ["the change", "test ! -f a || ", 1],
  ["the base", "", 0],
])("an Actions job that is run again tells a flake of %s", async ([, guard, exitCode]) => {
  const { ask } = await checkCounter((_, run) => run % 3 === 0);
  const f = factory({}, { policy: { checks: [`mkdir out && { ${guard}${ask("suite")}; }`] } });
  f.repo.commit({ a: "" });
  const { lane } = laneUser(join(f.root, "runner"), { GITHUB_RUN_ATTEMPT: "2" });
  expect((await lane(f.repo.path, "gate", "run-checks")).exitCode).toBe(exitCode);
});
