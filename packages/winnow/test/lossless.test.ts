import {
  findStubs,
  memoryStorage,
  openArchive,
  parseNote,
  rankNotes,
  recall,
  type Storage,
  splitBlocks,
  trim,
} from "@lane-stack/winnow";
import fc from "fast-check";
import { expect, test } from "vitest";
import { restore } from "./restore.js";

const SEED = 20_270_102;
const LONE_SURROGATE = /\p{Cs}/u;
const SYNTAX = [
  "function a() {",
  "}",
  "# Title",
  "diff --git a/x b/x",
  "@@ -1 +1 @@",
  "error: x",
  " ✓ ok",
  "a.ts:1:",
  "12\t",
  "[",
  "]",
  "  ",
  "",
];

const piece = fc.oneof(
  fc.string({ unit: "binary", maxLength: 60 }),
  fc.constantFrom(...SYNTAX, "😀", "\ud83d", "\u2028", "\0", "\ufeff"),
);
const run = fc
  .tuple(piece, fc.constantFrom("\n", "\r\n", "\r", "\n\n", ""), fc.constantFrom(1, 1, 3, 40, 400, 900))
  .map(([text, end, times]) => (text + end).repeat(times));
const output = fc.array(run, { minLength: 4, maxLength: 12 }).map((runs) => runs.join(""));
const call = fc.constantFrom(
  { tool: "Bash" },
  { tool: "Bash", isError: true },
  { tool: "Grep" },
  ...["a.ts", "a.md", "a.json", "yarn.lock", "a.diff"].map((file_path) => ({ tool: "Read", input: { file_path } })),
);

/** As a disk would: what is not valid UTF-8 does not survive. */
function utf8Storage(): Storage {
  const storage = memoryStorage();
  return { ...storage, write: (path, text) => storage.write(path, Buffer.from(text).toString()) };
}

test("shown text plus recalled text is the original, for any Unicode and line ends", async () => {
  const units: string[] = [];
  const property = fc.asyncProperty(
    output,
    call,
    piece,
    fc.constantFrom(5000, Infinity),
    async (text, made, request, maxChars) => {
      const storage = utf8Storage();
      const trimmed = await trim(
        { ...made, output: text, request },
        { archive: openArchive(storage, "c"), maxChars, strength: 3 },
      );

      expect(trimmed.failure).toBeUndefined();
      expect(await restore(openArchive(storage, "c"), trimmed.text)).toBe(text);
      expect(trimmed.text.length).toBeLessThanOrEqual(Math.min(maxChars, text.length));
      expect(findStubs(trimmed.text)).toHaveLength(trimmed.cuts.length);
      if (!LONE_SURROGATE.test(text)) expect(trimmed.text).not.toMatch(LONE_SURROGATE);
      units.push(...trimmed.cuts.map(({ span }) => span.unit));
    },
  );
  await fc.assert(property, { seed: SEED, numRuns: 200 });
  for (const unit of ["lines", "chars"]) expect(units.filter((one) => one === unit).length).toBeGreaterThan(20);
});

test("blocks cover every line once, in order", () => {
  const kind = fc.constantFrom("code", "prose", "diff", "search", "log");
  const property = fc.property(output, kind, (text, anyKind) => {
    const lines = text.split("\n");
    expect(splitBlocks(lines, anyKind).flatMap(({ start, end }) => lines.slice(start, end))).toEqual(lines);
  });
  fc.assert(property, { seed: SEED, numRuns: 50 });
});

test("recall answers any input, and notes parse from any text", async () => {
  const archive = openArchive(memoryStorage(), "c");
  await archive.put([{ text: "a(b\n[c]*", label: "Bash" }]);
  const field = fc.oneof(fc.anything(), piece, fc.constantFrom(...(await archive.ids())));
  const input = fc.oneof(
    fc.anything(),
    fc.record({ id: field, query: field, start: field, end: field }, { requiredKeys: [] }),
  );
  const property = fc.asyncProperty(input, run, async (given, text) => {
    expect((await recall(archive, given)).text).not.toBe("");
    const note = parseNote("a.md", `---\n${text}`);
    expect(rankNotes(note ? [note] : [], text).length).toBeLessThanOrEqual(1);
  });
  await fc.assert(property, { seed: SEED, numRuns: 300 });
});
