import { join } from "node:path";
import { expect, test } from "vitest";
import { checkCounter } from "./check-counter.js";
import { factory, writes } from "./factory.js";

const FILES = { lib: "old\n", "probe.sh": "grep -q old lib\n" };
const BREAKS = { does: "echo new > lib", owns: "lib" };

async function afterEarlierRun(earlier, card, policy = {}) {
  const f = factory({ a: card }, { files: FILES, policy: { attempts: 1, ...policy } });
  f.addCards({ x: earlier }, "first");
  await f.lane("run", "first", "--merge");
  await f.lane("run", "work", "--merge");
  return f;
}

test.for([
  ["names the changed file", writes("x", { check: "sh probe.sh lib" }), { checks: "sh -c :" }],
  [
    "guards paths that its card owned",
    writes("x", { owns: ["x", "lib"], check: "sh probe.sh" }),
    { checks: "sh -c :" },
  ],
  ["is the only test that the project has", writes("x", { check: "sh probe.sh" }), {}],
])("an earlier run's check holds work that breaks it, where it %s", async ([, earlier, policy]) => {
  const f = await afterEarlierRun(earlier, BREAKS, policy);
  expect([f.onMain("lib"), (await f.card("a")).reason]).toEqual([
    "old",
    expect.stringContaining("merged card first/x"),
  ]);
  f.repo.write({ ".agents/runs/first": null });
  await f.lane("retry", "work", "a");
  await f.lane("run", "work", "--merge");
  expect(f.onMain("lib")).toBe("new");
});

test.for([
  ["only looks at a file", "grep -q old lib", {}],
  ["meets a card that may rewrite tests", "sh probe.sh", { rewrites_tests: true }],
  ["runs a file that is gone", "sh probe.sh", { does: "echo new > lib; rm probe.sh", owns: ["lib", "probe.sh"] }],
])("an earlier run's check gives way where it %s", async ([, check, more]) => {
  const f = await afterEarlierRun(writes("x", { check }), { ...BREAKS, ...more });
  expect(f.onMain("lib")).toBe("new");
});

test("after fifty runs, a batch runs the checks of the newest cards alone", async () => {
  const { ask, calls } = await checkCounter();
  const f = factory({ a: BREAKS }, { files: FILES });
  for (let run = 1; run <= 50; run++) {
    f.addCards({ x: { ...BREAKS, check: ask(run) } }, `run${run}`);
    f.repo.git("commit", "--allow-empty", "-m", `Earlier work\n\nLane-Card: run${run}/x`);
  }
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect(calls.map(Number)).toEqual([50, 49, 48, 47, 46, 45, 44, 43]);
});

test("cards of two runs may make the same small change", async () => {
  const appends = { does: "echo one >> lib", owns: "lib" };
  expect((await afterEarlierRun(appends, appends)).onMain("lib")).toBe("old\none\none");
});

test("work elsewhere in a project with tests runs no earlier check", async () => {
  const { ask, count } = await checkCounter();
  await afterEarlierRun(writes("x", { check: ask("earlier") }), writes("a"), { checks: "sh probe.sh" });
  // The judge runs it on the card and on its base.
  expect(count("earlier")).toBeLessThanOrEqual(2);
});

test.for([
  ["appends a line", "echo one >> log", "--no-tags"],
  ["bumps a number", "echo version $(($(cut -c9- version) + 1)) > next; mv next version", "--no-tags"],
  ["adds a numbered file", "echo create table > db/$(($(ls db | wc -l) + 1)).sql", "--no-tags"],
  ["appends a line, in a shallow clone", "echo one >> log", "--depth=1"],
])("a clone does not merge a card that %s again, after a squash with no trace of it", async ([, does, option]) => {
  const files = { log: "start\n", version: "version 1\n", "db/1.sql": "start\n" };
  const f = factory(
    { a: { does, owns: ["log", "version", "db"] }, b: { does: "echo two >> b", owns: "b" } },
    { files },
  );
  f.repo.git("add", ".agents");
  f.repo.git("commit", "-m", "Plan");
  await f.lane("run", "work", "--merge");
  f.repo.git("reset", "--soft", "HEAD~2");
  f.repo.git("commit", "-m", "Tuesday's work");
  f.addCards({ c: writes("c") });
  f.repo.git("add", ".agents");
  f.repo.git("commit", "-m", "Plan more");
  f.repo.git("clone", option, `file://${f.repo.path}`, "../clone");
  const lane = (...args) => f.user.lane(join(f.root, "clone"), ...args);
  const merged = () => f.repo.git("-C", "../clone", "diff", "--name-only", "origin/main", "main");

  expect((await lane("run", "work", "--merge")).stdout).toContain("has made the same change");
  expect(merged()).toBe("c");
  await lane("retry", "work", "b");
  await lane("run", "work", "--merge");
  expect(merged()).toBe("b\nc");
});

test("the user's own commit to a card's file does not hold the card", async () => {
  const f = factory({ a: { does: "echo one >> log", owns: "log" } }, { files: { log: "" } });
  f.repo.git("add", ".agents");
  f.repo.git("commit", "-m", "Plan");
  f.repo.commit({ log: "mine\n" });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
});
