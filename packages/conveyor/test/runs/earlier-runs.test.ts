import { join } from "node:path";
import { expect, test } from "vitest";
import { checkCounter } from "./check-counter.js";
import { factory, writes } from "./factory.js";

const PROBE = "grep -q old lib\n";
const FILES = { lib: "old\n", "probe.sh": PROBE, "test/lib.sh": PROBE, "test/other.sh": "true\n" };
const BREAKS = { does: "echo new > lib", owns: "lib" };

async function afterEarlierRun(earlier, card, policy = {}) {
  const f = factory({ a: card }, { files: FILES, policy: { attempts: 1, ...policy } });
  f.addCards({ x: earlier }, "first");
  await f.lane("run", "first", "--merge");
  await f.lane("run", "work", "--merge");
  return f;
}

const HAS_TESTS = { checks: "sh -c :" };
const PROBES = writes("x", { check: "sh probe.sh" });
const alsoDoes = (does, more = {}) => ({ does: `${BREAKS.does}; ${does}`, owns: "**", ...more });

test("an earlier run's check holds work that breaks what it loads, until the user retires it", async () => {
  const f = await afterEarlierRun(PROBES, BREAKS, HAS_TESTS);
  expect([f.onMain("lib"), (await f.card("a")).reason]).toEqual([
    "old",
    expect.stringMatching(/merged card first\/x.* retire it by deleting \.agents\/runs\/first\/tasks\/x\.yaml/),
  ]);
  f.repo.write({ ".agents/runs/first/tasks/x.yaml": null });
  await f.lane("retry", "work", "a");
  await f.lane("run", "work", "--merge");
  expect(f.onMain("lib")).toBe("new");
});

test.for([
  ["may rewrite another test", "sh probe.sh", alsoDoes("echo : > test/other.sh", { rewrites_tests: "test/other.sh" })],
  ["may rewrite any test", "sh probe.sh lib", { ...BREAKS, rewrites_tests: true }],
  ["deletes the script that it runs", "sh probe.sh", alsoDoes("rm probe.sh")],
  ["adds a comment to the test that it runs", "sh test/lib.sh", alsoDoes("echo '# Note' >> test/lib.sh")],
])("an earlier run's check holds a card that %s", async ([, check, card]) => {
  const f = await afterEarlierRun(writes("x", { check }), card, HAS_TESTS);
  expect([f.onMain("lib"), (await f.card("a")).reason]).toEqual(["old", expect.stringContaining("card first/x")]);
});

test.for([
  ["a workflow", "old", "mkdir -p .github/workflows; echo x > .github/workflows/ci.yml"],
  ["the test that it runs", "new", "echo false > test/lib.sh"],
])("after the user approves a change to %s, an earlier check leaves main %s", async ([, onMain, does]) => {
  const f = await afterEarlierRun(writes("x", { check: "sh test/lib.sh" }), alsoDoes(does), HAS_TESTS);
  expect((await f.lane("approve", "work", "a")).exitCode).toBe(0);
  await f.lane("run", "work", "--merge");
  expect(f.onMain("lib")).toBe(onMain);
});

test.for([
  ["only looks at a file", "grep -q old lib", BREAKS],
  ["runs a file that the card may rewrite", "sh probe.sh", alsoDoes("rm probe.sh", { rewrites_tests: "probe.sh" })],
  ["runs a test that has moved", "sh test/lib.sh", alsoDoes("sed s/old/new/ test/lib.sh > test/b.sh; rm test/lib.sh")],
])("an earlier run's check gives way where it %s", async ([, check, card]) => {
  const f = await afterEarlierRun(writes("x", { check }), card);
  expect(f.onMain("lib")).toBe("new");
});

test("an earlier check that fails on the base too gives way, and the user is told", async () => {
  const f = factory({ a: writes("a") }, { files: FILES });
  f.addCards({ x: PROBES }, "first");
  await f.lane("run", "first", "--merge");
  f.repo.commit({ lib: "mine\n" });
  const { exitCode, stderr } = await f.lane("run", "work", "--merge");
  expect([exitCode, stderr]).toEqual([
    0,
    expect.stringMatching(/fail on the base already.*\s+- `sh probe.sh`, of first/),
  ]);
});

async function afterTwelveRuns(policy) {
  const { ask, calls } = await checkCounter();
  const f = factory({ a: BREAKS }, { files: FILES, policy });
  for (let run = 1; run <= 12; run++) {
    f.addCards({ x: { ...BREAKS, owns: run === 2 ? "lib" : "x", check: ask(run) } }, `run${run}`);
    f.repo.git("commit", "--allow-empty", "-m", `Earlier work\n\nLane-Card: run${run}/x`);
  }
  return { f, calls };
}

test("in a project with no checks, every earlier card's check guards the base", async () => {
  const { f, calls } = await afterTwelveRuns({ checks: [] });
  expect((await f.lane("run", "work", "--merge")).stderr).not.toContain("no longer guard");
  expect(calls.map(Number)).toEqual([2, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 1]);
});

test("beside the project's checks, a batch runs eight earlier ones, the nearest first, and the rest are named once", async () => {
  const { f, calls } = await afterTwelveRuns({ checks: ["test -f lib"] });
  const listNamed = ({ stderr }) => [...stderr.matchAll(/, of (run\d+)\/x/g)].map(([, run]) => run);
  const first = await f.lane("run", "work", "--merge");
  expect(calls.map(Number)).toEqual([2, 12, 11, 10, 9, 8, 7, 6]);
  expect(listNamed(first)).toEqual(["run5", "run4", "run3", "run1"]);
  expect(first.stderr).toContain("to `checks` in .agents/lanes.yaml");

  f.addCards({ b: writes("b") }, "next");
  expect(listNamed(await f.lane("run", "next", "--merge"))).toEqual(["run2"]);
});

test("cards of two runs may make the same small change", async () => {
  const appends = { does: "echo one >> lib", owns: "lib" };
  expect((await afterEarlierRun(appends, appends)).onMain("lib")).toBe("old\none\none");
});

test.for([
  ["a change to code", 1, () => writes("a")],
  ["a change to prose", 0, () => writes("a.md")],
  ["a card with the same check", 1, (check) => writes("a", { check })],
])("for %s, an earlier check runs %i times", async ([, runs, makeCard]) => {
  const { ask, calls } = await checkCounter();
  const f = factory({ a: makeCard(ask("earlier")) }, { policy: HAS_TESTS });
  f.addCards({ x: writes("x", { check: ask("earlier") }) }, "first");
  await f.lane("run", "first", "--merge");
  calls.length = 0;
  expect([(await f.lane("run", "work", "--merge")).exitCode, calls.length]).toEqual([0, runs]);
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
