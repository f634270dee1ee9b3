import { createHash } from "node:crypto";
import { lockFile, numbered, searchHits } from "@lane-stack/test-fixtures/outputs";
import { type Message, planTrim } from "@lane-stack/winnow";
import { expect, test } from "vitest";

const lines = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => make(index)).join("\n");
const time = (n: number) => new Date(1.7e12 + n * 1371).toISOString();
const hex = (n: number) => createHash("sha1").update(`${n}`).digest("hex").slice(0, 16);
const request = (n: number, end = `200 ${n % 300}ms`) => `${time(n)} INFO req=${hex(n)} GET /api/orders/${n} ${end}`;

const ODD: Record<number, string> = {
  40: `${time(40)} INFO switched to the replica`,
  90: request(90, "503 4ms"),
  140: request(140, "200 30012ms"),
  190: `${time(190)} ОШИБКА: база недоступна`,
};
const goTest = (n: number) =>
  `=== RUN   TestCase${n}\n    cart_test.go:${n}: ${n === 150 ? "got 1999" : `in /tmp/${hex(n)}`}\n--- ${n === 150 ? "FAIL" : "PASS"}: TestCase${n} (0.00s)`;

test.each([
  ["a server log", lines(300, (n) => ODD[n] ?? request(n)), Object.values(ODD)],
  [
    "a log in JSON",
    lines(200, (n) => JSON.stringify({ time: time(n), level: "info", id: hex(n), msg: n === 99 ? "retry" : "done" })),
    ['"retry"'],
  ],
  ["a bundler's list", `${lines(200, (n) => `dist/Page-${hex(n)}.js  ${n}.5 kB`)}\n\nbuilt`, ["built"]],
  ["a Go run whose passing tests log", `${lines(300, goTest)}\nFAIL`, ["got 1999", "--- FAIL: TestCase150"]],
  [
    "a build with a warning",
    lines(300, (n) => (n === 99 ? "warning: unused `rate`\n  --> src/a.rs:12:9" : `   Compiling crate${n} v1.0`)),
    ["unused `rate`", "src/a.rs:12:9"],
  ],
  [
    "an API's answer in one line",
    JSON.stringify({ items: Array.from({ length: 900 }, (_, n) => ({ id: hex(n) })), next: "page-2" }),
    ['"next":"page-2"'],
  ],
])("%s folds, and what is unusual in it stays", (_name, output, kept) => {
  const { text } = planTrim({ output, request: "What happened?" });
  expect(text.length).toBeLessThan(output.length / 5);
  for (const part of kept) expect(text).toContain(part);
});

test("when failures do not all fit, one of its own kind outranks a thousand that are alike", () => {
  const output = lines(2000, (n) => `${time(n)} ERROR ${n === 900 ? "disk full" : `req=${hex(n)} no answer`}`);
  expect(planTrim({ output }, { maxChars: 5000 }).text).toContain("disk full");
});

test("a table of figures stays whole", () => {
  expect(planTrim({ output: lines(90, (n) => ` ${time(n)} | ${n * 7919} | ${n % 7}.25`) }).cuts).toEqual([]);
});

test.each([
  ["zod", "package-lock.json", lockFile(300).replace("merge-basket-142", "zod"), "Which zod?", '"1.142.0"'],
  ["a Russian word in another case", "a.md", "Гарантия", "Что сказано о гарантии?", "two years"],
  ["Chinese words", "a.md", "退款政策", "关于退款是怎么说的？", "two years"],
])("a request finds %s", (_name, file_path, subject, asked, kept) => {
  const section = (n: number) =>
    `## ${n === 30 ? subject : `Part ${n}`}\n\n${lines(8, () => "The same words as on every other line.")}\n${n === 30 ? "two years" : ""}\n`;
  const output = numbered(file_path === "a.md" ? lines(60, section) : subject);
  const { text } = planTrim({ tool: "Read", input: { file_path }, output, request: asked }, { strength: 10 });
  expect(text.length).toBeLessThan(output.length / 2);
  expect(text).toContain(kept);
});

test("the same search a second time is one stub", () => {
  const [input, output] = [{ command: "grep -rn will ." }, searchHits(60)];
  const messages: Message[] = [
    { role: "assistant", content: [{ type: "tool_use", id: "first", name: "Bash", input }] },
    { role: "user", content: [{ type: "tool_result", tool_use_id: "first", content: output }] },
  ];
  expect(planTrim({ input, output, messages }).cuts).toMatchObject([
    { stub: expect.stringContaining("same as earlier") },
  ]);
});

test("a long history of patches keeps each commit's subject", () => {
  const commit = (n: number) =>
    `commit ${hex(n)}\nAuthor: A\nDate: today\n\n    Subject ${n}.\n\ndiff --git a/f b/f\n@@ -1 +1 @@\n${lines(200, (row) => `+  add(${n}, ${row});`)}`;
  const { text } = planTrim({ output: lines(12, commit) }, { maxChars: 6000 });
  expect(text.match(/Subject \d+\./g)).toHaveLength(12);
});
