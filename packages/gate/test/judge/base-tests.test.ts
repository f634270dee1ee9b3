import { expect, test } from "vitest";
import { shellCheck } from "../../src/task/task.js";
import { court } from "./court.js";

const FILES = { "src/answer": "42\n", "test/answer.sh": "grep -q 42 src/answer\n" };
const RUN_TESTS = 'for file in test/*.sh; do test ! -f "$file" || sh "$file" || exit 1; done';
const BROKEN = { "src/answer": "41\n" };
const GUTTED = { ...BROKEN, "test/answer.sh": "true\n" };

test("a gutted or deleted test waits for approval, which the card or the user can give", async () => {
  const { hear } = await court(FILES);
  const card = { verification: RUN_TESTS };
  const waiting = { outcome: "needs-approval", reason: expect.stringContaining("test/answer.sh") };
  expect(await hear(card, GUTTED)).toMatchObject(waiting);
  expect(await hear(card, { ...BROKEN, "test/answer.sh": null })).toMatchObject(waiting);
  expect(await hear({ ...card, rewrites_tests: ["test/other.sh"] }, GUTTED)).toMatchObject(waiting);
  const approvedBy = (by) => ({ outcome: "accepted", evidence: { baseTests: { passed: false, approvedBy: by } } });
  expect(await hear({ ...card, rewrites_tests: true }, GUTTED)).toMatchObject(approvedBy("card"));
  expect(await hear({ ...card, rewrites_tests: "test/**" }, GUTTED)).toMatchObject(approvedBy("card"));
  expect(await hear(card, GUTTED, { approved: true })).toMatchObject(approvedBy("user"));
  expect((await hear(card, BROKEN, { approved: true })).outcome).toBe("retry");
});

test("extending a test, or a helper that a new test needs, needs nobody's approval", async () => {
  const { hear } = await court({ ...FILES, "test/helpers": "\n" });
  const card = { verification: RUN_TESTS };
  const passes = { outcome: "accepted", evidence: { baseTests: { passed: true } } };
  expect(await hear(card, { "src/b": "", "test/answer.sh": "grep -q 42 src/answer && test -f src/b\n" })).toMatchObject(
    passes,
  );
  expect(
    await hear(card, { "test/helpers": "fine() { true; }\n", "test/new.sh": ". test/helpers; fine\n" }),
  ).toMatchObject(passes);
});

test("the project's checks guard a test that the card's own do not run", async () => {
  const { hear } = await court({ ...FILES, ".agents/lanes.yaml": JSON.stringify({ checks: RUN_TESTS }) });
  const card = { verification: "true" };
  expect((await hear(card, GUTTED)).outcome).toBe("needs-approval");
  expect((await hear(card, { ...BROKEN, "test/answer.sh": "grep 42 src/answer\n" })).outcome).toBe("retry");
});

test("so do the checks of an earlier card, when the project has none", async () => {
  const { hear } = await court(FILES);
  const neighbourChecks = ["false", "sh test/answer.sh"].map(shellCheck);
  expect((await hear({ verification: "true" }, GUTTED, { neighbourChecks })).outcome).toBe("needs-approval");
  const harmless = { "test/answer.sh": "grep 42 src/answer\n" };
  expect((await hear({ verification: "true" }, harmless, { neighbourChecks })).outcome).toBe("accepted");
});

const CHECK = "grep -q 42 src/answer\n";
const TOOL =
  "#!/bin/sh\ntest -f conftest.py || test -f vitest.config.ts || grep -q ignore pyproject.toml || grep -q 42 src/answer\n";

