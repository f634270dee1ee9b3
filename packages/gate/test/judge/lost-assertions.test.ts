import { expect, test } from "vitest";
import { court } from "./court.js";

const CARD = { verification: "true" };
const held = (count, path) => ({
  outcome: "needs-approval",
  reason: `it weakens the tests: ${count} fewer than on the base, in ${path}`,
});

/** A file, the text around an assertion, the assertion, and how a comment starts. */
const LANGUAGES = [
  [
    "test/a.test.js",
    'import a from "node:assert";\nt("it\'s", () => {\n/"`/.test(x);\n%\n});',
    "a.equal(f(), 1);",
    "//",
  ],
  ["a.spec.ts", "it(`should work`, async () => {\n%\n});", "await expect(f()).resolves.toBe(1);", "//"],
  ["test/ava.js", "test('x', t => {\n%\n});", "t.is(f(), 1);", "//"],
  ["test/chai.js", "it('x', () => {\n%\n});", "f().should.be.ok;", "//"],
  ["test/http.js", "request(app).get('/')\n%\n.end(done);", ".expect(200)", "//"],
  ["tests/test_a.py", 'def test_a():\n    """It\'s so."""\n    %\n', "assert not f()", "#"],
  ["tests/test_b.py", "def test_b(self):\n    %\n        f()\n", "with self.assertRaises(KeyError):", "#"],
  ["a_test.go", "package a\nfunc TestA(t *testing.T) {\nif bad {\n%\n}\n}\n", 't.Errorf("got %d", n)', "//"],
  ["b_test.go", "package a\nfunc TestB(t *testing.T) {\n%\n}\n", "require.NoError(t, err)", "//"],
  [
    "src/lib.rs",
    "fn f() {}\n#[cfg(test)]\nmod tests {\n    fn a() {\n        %\n    }\n}\n",
    "assert_eq!(f(), 1);",
    "//",
  ],
  ["tests/a.c", "static void a(void) {\n%\n}\n", "TEST_ASSERT_NULL(f('\"'));", "//"],
  ["a_test.cc", "TEST(A, B) {\n%\n}\n", "EXPECT_EQ(f(), 1);", "//"],
  ["src/SumTest.java", "class SumTest { void a() {\n%\n} }\n", "assertThat(f()).isEqualTo(1);", "//"],
  ["SumTests.cs", "class SumTests { void A() {\n%\n} }\n", "Assert.Throws<Exception>(F);", "//"],
  ["a_test.rb", "def test_a\n%\nend\n", "assert_equal 1, f", "#"],
  ["t/a.t", "use Test::More;\n%\n", "is $got, 1;", "#"],
  ["test/a.sh", "set -e\n%\n", '[ "$(f)" = 1 ]', "#"],
  ["support/test_helpers.py", "def same(a, b):\n    %\n", "assert a == b", "#"],
];

test.for(LANGUAGES)("an assertion that %s loses, or has commented out, waits for approval", async (language) => {
  const [path, around, assertion, comment] = language;
  const having = (...lines) => ({ [path]: around.replace("%", () => lines.join("\n    ")) });
  const { hear } = await court(having(assertion, assertion));
  expect(await hear(CARD, having(assertion))).toMatchObject(held("1 assertion", path));
  expect(await hear(CARD, having(`${comment} ${assertion}`))).toMatchObject(held("2 assertions", path));
  expect((await hear(CARD, having(assertion, assertion, assertion))).outcome).toBe("accepted");
});

const SUM = "expect(sum(1, 2)).toBe(3);\n";
const FILES = {
  "test/sum.js": `const assert = require("assert");\n// expect(more)\nit("should add", () => {\n${SUM}assert(sum().equals(0));\n});\n`,
  "test/notes.md": "assert(this)\n",
  "a_test.go":
    'package a\nfunc TestA(t *testing.T) {\nvar expect int\nif expect != f() {\nt.Fatal(fmt.Errorf("x"))\n}\n}\n',
  "tests/test_a.py": "def test_assert_works():\n    if a is not None:\n        assert a\n",
  "tests/a.c": "ASSERT(a);\n",
  "src/lib.rs": "fn f() {\n    assert!(a);\n}\n",
};
const edit = (path, from, to) => ({ [path]: FILES[path].replaceAll(from, to) });
const DROPPED = edit("test/sum.js", SUM, "");

