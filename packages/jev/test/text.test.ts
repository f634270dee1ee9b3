import { createHash } from "node:crypto";
import { clip, estimateTokens, headOf, tailOf } from "@lane-stack/jev";
import fc from "fast-check";
import { expect, test } from "vitest";

test("a cut keeps within its limit and never splits a character", () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom("a", "я", "😀", "𠮷") }), fc.nat(24), (text, max) => {
      for (const cut of [headOf(text, max), tailOf(text, max), clip(text, max)]) {
        expect(cut).not.toMatch(/\p{Surrogate}/u);
        expect(cut.length).toBeLessThanOrEqual(max);
        if (text.length <= max) expect(cut).toBe(text);
      }
      expect(text.startsWith(headOf(text, max)) && text.endsWith(tailOf(text, max))).toBe(true);
    }),
    { seed: 1 },
  );
  expect(clip("the start, a middle, the end", 17)).toBe("the sta … the end");
});

const hashes = (encoding) =>
  Array.from({ length: 50 }, (_, n) => createHash("sha256").update(`${n}`).digest(encoding)).join("\n");

test.for([
  ["English", "The server reads its settings once and then waits for work. ".repeat(20), 3.3, 5],
  ["code", "const total = items.map((item) => item.unitPrice * item.count);\n".repeat(20), 2.5, 4],
  ["Russian", "Сервер один раз читает настройки и ждёт работы. ".repeat(20), 2, 3.5],
  ["Chinese", "服务器读取一次配置然后等待任务".repeat(20), 0.8, 1],
  ["hex", hashes("hex"), 1.3, 2.5],
  ["base64", hashes("base64"), 1.3, 2.5],
])("%s is estimated at its own rate of characters to a token", ([, text, least, most]) => {
  const rate = text.length / estimateTokens(text);
  expect(rate).toBeGreaterThanOrEqual(least);
  expect(rate).toBeLessThanOrEqual(most);
});
