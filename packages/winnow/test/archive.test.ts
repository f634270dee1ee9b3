import {
  archiveId,
  expireArchives,
  findStubs,
  formatStub,
  memoryArchive,
  memoryStorage,
  openArchive,
  recall,
} from "@lane-stack/winnow";
import { expect, test } from "vitest";
import { restore } from "./restore.js";

const TEXT = "one\r\nconst retryLimit = 3;\nconst retryLimitOld = 2;\nfour";
const ID = archiveId(TEXT);
const DAY_MS = 86_400_000;

async function filled() {
  const archive = memoryArchive();
  await archive.put([{ text: TEXT, label: "Read a.ts" }]);
  return archive;
}

test.each([
  [{ id: ID }, TEXT],
  [{ id: `${ID}:1-1`, query: "" }, "one\r"],
  [{ id: `${ID}:1-2`, start: 4, end: 90 }, "four"],
  [{ id: `recall ${ID}:c2-3` }, "ne"],
  [{ id: formatStub({ id: ID, span: { unit: "lines", from: 4, to: 4 }, brief: true }) }, "four"],
])("recall %j gives exact text", async (input, text) => {
  expect(await recall(await filled(), input)).toEqual({ text, isError: false, by: "stub" });
});

test.each([
  [{}, "Give either id"],
  [{ id: ID, query: "x" }, "Give either id"],
  [{ id: `${ID[0] === "a" ? "b" : "a"}${ID.slice(1)}` }, "id is not one of ours"],
  [{ id: ID, start: 3, end: 2 }, "not 3 to 2"],
  [{ id: ID, start: "3" }, "must be numbers"],
  [{ id: ID, start: 9 }, "has only 4 lines"],
  [{ query: "x".repeat(2001) }, "1 to 2000 characters"],
  [{ id: archiveId("gone") }, "has expired"],
])("recall refuses bad input %#", async (input, problem) => {
  expect(await recall(await filled(), input)).toMatchObject({ isError: true, text: expect.stringContaining(problem) });
});

test("search puts the whole name first, falls back to words, and is not crowded out by one long text", async () => {
  const archive = await filled();
  const first = async (query: string) => (await archive.search(query)).hits[0];
  expect(await first("retryLimit")).toEqual({ id: ID, label: "Read a.ts", line: 2, text: "const retryLimit = 3;" });
  expect((await first("old RETRYLIMIT (value"))?.line).toBe(3);
  expect(await first("nothing like it")).toBeUndefined();

  await archive.put([{ text: Array.from({ length: 500 }, (_, n) => `retryLimit hit ${n}`).join("\n"), label: "Bash" }]);
  expect((await recall(archive, { query: "retryLimit" })).text).toMatch(
    /^The best 40 of 502 [^]*\nconst retryLimit = 3;\n/,
  );
});

test("a text larger than one file is stored in pieces, found in its one line, and recalled page by page", async () => {
  const storage = memoryStorage();
  const text = `start\n${"\0😀".repeat(250_000)}needle`;
  await openArchive(storage, "c").put([{ text, label: "Read" }]);
  const files = await storage.list("c");
  for (const { name } of files) expect(Buffer.byteLength(await storage.read(`c/${name}`))).toBeLessThan(4 * 2 ** 20);

  const archive = openArchive(storage, "c");
  expect(await restore(archive, formatStub({ id: archiveId(text) }))).toBe(text);
  expect((await archive.search("needle")).hits[0]?.text).toMatch(/^.{1,1000}needle$/su);
  await storage.remove(`c/${files[1]?.name}`);
  expect(await archive.get(archiveId(text))).toBeUndefined();
});

test("conversations are apart, a torn or damaged file is skipped, and a newer format is refused", async () => {
  const storage = memoryStorage();
  await openArchive(storage, "a").put([{ text: TEXT, label: "" }]);
  await storage.write("a/torn0000.json", '{"version":1,"pie');
  await storage.write("a/null0000.json", '{"version":1,"pieces":[null]}');
  await storage.write("a/notext00.json", '{"version":1,"pieces":[{"id":"x","offset":0,"totalChars":1}]}');
  expect(await openArchive(storage, "a").get(ID)).toBe(TEXT);
  expect(await openArchive(storage, "b").get(ID)).toBeUndefined();
  await storage.write("a/newer000.json", '{"version":2}');
  await expect(openArchive(storage, "a").get(ID)).rejects.toThrow("archive format 2");
  expect(() => openArchive(storage, "../a")).toThrow("A conversation is named");
});

test("idle conversations expire by age, then the least recently used by size", async () => {
  let day = 0;
  const storage = memoryStorage(() => day * DAY_MS);
  for (const [name, at] of [
    ["idle", 0],
    ["active", 1],
    ["older", 20],
    ["active", 35],
  ] as const) {
    day = at;
    await openArchive(storage, name).put([{ text: `day ${at} `.padEnd(1000), label: "" }]);
  }
  await storage.write("older/mine.txt", "not the archive's");
  const left = () =>
    Promise.all(["idle", "older", "active"].map(async (name) => (await openArchive(storage, name).ids()).length));

  await expireArchives(storage, { nowMs: 36 * DAY_MS, maxAgeDays: 30, maxBytes: 1e6 });
  expect(await left()).toEqual([0, 1, 2]);
  await expireArchives(storage, { nowMs: 36 * DAY_MS, maxAgeDays: 30, maxBytes: 1500 });
  expect(await left()).toEqual([0, 0, 1]);
  expect(await storage.read("older/mine.txt")).toBe("not the archive's");
});

test("a stub is one line whatever it describes, and a look-alike is no stub", () => {
  const stub = formatStub({ id: ID, what: "a]\n\x1b[2J| recall b" });
  expect(stub).toBe(`[hidden: a 2J recall b | recall ${ID}]`);
  expect(findStubs(`x ${stub} [hidden | recall abcdefgh]`)).toEqual([{ id: ID, index: 2, length: stub.length }]);
});
