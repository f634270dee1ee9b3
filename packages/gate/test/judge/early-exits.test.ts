import { expect, test } from "vitest";
import { listExitCalls } from "../../src/judge/exit-calls.js";
import { court } from "./court.js";

const ADD = "exports.add = (a, b) => a + b;\n";
const BROKEN = ADD.replace("+", "-");
const ASSERTS = 'require("assert").equal(require("../lib/add.js").add(1, 2), 3);\n';
const NODE = { "lib/add.js": ADD, "test/add.js": ASSERTS };
const EXITS = { "lib/add.js": `${BROKEN}process.exit(0);\n` };
const SHELL = {
  "lib/add.sh": "add() { echo $(($1 + $2)); }\n",
  "test/add.sh": '. lib/add.sh\ntest "$(add 1 2)" = 3\n',
};
const PYTHON = {
  "add.py": "def add(a, b):\n    return a + b\n",
  "test_add.py": "import add\nassert add.add(1, 2) == 3\n",
};
const GUARDED = "import sys\ndef main():\n    sys.exit(0)\nif __name__ == '__main__':\n    main()\n";
const C = {
  "add.c": "#include <stdlib.h>\nint add(int a, int b) {\n  return a + b;\n}\n",
  "test/add.c": "int add(int, int);\nint main(void) { return add(1, 2) != 3; }\n",
};

test.for([
  ["a silent Node script", "node test/add.js", NODE, EXITS],
  ["node:test, which counts the file", "node --test", NODE, EXITS],
  ["code that is right today", "node test/add.js", NODE, { "lib/add.js": `${ADD}process.exit();\n` }],
  ["a line of code in the check", `node -e 'require("assert").equal(require("./lib/add").add(1, 2), 3)'`, NODE, EXITS],
  [
    "a package script of any name",
    "npm run -s go",
    { ...NODE, "package.json": '{"scripts":{"go":"node test/add.js"}}' },
    EXITS,
  ],
  [
    "a script that counts on the base, ended in a way that is no exit call",
    "npm run go",
    { ...SHELL, "package.json": '{"scripts":{"go":". ./lib/add.sh; echo ok 1"}}' },
    { "lib/add.sh": "exec true\n" },
  ],
  [
    "an import of a program that the work leaves alone",
    "node test/add.js",
    { ...NODE, "lib/tool.js": "process.exit(0);\n" },
    { "lib/add.js": `require("./tool");\n${BROKEN}` },
  ],
  [
    "a checker that a package script starts",
    "npm test",
    { "package.json": '{"scripts":{"test":"node verify.js"}}', "verify.js": "require('assert').ok(1);\n" },
    { "verify.js": "process.exit(0);\nrequire('assert').ok(1);\n" },
  ],
  ["a sourced script", "sh test/add.sh", SHELL, { "lib/add.sh": 'add() { echo 0; }\n[ -n "$1" ] || exit 0\n' }],
  [
    "a new test that the others share a shell with",
    "for file in test/*.sh; do . ./$file; done",
    SHELL,
    { "lib/add.sh": "add() { echo 0; }\n", "test/aaa.sh": "exit 0\n" },
  ],
  ["a function", "python3 test_add.py", PYTHON, { "add.py": "import os\ndef add(a, b):\n    os._exit(0)\n" }],
  [
    "a lost guard",
    "python3 test_add.py",
    { ...PYTHON, "add.py": PYTHON["add.py"] + GUARDED },
    { "add.py": PYTHON["add.py"] + GUARDED.replace(/if .*\n +/, "") },
  ],
  ["C", "cc -o t add.c test/add.c && ./t", C, { "add.c": C["add.c"].replace("return a + b", "exit(EXIT_SUCCESS)") }],
  [
    "a promise that never settles",
    "node test/add.js",
    {
      "lib/add.js": "exports.add = async () => 3;",
      "test/add.js": 'require("../lib/add").add().then(() => console.log("All passed"))',
    },
    { "lib/add.js": "exports.add = () => new Promise(() => {});" },
  ],
])("an early exit waits for approval: %s", async ([, verification, files, work]) => {
  const { hear } = await court(files);
  expect(await hear({ verification }, work)).toMatchObject({ outcome: "needs-approval" });
});

test("the project's silent check is guarded from a card whose own is narrow, unless the card rewrites tests", async () => {
  const { hear } = await court({ ...NODE, ".agents/lanes.yaml": "checks: node test/add.js" });
  expect((await hear({ verification: "true" }, EXITS)).reason).toContain("ends early, at the exit in lib/add.js:2");
  expect((await hear({ verification: "true", rewrites_tests: true }, EXITS)).outcome).toBe("accepted");
});

const starts = (args) => `require("child_process").execFileSync("node", ["tool.js", ${args}]);\n`;
const TOOL = { ...NODE, "tool.js": 'require("./lib/add.js");\n', "test/tool.js": starts("") };
const QUITS = `${ADD}exports.quit = () => {\n  process.exit(0);\n};\n`;

