import { stripVTControlCharacters } from "node:util";
import { LineSplitter } from "@lane-stack/host";
import { commandFiles } from "./command-files.js";

/** A line of a test runner's report, and how many tests it says have run. Skipped ones have not. */
type Report = readonly [line: RegExp, count: (line: string) => number];

const MAX_LINE_LENGTH = 400;
const MAX_HELD_BYTES = 64 * 1024;
/** What turbo, pnpm, lerna, nx, concurrently and docker compose put before each line of a package. */
const PREFIX = /^(?:\[[^\]\s]+\] |\S+ +\| |[@\w./-]+(?::[\w:-]+| [\w:-]+): |@[\w./-]+: )/;

/** Adds up the numbers that stand before one of these words, or after it with `:` or `=`. */
function sum(line: string, words: string): number {
  const labelled = [...line.matchAll(new RegExp(`\\b(?:${words})(?:: *|=)(\\d+)`, "gi"))];
  const found = labelled.length > 0 ? labelled : [...line.matchAll(new RegExp(`(\\d+) (?:${words})\\b`, "gi"))];
  return found.reduce((total, [, number]) => total + Number(number), 0);
}

const SKIPPED = "skipped|skips?|pendings?|ignored|omissions?|incomplete";
const firstNumber = (line: string): number => Number(/\d+/.exec(line)?.[0] ?? 0);
const passedOrFailed = (line: string): number => sum(line, "passed|failed");
const countFailed = (line: string): number =>
  sum(line.replace(/expected failures=\d+/, ""), "(?:tests? )?(?:fail(?:ed|ing|ures?)?|errors?)");
const lessSkipped = (line: string): number => firstNumber(line) - sum(line, `${SKIPPED}|excluded`);

