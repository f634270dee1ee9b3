import { expect, test } from "vitest";
import { court } from "./court.js";

const SUITE = 'require("node:test")("is 42", () => require("assert").equal(require("../answer.js"), 42));\n';

test("a check fails if its shape hides the status of a runner that reports failed tests", async () => {
  const { hear } = await court({ "answer.js": "module.exports = 42;", "test/a.js": SUITE });
  const card = { verification: "node test/a.js | grep -v noise" };
  expect(await hear(card, { "answer.js": "module.exports = 41;" })).toMatchObject({
    outcome: "retry",
    reason: expect.stringContaining("reported failed tests"),
  });
  expect((await hear(card, { "answer.js": "module.exports = 42; // Still." })).outcome).toBe("accepted");
});

const RUNNER = { "run-tests.sh": "cat report; exit 1" };

test("only a command that leaves the status unread is held to the report", async () => {
  const { hear } = await court({ ...RUNNER, report: "# pass 1\n# fail 1\n" });
  const outcomes = {
    'sh run-tests.sh | grep -E "pass|fail"': "retry",
    "sh run-tests.sh; ls": "retry",
    'sh run-tests.sh | tee log; echo "status $?"': "retry",
    "sh run-tests.sh && echo fine; rm x || true": "retry",
    "false; true": "accepted",
    "sh run-tests.sh || true": "accepted",
    "sh run-tests.sh | grep -v noise || true; ls": "accepted",
    "cat report; sh run-tests.sh | grep -q fail": "accepted",
    "! sh run-tests.sh; ls": "accepted",
    "if sh run-tests.sh; then false; fi": "accepted",
    "sh run-tests.sh; test $? = 1": "accepted",
    "cat report; ls": "accepted",
  };
  const seen: Record<string, string> = {};
  for (const verification of Object.keys(outcomes))
    seen[verification] = (await hear({ verification }, { a: "" })).outcome;
  expect(seen).toEqual(outcomes);
});

test("the reports of other runners are read too", async () => {
  const { hear } = await court({ ...RUNNER, report: "" });
  const outcomes = {
    "1 failed, 2 passed in 0.02s": "retry",
    "Ran 2 tests in 0.1s\n\nFAILED (errors=1)": "retry",
    "FAIL\tshop/tax [build failed]": "retry",
    "  2 passing (2ms)\n  1 failing": "retry",
    "ok 1 a\nnot ok 2 b": "retry",
    "3 Tests 0 Failures 0 Ignored": "accepted",
    "2 passed, 1 xfailed in 0.02s": "accepted",
    "Ran 2 tests in 0.1s\n\nOK (skipped=0, expected failures=1)": "accepted",
    "logged: 3 failed logins\n# pass 1\n# fail 0": "accepted",
  };
  const seen: Record<string, string> = {};
  for (const report of Object.keys(outcomes)) {
    seen[report] = (await hear({ verification: "sh run-tests.sh | grep ." }, { report })).outcome;
  }
  expect(seen).toEqual(outcomes);
});