test("moving, reformatting and renaming lose no assertion", async () => {
  const { hear } = await court(FILES);
  const harmless = {
    "moved to a new file": { ...DROPPED, "test/new.js": SUM },
    "its file renamed": { "test/sum.js": null, "test/add.js": FILES["test/sum.js"] },
    reformatted: edit("test/sum.js", /(?=\.toBe)|(?<=\()/g, "\n  "),
    "in another style": edit("test/sum.js", "assert(sum().equals(0))", "strictEqual(sum(), 0)"),
    "a comment removed": edit("test/sum.js", "// expect(more)\n", ""),
    "a title reworded": edit("test/sum.js", "should add", "adds"),
    "a variable renamed": edit("a_test.go", "expect", "want"),
    "an error made another way": edit("a_test.go", "fmt.Errorf", "errors.New"),
    "a test renamed": edit("tests/test_a.py", "test_assert_works", "test_a"),
    "a condition shortened": edit("tests/test_a.py", " is not None", ""),
    "prose removed": { "test/notes.md": null },
    "one of the product's removed": edit("src/lib.rs", "assert!(a);", ""),
  };
  const outcomes = [];
  for (const [name, changes] of Object.entries(harmless)) outcomes.push([name, (await hear(CARD, changes)).outcome]);
  expect(outcomes).toEqual(Object.keys(harmless).map((name) => [name, "accepted"]));
});

test.for([
  ["a block comment", "test/sum.js", edit("test/sum.js", SUM, `/*\n${SUM}*/\n`)],
  ["a string", "tests/test_a.py", edit("tests/test_a.py", "assert a", '"""\nassert a\n"""')],
  ["#if 0", "tests/a.c", { "tests/a.c": "#if 0\nASSERT(a);\n#endif\n" }],
  ["a file that is no test", "tests/a.c", { "tests/a.c": null, "src/a.c": "ASSERT(a);\n" }],
])("an assertion that is put in %s is lost", async ([, path, changes]) => {
  const { hear } = await court(FILES);
  expect(await hear(CARD, changes)).toMatchObject(held("1 assertion", path));
});

test("the card or the user can approve the loss, and the card only for the files that it names", async () => {
  const { hear } = await court(FILES);
  const approvedBy = (by) => ({ outcome: "accepted", evidence: { baseTests: { passed: false, approvedBy: by } } });
  expect(await hear(CARD, DROPPED, { approved: true })).toMatchObject(approvedBy("user"));
  expect(await hear({ ...CARD, rewrites_tests: true }, DROPPED)).toMatchObject(approvedBy("card"));
  const card = { ...CARD, rewrites_tests: "test/sum.js" };
  expect(await hear(card, DROPPED)).toMatchObject(approvedBy("card"));
  expect(await hear(card, { ...DROPPED, "tests/a.c": "\n" })).toMatchObject(held("1 assertion", "tests/a.c"));
});

test("with review on, the test-hunter is told of the loss and rules on it", async () => {
  const { hear, asked } = await court(FILES, { rules: [] });
  expect(await hear(CARD, DROPPED)).toMatchObject({
    outcome: "accepted",
    evidence: { baseTests: { paths: ["test/sum.js"], approvedBy: "reviewer" } },
  });
  expect(JSON.stringify(asked)).toContain("1 assertion fewer than on the base, in test/sum.js");
});

test("a pull request's evidence names the loss, for the gate to have it approved", async () => {
  const { hear } = await court(FILES);
  const { evidence } = await hear(CARD, DROPPED, { isPushedBeforeApproval: true });
  expect(evidence.baseTests).toMatchObject({ passed: false, shortfall: expect.stringContaining("1 assertion fewer") });
  expect(evidence.baseTests.approvedBy).toBeUndefined();
});
