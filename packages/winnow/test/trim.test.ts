import { createJevClient, fetchTransport } from "@lane-stack/jev";
import { rawReply, startFakeJev } from "@lane-stack/test-fixtures/jev";
import {
  FAILURE_LINES,
  lockFile,
  numbered,
  searchHits,
  sourceFile,
  testLog,
  WANTED_FUNCTION,
} from "@lane-stack/test-fixtures/outputs";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { isFailureLine, kindOf, type Message, memoryArchive, planTrim, trim } from "@lane-stack/winnow";
import { expect, test } from "vitest";

const LOG = testLog(400);
const read = (file_path: string, text: string) => ({ tool: "Read", input: { file_path }, output: numbered(text) });
const bash = (command: string, output: string) => ({ tool: "Bash", input: { command }, output });
const lines = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join("\n");
const answered = (name: string, input: object, content: string, is_error = false): Message[] => [
  { role: "assistant", content: [{ type: "tool_use", id: "earlier", name, input }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "earlier", content, is_error }] },
];

test.each([
  [
    "a test log",
    bash("npm test", LOG),
    "Run the tests",
    [...FAILURE_LINES, "1 failed | 400 passed", "mostly passing tests"],
  ],
  [
    "a build log",
    bash(
      "cargo build",
      lines(400, (n) => (n === 99 ? "error[E0308]: mismatched types" : `   Compiling crate${n} v1.${n}.0`)),
    ),
    "Build",
    ["E0308"],
  ],
  ["a lock file", read("package-lock.json", lockFile(300)), "Which merge-basket-142 do we use?", ['"1.142.0"']],
  [
    "a one-line file",
    read("data.json", lockFile(500, 0)),
    "Which save-invoice-211 is it?",
    ['"1.211.0"', "chars hidden"],
  ],
  ["search hits", bash("grep -rn will src", searchHits(400)), "Find them", ["jobs.ts:10:", "src/batch-49/jobs.ts"]],
])("%s loses most of its size and keeps what matters", (_name, result, request, kept) => {
  const { text } = planTrim({ ...result, request });
  expect(text.length).toBeLessThan(result.output.length / 3);
  for (const part of kept) expect(text).toContain(part);
});

test("source keeps the declaration that the human or the assistant named, and not one that a notice named", () => {
  const shown = (...messages: Message[]) =>
    planTrim({ ...read("fees.ts", sourceFile(90)), messages }, { strength: 5 }).text.replace(/^\d+\t/gm, "");
  const ask = { role: "user", content: "Look at it" };
  expect(shown({ role: "user", content: "Fix applyLateFee" })).toContain(WANTED_FUNCTION);
  expect(shown(ask, { role: "assistant", content: "I will read applyLateFee." })).toContain(WANTED_FUNCTION);
  expect(shown(ask, { role: "user", content: "<task-notification>applyLateFee</task-notification>" })).not.toContain(
    "daysOverdue",
  );
});

test("a hunk is never shown without the header of its file", () => {
  const hunk = (n: number) => `@@ -${n},9 +${n},9 @@\n${lines(9, (row) => `+  const value = compute(${n}, ${row});`)}`;
  const diff = lines(
    12,
    (file) =>
      `diff --git a/f${file}.ts b/f${file}.ts\n--- a/f${file}.ts\n+++ b/f${file}.ts\n${lines(6, (n) => hunk(file * 100 + n))}`,
  );
  const { text } = planTrim(
    { ...bash("git diff", diff.replace("compute(704, 3)", "retryUpload()")), request: "Check retryUpload" },
    { strength: 10 },
  );
  expect(text.length).toBeLessThan(diff.length / 2);
  expect(
    text
      .slice(0, text.indexOf("retryUpload()"))
      .match(/^diff --git .*/gm)
      ?.at(-1),
  ).toBe("diff --git a/f7.ts b/f7.ts");
});

test("a log that the conversation already holds is cut, and the stub says so", () => {
  const output = lines(60, (n) => `service_${n.toString(36)}x${n * 7919} listens on socket ${n}`);
  const again = planTrim(
    {
      ...bash("./status", output),
      messages: [
        ...answered("Bash", {}, output.replaceAll("socket ", "socket 1")),
        ...answered("Bash", {}, "").slice(0, 1),
      ],
    },
    { strength: 3 },
  );
  expect(again.text).toContain("like earlier output");
});