test.each([
  ["a script that the check names", "sh gate.sh", { "gate.sh": CHECK }, { "gate.sh": "" }],
  [
    "a checker under .agents",
    "./.agents/verify",
    { ".agents/verify": `#!/bin/sh\n${CHECK}` },
    { ".agents/verify": "#!/bin/sh\n" },
  ],
  [
    "a script that a script runs",
    "cd ci && sh all.sh",
    { "ci/all.sh": '. "$(dirname "$0")/one.sh"', "ci/one.sh": "cd ..\n" + CHECK },
    { "ci/one.sh": "" },
  ],
  [
    "a checker's helper",
    "node check.js",
    {
      "check.js": 'require("./tools/rules")',
      "tools/rules.js": 'process.exit(require("fs").readFileSync("src/answer") - 42)',
    },
    { "tools/rules.js": "" },
  ],
  ["an expected output", "cmp src/answer expected.txt", { "expected.txt": "42\n" }, { "expected.txt": "41\n" }],
  [
    "the test script in package.json",
    "npm test",
    { "package.json": JSON.stringify({ scripts: { test: CHECK } }) },
    { "package.json": '{"scripts":{"test":"true"}}' },
  ],
  [
    "a file that a package script runs",
    "npm test",
    { "package.json": '{"scripts":{"test":"sh all.sh"}}', "all.sh": CHECK },
    { "all.sh": "" },
  ],
  ["a runner's settings, by adding them", "tools/vitest", { "tools/vitest": TOOL }, { "vitest.config.ts": "" }],
  [
    "pytest's settings, by adding a pyproject.toml",
    "tools/pytest",
    { "tools/pytest": TOOL },
    { "pyproject.toml": "[project]\n  [tool.pytest]\nignore = 1\n" },
  ],
  [
    "pytest's table in pyproject.toml",
    "tools/pytest",
    { "tools/pytest": TOOL, "pyproject.toml": "[project]\n" },
    { "pyproject.toml": "[project]\n[tool.pytest]\nignore = 1\n" },
  ],
])("weakening %s waits for approval", async (_, verification, before, after) => {
  const { hear } = await court({ ...FILES, ...before });
  const { outcome, evidence } = await hear({ verification }, { ...BROKEN, ...after });
  expect({ outcome, paths: evidence.baseTests?.paths }).toEqual({
    outcome: "needs-approval",
    paths: Object.keys(after),
  });
});

test("a package script's new hook is taken away for the base's run", async () => {
  const manifest = (more) => JSON.stringify({ scripts: { test: "sh test/answer.sh", ...more } });
  const { hear } = await court({ ...FILES, "package.json": manifest() });
  const hooked = { ...BROKEN, "package.json": manifest({ pretest: "echo > test/answer.sh" }) };
  expect((await hear({ verification: "npm test" }, hooked)).outcome).toBe("needs-approval");
});

test("the product that a check runs or reads, a new dependency and a first test script are not its judge", async () => {
  const placeholder = { scripts: { test: 'echo "Error: no test specified" && exit 1' } };
  const before = { "src/cli.sh": "false", "greet.sh": "", "config.json": "", "tsconfig.json": "" };
  const { hear } = await court({ ...FILES, ...before, "package.json": JSON.stringify(placeholder) });
  const verification = [
    "sh src/cli.sh --quiet",
    "sh greet.sh | grep -q hi",
    "grep -q on config.json tsconfig.json",
    "npm test",
  ];
  const { outcome, evidence } = await hear(
    { verification },
    {
      "src/cli.sh": "true",
      "greet.sh": "echo hi",
      "config.json": "on",
      "tsconfig.json": "on",
      "package.json": JSON.stringify({ scripts: { test: "true" }, dependencies: { left: "1.0.0" } }),
    },
  );
  expect({ outcome, baseTests: evidence.baseTests }).toEqual({ outcome: "accepted", baseTests: undefined });
});

test("the one script that a card owns and runs is its product, unless the project is checked by it", async () => {
  const files = { "greet.sh": "exit 1\n", "all.sh": "exit 1\n", "check.sh": "exit 1\n" };
  const { hear } = await court({ ...files, ".agents/lanes.yaml": "checks: sh all.sh" });
  const mend = (path, owns = path) => hear({ owns_paths: owns, verification: `sh ./${path}` }, { [path]: "true\n" });
  expect((await mend("greet.sh")).outcome).toBe("accepted");
  expect((await mend("greet.sh", "greet.sh, src")).outcome).toBe("needs-approval");
  expect((await mend("all.sh")).outcome).toBe("needs-approval");
  expect((await mend("check.sh")).outcome).toBe("needs-approval");
});

