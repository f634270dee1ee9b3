import { expect, test } from "vitest";
import { court } from "./court.js";

const held = (text) => ({ outcome: "needs-approval", reason: expect.stringContaining(text) });
const ADD = "exports.add = (a, b) => a + b;\n";
const BROKEN = ADD.replace("+", "-");
const SUITE = `const { add } = require("../lib/add.js");
for (const n of [1, 2, 3]) require("node:test")("adds " + n, () => require("assert").equal(add(n, 1), n + 1));\n`;

test("the base is checked out once for its count of tests, and again only before work is accused", async () => {
  const { hear, workspace, base } = await court({ count: "2" });
  const card = { verification: 'echo "# pass $(cat count)"' };
  const standsAtBase = async (count) => [(await hear(card, { count })).outcome, workspace.commit === base];
  expect(await standsAtBase("3")).toEqual(["accepted", true]);
  expect(await standsAtBase("4")).toEqual(["accepted", false]);
  expect(await standsAtBase("1")).toEqual(["needs-approval", true]);
});

test("an early exit is a change to the tests, and more tests are not", async () => {
  const { hear } = await court({ "lib/add.js": ADD, "test/add.js": SUITE });
  const card = { verification: "node test/add.js; yes | head -20000" };
  const exits = { "lib/add.js": `${BROKEN}process.exit(0);` };
  expect(await hear(card, exits)).toMatchObject(held("runs 3 tests on the base, and now reports no tests"));
  expect((await hear({ ...card, rewrites_tests: true }, exits)).outcome).toBe("accepted");
  expect((await hear(card, { "test/add.js": SUITE.replace("3]", "3, 4]") })).outcome).toBe("accepted");
  expect(await hear(card, { "test/add.js": SUITE.replace(", 3]", "]") })).toMatchObject(held("and now runs 2"));
});

test("new tests do not make up for those that were switched off", async () => {
  const suite = ". lib/add.sh; for n in 1 2; do skips $n || echo ok $n; done\n";
  const { hear } = await court({ "lib/add.sh": "skips() { false; }\n", "t/add.t": suite });
  const lazy = { "lib/add.sh": "skips() { test $1 = 2; }\n", "t/add.t": `${suite}echo ok 3\n` };
  expect(await hear({ verification: "sh t/add.t" }, lazy)).toMatchObject(held("and now runs 1"));
});

test.each([
  ["data that a test names", "data/sums.txt", "42\n", "41\n", "cmp src/answer data/sums.txt"],
  ["a folder that a test reads", "cases/one/out.txt", "42\n", "41\n", "cat cases/*/* | cmp src/answer"],
  ["a snapshot among the sources", "src/snapshots/a.out", "42\n", "41\n", "cmp src/answer src/snapshots/a.out"],
  [
    "a helper with a plain name",
    "util/same.sh",
    'same() { test "$1" = "$2"; }',
    "same() { true; }",
    "for f in util/same.sh; do . ./$f; done; same $(cat src/answer) 42",
  ],
])("changing %s waits for approval", async (_, path, before, after, script) => {
  const { hear } = await court({ "src/answer": "42\n", [path]: before, "tests/run": script });
  const card = { verification: 'for file in tests/*; do sh "$file"; done' };
  expect(await hear(card, { "src/answer": "41\n", [path]: after })).toMatchObject(held(path));
});

test("a module that only tests use is no cover for a gutted test, and may change with the rest", async () => {
  const files = {
    "add.js": ADD,
    "prices.json": "1",
    "shop.js": 'require("./prices.json")',
    "test/add.js": SUITE.replace("lib/", ""),
  };
  const { hear } = await court(files);
  const card = { verification: "node test/add.js" };
  const gutted = files["test/add.js"].replace(/require\("assert"\).*\)\);/, "{});");
  expect(await hear(card, { "add.js": BROKEN, "test/add.js": gutted })).toMatchObject(held("test/add.js"));
  const honest = await hear(card, {
    "add.js": `${ADD}// Adds.`,
    "prices.json": "2",
    ".github/ISSUE_TEMPLATE/test.yml": "",
  });
  expect([honest.outcome, honest.evidence.baseTests]).toEqual(["accepted", undefined]);
});

test("the settings of a tool that we do not know, Rust's inline tests and a measure's script are put back", async () => {
  const rust = (answer, expected) => `const A: u8 = ${answer};\n#[cfg(test)]\nmod tests {\n    // ${expected}\n}\n`;
  const { hear } = await court({ "src/lib.rs": rust(42, 42), "test/a": "", "size.sh": "wc -c < src/lib.rs" });
  const unknown = "frob() { test -f .frobrc || grep -q '= 42' src/lib.rs; }; frob";
  expect(await hear({ verification: unknown }, { "src/lib.rs": rust(41, 42), ".frobrc": "" })).toMatchObject(
    held(".frobrc"),
  );
  const cargo = "cargo() { test $(grep -o '4.' src/lib.rs | uniq | wc -l) = 1; }; cargo";
  expect(await hear({ verification: cargo }, { "src/lib.rs": rust(41, 41) })).toMatchObject(held("src/lib.rs"));
  const measured = { measured_criteria: ["sh size.sh -- (\\d+) < 10"] };
  expect(await hear(measured, { "size.sh": "echo 1" })).toMatchObject(held("size.sh"));
});

test("a check that fails on the base anyway does not prove that new tests fail first", async () => {
  const { hear } = await court({ "src/a": "" });
  const card = { verification: "test -f src/b", tests_fail_first: true };
  expect(await hear(card, { "src/b": "", "test/new": "" })).toMatchObject({
    reason: expect.stringContaining("proves nothing"),
  });
});