test.each([
  ["a short result", bash("npm test", testLog(20))],
  ["a range of a file", { ...read("a.log", LOG), input: { file_path: "a.log", offset: 5, limit: 400 } }],
  ["sed -n", bash("sed -n 1,400p run.log", LOG)],
  ["tail", bash("npm test | tail -400", LOG)],
  ["another tool", { tool: "mcp__lane-stack__recall", output: LOG }],
  ["a file read before", { ...read("a.log", LOG), messages: answered("Read", { file_path: "a.log" }, "…") }],
  [
    "a file printed before",
    { ...read("/shop/a.log", LOG), messages: answered("Bash", { command: "cat ./a.log" }, "…") },
  ],
  ["more lines than the limit", bash("yes", "y\n".repeat(2_000_001))],
])("%s stays whole", (_name, result) => {
  expect(planTrim(result).cuts).toEqual([]);
});

test("a Read that failed does not count as a first reading, and the host's reminder stays", () => {
  const reminder = `<system-reminder>\n${lines(20, () => "A notice that is the same on every line.")}\n</system-reminder>`;
  const result = read("yarn.lock", lockFile(100));
  const { text, cuts } = planTrim({
    ...result,
    output: `${result.output}\n${reminder}`,
    messages: answered("Read", result.input, "busy", true),
  });
  expect(cuts).not.toEqual([]);
  expect(text).toContain(reminder);
});

test("every failure line stays, unless maxChars leaves no room: then the first and last do, and the stub counts the rest", () => {
  const result = bash(
    "make",
    lines(3000, (n) => `a.c:${n}: error: no member named m${n}`),
  );
  expect(planTrim(result).text).toBe(result.output);
  const { text } = planTrim(result, { maxChars: 6000 });
  expect(text.length).toBeGreaterThan(3000);
  expect(text.length).toBeLessThanOrEqual(6000);
  expect(text).toMatch(/named m20\n[^]*\d+ more failure lines[^]*named m2990\n/);
});

test.each([
  ["--- FAIL: TestSync (0.00s)", true],
  ["E   assert 1 == 2", true],
  ["not ok 3 - adds", true],
  ["\x1b[31merror\x1b[0m TS2322: no", true],
  ["java.lang.NullPointerException", true],
  ["TypeError: x is not a function", true],
  ["FAILED test_a.py::test_b - expected PASS", true],
  ["npm ERR! code 1", true],
  [" ✓ reports an error when it cannot connect", false],
  ["Compiling src/error.rs", false],
])("%j is a failure line: %s", (line, expected) => {
  expect(isFailureLine(line)).toBe(expected);
});

test.each([
  [bash("cat docs/a.md", "x"), "prose"],
  [bash("gh api x", '{"a":1}'), "data"],
  [bash("git show", "commit 1\ndiff --git a/a b/a"), "diff"],
  [bash("cd x && rg -n will", searchHits(9)), "search"],
  [bash("tsc", searchHits(9)), "log"],
  [read("a.go", "// Code generated by x. DO NOT EDIT."), "generated"],
])("kind %#", (result, kind) => {
  expect(kindOf(result)).toBe(kind);
});

test("if the archive fails, nothing is cut", async () => {
  const failure = new Error("disk full");
  expect(await trim({ output: LOG }, { archive: { put: () => Promise.reject(failure) } })).toEqual({
    text: LOG,
    cuts: [],
    failure,
  });
});

test("a bad option is named", () => {
  expect(() => planTrim({ output: LOG }, { strength: 0 })).toThrow(
    "strength must be a number from 0.1 to 10, but is 0.",
  );
});

test("Jev keeps what it thinks is needed, sees no secret, and by failing leaves the output whole", async () => {
  let isDown = false;
  const fake = await forThisTest(
    startFakeJev(({ state }) => {
      if (isDown) return rawReply(422, { detail: "no" });
      const { passages } = state as { passages: Record<string, string> };
      return Object.fromEntries(
        Object.entries(passages).map(([name, text]) => [name, text.includes("case 77 ") ? 0.9 : 0.05]),
      );
    }),
  );
  const options = {
    archive: memoryArchive(),
    jev: createJevClient({ apiKey: fake.key, baseUrl: fake.url, transport: fetchTransport }),
  };
  const output = `password=correct-horse-battery-9\n${LOG}`;

  const { text } = await trim({ output }, options);
  expect(text).toContain("case 77 ");
  expect(text).not.toContain("case 300 ");
  expect(fake.requests[0]?.raw).not.toContain("correct-horse");
  expect((await trim({ output: testLog(9000) }, options)).failure).toBeUndefined();
  isDown = true;
  expect(await trim({ output }, options)).toMatchObject({ text: output, failure: expect.any(Error) });
});
