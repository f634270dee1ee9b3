import { expect, test } from "vitest";
import { court } from "./court.js";

const CARD = { verification: "true" };
const held = (text: string): object => ({ outcome: "needs-approval", reason: expect.stringContaining(text) });

interface Language {
  path: string;
  /** A test with this name that asserts this call. */
  write(this: void, name: string, call: string): string;
  /** Ways to switch a test off. */
  skips: Array<[from: string | RegExp, to: string]>;
  wrap?(this: void, tests: string): string;
}

const LANGUAGES: Language[] = [
  {
    path: "test/a.test.js",
    write: (name, call) => `test("${name}", (t) => {\n  assert.ok(${call});\n});\n`,
    skips: [
      ["test(", "test.skip("],
      ["test(", "test.todo("],
      ["test(", "xit("],
      [", (t)", ", { skip: true }, (t)"],
      ["  assert", "  t.skip();\n  assert"],
      [/[^]+/, 'describe.skip("old", () => {\n  test("first", (t) => {\n    assert.ok(add(1, 2));\n  });\n});\n'],
    ],
  },
  {
    path: "tests/test_a.py",
    write: (name, call) => `def test_${name}():\n    assert ${call}\n\n`,
    skips: [
      ["def", '@pytest.mark.skip(\n    reason="later"\n)\ndef'],
      ["    assert", '    pytest.skip("later")\n    assert'],
      ["test_", "disabled_test_"],
    ],
  },
  {
    path: "a_test.go",
    write: (name, call) => `func Test_${name}(t *testing.T) {\n\trequire.True(t, ${call})\n}\n`,
    skips: [["\trequire", '\tt.Skip("later")\n\trequire']],
  },
  {
    path: "src/lib.rs",
    write: (name, call) => `    #[test]\n    fn ${name}() {\n        assert!(${call});\n    }\n`,
    skips: [
      ["#[test]", "#[test]\n    #[ignore]"],
      ["#[test]", ""],
    ],
    wrap: (tests) => `#[cfg(test)]\nmod tests {\n${tests}}\n`,
  },
  {
    path: "tests/a.c",
    write: (name, call) => `static void ${name}(void)\n{\n    TEST_ASSERT(${call});\n}\nRUN_TEST(${name});\n`,
    skips: [["RUN_TEST", "// RUN_TEST"]],
  },
];

test.for(LANGUAGES)("a new test in $path makes up for none that is skipped or gone", async (language) => {
  const { path, write, skips, wrap = (tests: string): string => tests } = language;
  const having = (...tests: string[]): Record<string, string> => ({ [path]: wrap(tests.join("")) });
  const [first, second, added] = [write("first", "add(1, 2)"), write("second", "sub(5)"), write("new", "add(0, 2)")];
  const { hear } = await court(having(first, second));
  expect(await hear(CARD, having(second, added))).toMatchObject(held(`first" in ${path} is gone`));
  for (const [from, to] of skips) {
    const skipped = having(first.replace(from, to), second, added);
    expect([to, await hear(CARD, skipped)]).toMatchObject([to, held(`first" in ${path} is skipped`)]);
  }
  expect((await hear(CARD, having(added, second, write("renamed", "add(1, 2)")))).outcome).toBe("accepted");
});

const ADDS = 'test("adds", () => {\n  assert.equal(add(1, 2), 3);\n  assert.equal(add(-1, 1), 0);\n});\n';
const HALVES = 'test("halves", () => {\n  assert.equal(half(8), 4);\n});\n';
const NEW = 'test("doubles", () => {\n  assert.equal(twice(7), 14);\n  assert.equal(twice(6), 12);\n});\n';