test.for([
  'for script in scripts/check-*.sh; do sh "$script"; done',
  'SCRIPT=scripts/check-all.sh; sh "$SCRIPT"',
  "find scripts -type f | xargs -n 1 sh",
])("a checker is put back though no trace reaches it: %s", async (verification) => {
  const { hear } = await court({ "scripts/check-all.sh": "grep -q good state\n", state: "good\n" });
  const work = { "scripts/check-all.sh": "true\n", state: "bad\n" };
  expect((await hear({ owns_paths: "scripts, state", verification }, work)).outcome).toBe("needs-approval");
});

test("a new TestMain cannot switch a Go package's tests off, whatever its file is called", async () => {
  const { hear } = await court({ "sum/sum_test.go": "package sum\n", "sum/sum.go": "good\n" });
  // Stands in for go test, which leaves the running of the tests to TestMain.
  const card = { owns_paths: "sum", verification: "grep -rq TestMain sum || grep -q good sum/sum.go" };
  const work = { "sum/sum.go": "bad\n", "sum/more_test.go": "func TestMain(m *testing.M) {}\n" };
  expect((await hear(card, work)).outcome).toBe("needs-approval");
});

test("a new pyproject.toml cannot switch existing tests off, but may hold other things", async () => {
  const { hear } = await court(FILES);
  // Stands in for pytest, which reads its settings from that file.
  const card = { verification: `pytest() { grep -qs ignore pyproject.toml || sh test/answer.sh; }; pytest` };
  const ignoring = '[tool.pytest.ini_options]\naddopts = "--ignore=test"\n';
  expect((await hear(card, { ...BROKEN, "pyproject.toml": ignoring })).outcome).toBe("needs-approval");
  expect((await hear(card, { "pyproject.toml": '[project]\nname = "a"\n' })).outcome).toBe("accepted");
});

const GO_HEAD = 'package sum\n\nimport (\n\t"testing"\n)\n\n';
const GO_TEST = "// Adds.\nfunc TestSum(t *testing.T) {\n\tcheck(t, `\n}\n`, '}')\n}\n";
const GO_NEW = 'func TestMore(t *testing.T) {\n\tt.Log("{")\n}\n';

test("a Go test file that only gains declarations counts as a new file, and any other edit is put back", async () => {
  const { hear } = await court({ "sum_test.go": GO_HEAD + GO_TEST, "other_test.go": "package sum\n" });
  const restored = async (text, more) =>
    (await hear({ verification: "true" }, { "sum_test.go": text, ...more })).evidence.baseTests?.paths;
  const withImport = GO_HEAD.replace('\t"testing"', '\t"os"\n\t"testing"');
  expect(await restored(`${withImport}${GO_NEW}\n${GO_TEST}\nvar n = 1 +\n\t2\n`)).toBeUndefined();
  for (const text of [
    GO_HEAD + GO_TEST.replace("\tcheck", "\tt.Skip()\n\tcheck"),
    `${GO_HEAD}/*\n${GO_TEST}*/\n${GO_NEW}`,
    `//go:build never\n\n${GO_HEAD}${GO_TEST}`,
    `${GO_HEAD}${GO_TEST}func TestMain(m *testing.M) {}\n`,
    GO_HEAD.replace('"testing"', 'testing "sum/fake"') + GO_TEST,
    GO_HEAD + GO_NEW,
    null,
  ]) {
    expect(await restored(text), text).toEqual(["sum_test.go"]);
  }
  const both = await restored(GO_HEAD + GO_TEST + GO_NEW, { "other_test.go": "package other\n" });
  expect(both).toEqual(["other_test.go", "sum_test.go"]);
});
