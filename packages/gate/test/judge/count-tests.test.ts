import { expect, test } from "vitest";
import { TestCounter } from "../../src/checks/count-tests.js";
import reports from "./runner-reports.json" with { type: "json" };

function read(output: string): TestCounter {
  const counter = new TestCounter();
  const bytes = Buffer.from(output);
  for (let at = 0; at < bytes.length; at += 7) counter.push(bytes.subarray(at, at + 7), "stdout");
  counter.end();
  return counter;
}
const count = (output: string): number | undefined => read(output).end();

// Each is the end of a real runner's output for two tests that pass and one that is skipped.
test.each(Object.entries(reports))("reads the report of %s", (runner, output) => {
  // Go's package counts beside its tests.
  const expected = runner === "gov" ? 3 : 2;
  expect(count(output)).toBe(expected);
  expect(count(output.replaceAll("\n", "\r\n"))).toBe(expected);
  expect(count(output.replace(/^/gm, "@app/core:test: "))).toBe(expected);
  expect(count(`${output}\n${"noise\n".repeat(4000)}${output}`)).toBe(2 * expected);
  // CTest's report has a disabled test as well, and those of prove and tape count no skips.
  expect(read(output).skipped).toBe({ ctest: 2, prove: 0, tape: 0 }[runner] ?? 1);
});

test.each([
  [
    "[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 0.1 s\n[INFO] Tests run: 9, Failures: 0, Errors: 0, Skipped: 2",
    7,
  ],
  ["Passed!  - Failed:     0, Passed:    12, Skipped:     3, Total:    15, Duration: 1 s", 12],
  ["9 examples, 0 failures, 2 pending", 7],
  ["OK (5 tests, 9 assertions)", 5],
  ["Tests: 5, Assertions: 9, Skipped: 1.", 4],
  ["[  PASSED  ] 4 tests.", 4],
  ["ok | 3 passed | 0 failed | 1 ignored (9ms)", 3],
  ["1 failed, 2 passed, 5 deselected in 0.02s", 3],
  ["ok  \ta/b\t(cached)\nok  \ta/c\t0.01s [no tests to run]\n?   \ta/d\t[no test files]", 1],
  ["Checked 12 files in 30ms.\n3 problems\nok", undefined],
])("reads %j", (output, expected) => {
  expect(count(output)).toBe(expected);
});