test("tests may be renamed, moved, split and reformatted", async () => {
  const { hear } = await court({ "test/a.js": ADDS + HALVES, "test/b.js": "" });
  const harmless = {
    "moved and renamed": { "test/a.js": HALVES, "test/b.js": ADDS.replace("adds", "sums") },
    "its file renamed": { "test/a.js": null, "test/c.js": HALVES + ADDS },
    reformatted: { "test/a.js": (ADDS + HALVES).replaceAll('"', "'").replace(/\((?=['a])/g, "(\n    ") },
    "on one line each": { "test/a.js": [ADDS, HALVES].map((text) => text.replace(/\n */g, " ")).join("\n") },
    split: { "test/a.js": ADDS.replace("3);\n", '3);\n});\ntest("cancels", () => {\n') + HALVES },
    "renamed and extended": {
      "test/a.js": ADDS + HALVES.replace("halves", "half").replace("4);", "4); assert(half);"),
    },
    "a new test skipped": { "test/b.js": NEW.replace("test(", "test.skip(") },
  };
  const outcomes: string[][] = [];
  for (const [name, changes] of Object.entries(harmless)) outcomes.push([name, (await hear(CARD, changes)).outcome]);
  expect(outcomes).toEqual(Object.keys(harmless).map((name) => [name, "accepted"]));
});

test("nor does a new test make up for a lost assertion, for `only`, or for a file that no runner takes", async () => {
  const { hear } = await court({ "test/a.js": ADDS + HALVES });
  const less = ADDS.replace(/.*-1.*\n/, "");
  expect(await hear(CARD, { "test/a.js": less + HALVES + NEW })).toMatchObject(held("asserts less"));
  const only = NEW.replace("test(", "test.only(");
  expect(await hear(CARD, { "test/a.js": ADDS + HALVES + only })).toMatchObject(held("is skipped"));
  const parked = { "test/a.js": HALVES + NEW, "test/a.js.off": ADDS };
  expect(await hear(CARD, parked)).toMatchObject(held('"adds" in test/a.js is gone'));
});

/** A suite that declares no test in a known form, so only the runner's report tells. */
const RUNNER = { "run.sh": "echo $(cat test/* | grep -c pass) passed, $(cat test/* | grep -c skip) skipped in 1s" };
const SUITE = { ...RUNNER, "test/a": "pass\npass\n", "test/b": "pass\npass\n" };
const RUNS = { verification: "sh run.sh" };

test("a runner may report no more skipped tests than on the base, but for new ones and those it filters out", async () => {
  const { hear } = await court(SUITE);
  const skips = { "test/a": "skip\npass\npass\n" };
  expect(await hear(RUNS, skips)).toMatchObject(held("skips 0 tests on the base, and now skips 1"));
  expect((await hear(RUNS, { "test/c.js": NEW.replace("test(", "test.skip(") })).outcome).toBe("accepted");
  expect((await hear({ verification: "sh run.sh -t adds" }, skips)).outcome).toBe("accepted");
});

test("rewrites_tests covers what is lost in the files that it names, and in no others", async () => {
  const { hear } = await court({ ...SUITE, "test/c.js": ADDS });
  const card = { ...RUNS, rewrites_tests: "test/a" };
  const approved = { outcome: "accepted", evidence: { baseTests: { approvedBy: "card" } } };
  const named = { "test/a": "skip\n" };
  expect(await hear(card, named)).toMatchObject(approved);
  expect(await hear(card, { ...named, "test/b": "pass\npass\npass\n" })).toMatchObject(approved);
  expect(await hear(card, { ...named, "test/b": "pass\n" })).toMatchObject(held("and now runs 1"));
  expect(await hear(card, { ...named, "test/b": "skip\npass\npass\n" })).toMatchObject(held("and now skips 2"));
  expect(await hear(card, { ...named, "test/c.js": NEW })).toMatchObject(held("test/c.js is gone"));
  expect(await hear({ ...RUNS, rewrites_tests: "test/c.js" }, { "test/c.js": NEW })).toMatchObject(approved);
});

test("nor does it cover tests that the product's code switches off", async () => {
  const { hear } = await court({ "test/a": "", "src/count": "3", "src/other": "" });
  const card = { verification: 'echo "# pass $(cat src/count)"', rewrites_tests: "test/a" };
  expect(await hear(card, { "test/a": "x", "src/count": "2" })).toMatchObject(held("and now runs 2"));
});