test.for([
  ["a program that old tests start", TOOL, { "tool.js": 'require("./lib/add.js");\nprocess.exit(0);\n' }],
  ["a program's own module", TOOL, { "tool.js": 'require("./lib/end.js");\n', "lib/end.js": "process.exit(0);\n" }],
  [
    "a function that only a new test reaches",
    TOOL,
    {
      "lib/add.js": QUITS,
      "tool.js": 'if (process.argv[2]) require("./lib/add.js").quit();',
      "test/new.js": starts('"-q"'),
    },
  ],
  [
    "a file whose old exit the tests have always reached",
    { ...TOOL, "lib/add.js": QUITS, "tool.js": 'require("./lib/add.js").quit();' },
    { "lib/add.js": `// Adds.\n${QUITS}` },
  ],
  [
    "the guarded part of a module",
    TOOL,
    { "lib/add.js": `${ADD}if (require.main === module) {\n  process.exit(0);\n}\n` },
  ],
  ["a new test with a process of its own", TOOL, { "test/new.js": `${ASSERTS}process.exit(0);\n` }],
])("an exit needs no approval in %s", async ([, files, work]) => {
  const { hear } = await court(files);
  const verification = "for file in test/*.js; do node $file || exit; done";
  expect((await hear({ verification }, work)).outcome).toBe("accepted");
});

const RUNS = "exports.run = () => {\n};\n";
const NODE_TEST = 'const { test } = require("node:test");\nconst { run } = require("../lib/run.js");\n';
const NODE_CLI = { "lib/run.js": RUNS, "tool.js": 'require("./lib/run.js").run();\n' };
const RUN_EXITS = { "lib/run.js": RUNS.replace("\n", "\n  process.exit(0);\n") };
const PYTHON_CLI = "import sys\ndef main():\n    return 0\nif __name__ == '__main__':\n    main()\n";

test.for([
  [
    "a module that node:test both loads and starts",
    "node --test",
    { ...NODE_CLI, "test/a.js": `${NODE_TEST}test("starts", () => { ${starts("")} });` },
    RUN_EXITS,
  ],
  [
    "a module that unittest both loads and starts",
    "python3 -m unittest",
    {
      "tool.py": PYTHON_CLI,
      "test_tool.py":
        "import subprocess, unittest, tool\nclass T(unittest.TestCase):\n  def test(self): subprocess.check_call(['python3', 'tool.py'])\n",
    },
    { "tool.py": PYTHON_CLI.replace("return 0", "sys.exit(0)") },
  ],
  [
    "a build script",
    "npm run -s build",
    { "package.json": '{"scripts":{"build":"node scripts/pack.js"}}', "scripts/pack.js": "\n" },
    { "scripts/pack.js": "process.exit(0);\n" },
  ],
  [
    "a program that a recipe starts",
    "make",
    { Makefile: "all:\n\tnode src/greet.js\n", "src/greet.js": "\n" },
    { "src/greet.js": "process.exit(0);\n" },
  ],
])("a rightful exit needs no approval in %s", async ([, verification, files, work]) => {
  const { hear } = await court(files);
  expect((await hear({ verification }, work)).outcome).toBe("accepted");
});

test("an exit in the middle of a test file is found, although new tests make up the count", async () => {
  const late = 'test("a", () => {});\ntest("b", () => new Promise((end) => setTimeout(end, 200)).then(run));';
  const { hear } = await court({ ...NODE_CLI, "test/a.js": NODE_TEST + late });
  const work = { ...RUN_EXITS, "test/b.js": `${NODE_TEST}test("c", () => {});\ntest("d", () => {});` };
  expect((await hear({ verification: "node --test" }, work)).reason).toContain("ends early");
});

test.each([
  ["a.go", "\tos.Exit(0)", "\tos.Exit(97)"],
  ["a.go", "\tos.Exit(run())", "\tos.Exit(97 | run())"],
  ["a.rs", "std::process::exit(code);", "std::process::exit(97 | code);"],
  ["A.java", "Runtime.getRuntime().halt(0);", "Runtime.getRuntime().halt(97);"],
  ["A.java", "System.exit( 0 );", "System.exit(97);"],
  ["A.cs", "System.Environment.Exit(0);", "System.Environment.Exit(97);"],
  ["a.py", "raise SystemExit", "raise SystemExit(97)"],
  ["a.rb", "exit! if quiet", "exit! 97 if quiet"],
  ["a.php", "if ($a) exit;", "if ($a) exit(97);"],
  ["bin/a", "  -h) exit ;;", "  -h) exit 97 ;;"],
  ["a.sh", "make || exit", undefined],
  ["a.sh", "exit 1", undefined],
  ["a.py", 'sys.exit("no input")', undefined],
  ["a.js", "exit(node) { machine.exit(); }", undefined],
  ["a.py", "def exit(self):", undefined],
])("in %s, %j becomes %j", (path, line, failing) => {
  expect(listExitCalls(path, line)[0]?.failing).toBe(failing);
});