const REPORTS: readonly Report[] = [
  // node:test, tape and tap
  [/^[#ℹ] (?:pass|fail) +\d+$/, firstNumber],
  [/^# \{ total: \d+, /, (line) => sum(line, "pass|fail")],
  // Jest and Vitest
  [/^Tests:? +(?:\d+ (?:passed|failed|skipped|todo|total)|no tests)/, passedOrFailed],
  // Mocha, Bun, AVA and Playwright
  [/^\d+ (?:passing \(|failing$|pass$|fail$|tests? (?:passed|failed)$)/, firstNumber],
  // pytest, and Playwright's last lines
  [/^(?:=+ )?(?:\d+ [a-z]+,? ?)+(?:in \d[\d.]*(?:s| seconds)|\([\d.]+m?s?\))/, passedOrFailed],
  // unittest and Django, whose skipped tests follow on a line of their own
  [/^Ran \d+ tests? in [\d.]+s$/, firstNumber],
  [/^(?:OK|FAILED) \(.*skipped=\d+/, (line) => -sum(line, "skipped")],
  // Cargo, nextest and Deno
  [/^(?:test result: \w+\.|(?:ok|FAILED) \|) \d+ passed/, passedOrFailed],
  [/^Summary \[.*\] +\d+ tests? run: /, passedOrFailed],
  // Go names each test with -v or -json, and otherwise only each package
  [/^--- (?:PASS|FAIL): |^\{.*"Action":"(?:pass|fail)".*"Test":/, () => 1],
  [/^(?:ok|FAIL) *\t\S+\t(?:[\d.]+s|\(cached\))/, (line) => (line.includes("[no tests to run]") ? 0 : 1)],
  // RSpec, Jasmine, Minitest, test-unit, ExUnit and bats
  [/^\d+ (?:examples?|specs?|runs?|tests?), (?:\d+ assertions?, )?\d+ failures?/, lessSkipped],
  [/^\d+ (?:doctests?|propert(?:y|ies)), .*\d+ failures?/, (line) => lessSkipped(line) + sum(line, "tests?")],
  // PHPUnit and JUnit 4, then Maven's total, which unlike the line of each class has no time
  [/^OK \(\d+ tests?[,)]|^Tests: \d+, Assertions: \d+/, lessSkipped],
  [/^(?:\[\w+\] )?Tests run: \d+, +Failures: \d+(?:, Errors: \d+, Skipped: \d+)?$/, lessSkipped],
  // JUnit's console, dotnet and XCTest
  [/^\[ +\d+ tests (?:successful|failed) +\]$/, firstNumber],
  [/^(?:Passed|Failed)! +- Failed: +\d+, Passed: /, passedOrFailed],
  [/^Test summary: total: \d+/, (line) => sum(line, "succeeded|failed")],
  [/^Executed \d+ tests?, with /, (line) => firstNumber(line) - sum(line, "tests? skipped")],
  // CTest, whose skipped tests are in its total, then GoogleTest, Unity, Meson and Automake
  [/^\d+% tests passed(?:, \d+ tests? failed)? out of \d+$/, (line) => Number(/\d+$/.exec(line)?.[0])],
  [/^\d+ - .* \(Skipped\)$/, () => -1],
  [/^\[ {2}(?:PASSED|FAILED) {2}\] \d+ tests?[.,]/, firstNumber],
  [/^\d+ Tests \d+ Failures \d+ Ignored/, lessSkipped],
  [/^(?:Ok|Fail|# PASS|# FAIL): +\d+$/, firstNumber],
  // Perl's prove, and uvu
  [/^Files=\d+, Tests=\d+,/, (line) => sum(line, "Tests")],
  [/^Passed: {2,}\d+$/, firstNumber],
];
/** Plain TAP, as from bats, has no total. It counts only where nothing else does, as node:test and tape print both. */
const TAP_RESULT = /^(?:not )?ok \d+\b(?!.*# *(?:skip|todo))/i;

const TAP_SKIPPED = /^ok \d+\b.*# *skip/i;
/** Some runners give the skipped tests a line apart from their count of those that ran. */
const SKIPPED_TOTAL = /^(?:[#ℹ] skip(?:ped)? +\d+|\d+ (?:pending|skip|(?:tests? )?skipped)|(?:Skipped|# SKIP): +\d+)$/;
const SKIPPED_ONE = /^--- SKIP: |^\{.*"Action":"skip".*"Test":|^\d+ - .* \((?:Skipped|Disabled)\)$/;

/** The summaries of failure that give no number before a word, or that are in no line of `REPORTS`. */
const FAILED_SUMMARY =
  /^(?:[#ℹ] fail +[1-9]|FAILED \(|--- FAIL: |FAIL\t|\[ {2}FAILED {2}\] \d|\*{3}Test Failed\*{3}|\{.*"Action":"fail")/;

/** What a script with no runner says of a test that has passed, or of all. */
const SAYS_PASSED = /^(?:(?:ok|pass|passed)\b|[✓✔])|\b(?:passed|ok)[.!]?$/i;
/** With `-qq`, pytest prints a dot for each test, and no total. */
const PROGRESS = /^[.sxX]+ +\[ *\d+%\]$/;
/** Go, Cargo and CTest start several programs, of which one may end early. Node counts a file with no test as one. */
const COUNTS_PROGRAMS = /^ok\s+\S+\t|^test result: |% tests passed|(?:ok \d+ -|[✔✖]) \S+\.[cm]?[jt]s\b(?! # time)/m;
const SAYS_FAILED = /\b[1-9]\d* (?:tests? )?(?:fail|error)|\b(?:fail\w*|errors)[ :=]+[1-9]/i;
/** Go and Cargo say this of a test only if its program has lived on. */
const FAILED_IN_PROGRAM = /^(?:--- FAIL: |test result: FAILED)/m;
const PROGRAM_ENDED = /^exit status \d+$|process didn't exit successfully/m;

const RUNS_NO_TESTS = /type|lint|format|^(?:fmt|tsc|prettier|biome|ruff|mypy|flake8|clippy|vet|shellcheck)$/;
const ONLY_LOOKS = /^(?:true|false|test|\[|grep|cmp|diff|cat|ls|echo|printf|cd|touch|mkdir|rm|cp)$/;
const RUNNER =
  /test|spec|check|verify|^(?:t|ci|g?make|just|task|rake|tox|nox|mocha|ava|tape?|uvu|jasmine|prove|bats|mvnw?|gradlew?|phpunit|pest)$/;

/** Reads how many tests ran from all that a check prints, however long that is. Several suites add up. */
export class TestCounter {
  #reported: number | undefined;
  #tapResults: number | undefined;
  #saidPassed = 0;
  readonly #skipped = { reported: 0, inTap: 0 };
  readonly #hasFailed = { reported: false, inTap: false };
  readonly #streams = {
    stdout: new LineSplitter(MAX_HELD_BYTES, (line) => this.#read(line)),
    stderr: new LineSplitter(MAX_HELD_BYTES, (line) => this.#read(line)),
  };

  readonly push = (chunk: Buffer, stream: "stdout" | "stderr"): void => this.#streams[stream].push(chunk);

  /** Undefined if no runner reported. */
  end(): number | undefined {
    for (const lines of Object.values(this.#streams)) lines.end();
    return this.#reported ?? this.#tapResults;
  }

  /** How many tests the runners say they left out. Call `end` first. */
  get skipped(): number {
    return this.#reported === undefined ? this.#skipped.inTap : this.#skipped.reported;
  }

  /** Whether a runner says that a test failed. Call `end` first. */
  get hasFailures(): boolean {
    return this.#hasFailed.reported || (this.#reported === undefined && this.#hasFailed.inTap);
  }

  /** Stands in for the count of a check that runs tests with no runner. */
  get saidPassed(): number {
    return this.#saidPassed;
  }

  #read(printed: string): void {
    // A progress bar rewrites its line, and only the last state stays.
    const shown = printed.slice(printed.trimEnd().lastIndexOf("\r") + 1);
    if (shown.length > MAX_LINE_LENGTH) return;
    const whole = stripVTControlCharacters(shown).trim();
    for (const line of new Set([whole, whole.replace(PREFIX, "").trim()])) {
      const count = REPORTS.find(([pattern]) => pattern.test(line))?.[1](line);
      this.#hasFailed.reported ||= FAILED_SUMMARY.test(line) || (count !== undefined && countFailed(line) > 0);
      this.#hasFailed.inTap ||= line.startsWith("not ") && TAP_RESULT.test(line);
      if (SKIPPED_ONE.test(line)) this.#skipped.reported++;
      else if (SKIPPED_TOTAL.test(line)) return void (this.#skipped.reported += firstNumber(line));
      else if (count !== undefined) this.#skipped.reported += sum(line, `(?:tests? )?(?:${SKIPPED})`);
      if (count !== undefined) return void (this.#reported = (this.#reported ?? 0) + count);
      if (TAP_SKIPPED.test(line)) return void (this.#skipped.inTap += 1);
      if (TAP_RESULT.test(line)) return void (this.#tapResults = (this.#tapResults ?? 0) + 1);
    }
    if (PROGRESS.test(whole)) this.#saidPassed += whole.split(".").length - 1;
    else if (SAYS_PASSED.test(whole)) this.#saidPassed++;
  }
}

/** Whether the output has a runner's count, which no early exit leaves as it was. */
export function countsEachTest(output: string): boolean {
  const counter = new TestCounter();
  counter.push(Buffer.from(output), "stdout");
  return Boolean(counter.end()) && !COUNTS_PROGRAMS.test(stripVTControlCharacters(output));
}

/** Whether a runner blames the failure on single tests, and none of its processes has ended before its time. */
export function blamesSingleTests(output: string): boolean {
  const text = stripVTControlCharacters(output);
  return FAILED_IN_PROGRAM.test(text) ? !PROGRAM_ENDED.test(text) : countsEachTest(text) && SAYS_FAILED.test(text);
}

/** Jest, Vitest and node:test report as skipped each test that such a filter leaves out, a new one too. */
export function picksTestsByName(command: string): boolean {
  return /\s(?:-t|--testNamePattern|--test-name-pattern)[\s=]/.test(command);
}

/** False for a command that only looks at files, as `grep` and a linter do. */
export function mayRunCode(command: string): boolean {
  const { commands, executed } = commandFiles(command);
  const runs = ([program = "", ...args]: string[]): boolean =>
    !ONLY_LOOKS.test(program) && ![program, ...args].some((word) => /^[\w:]+$/.test(word) && RUNS_NO_TESTS.test(word));
  return executed.length > 0 || commands.some(runs);
}

/** A runner that was stopped early reports nothing, so its command must tell. */
export function mayRunTests(command: string): boolean {
  const { commands, executed } = commandFiles(command);
  const running = commands.filter(([program = ""]) => !ONLY_LOOKS.test(program));
  // A package script or a module may have any name.
  const runsScript = (words: string[]): boolean =>
    words.some(
      (word, at) =>
        /^(?:run|-m)$/.test(words[at - 1] ?? "") && !/build|compile/.test(word) && !RUNS_NO_TESTS.test(word),
    );
  return (
    executed.length > 0 ||
    running.some(runsScript) ||
    running.flat().some((word) => RUNNER.test(word) && !RUNS_NO_TESTS.test(word))
  );
}
