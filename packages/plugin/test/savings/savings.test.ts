import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { gzipSync } from "node:zlib";
import { laneUser, text, toolUse, writeFiles } from "@lane-stack/test-fixtures";
import { called, conversationOf, readOf, said, transcriptOf } from "@lane-stack/test-fixtures/conversations";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import fc from "fast-check";
import { expect, test } from "vitest";
import { answerAt, host, RECALL } from "../compaction/host.js";

function userWith(files, root = scratchDir()) {
  const user = laneUser(root);
  const pathOf = (name) => join(user.home, ".claude/projects/shop", name);
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(pathOf(name)), { recursive: true });
    writeFileSync(pathOf(name), content);
  }
  const savings = (...args) => user.lane(root, "savings", ...args);
  return { root, pathOf, savings, json: async (...args) => JSON.parse((await savings(...args, "--json")).stdout) };
}

const sum = (spending) => Object.values(spending).reduce((all, usd) => all + usd, 0);
const lines = (...rows) => rows.map((row) => JSON.stringify(row)).join("\n");
const response = (uuid, id, usage, rest = {}) => ({
  type: "assistant",
  uuid,
  sessionId: "s",
  message: { id, model: "claude-sonnet-4-5-20250929", content: [{ type: "text", text: "Yes." }], usage },
  ...rest,
});

test("prices each request once, with cache reads and both kinds of write, in any version's shape", async () => {
  const hour = { cache_creation_input_tokens: 10_000, cache_creation: { ephemeral_1h_input_tokens: 10_000 } };
  const first = { input_tokens: 1000, cache_creation_input_tokens: 20_000 };
  const main = lines(
    { type: "summary", summary: "A title" },
    { type: "user", uuid: "u", sessionId: "s", message: { content: "Hello." } },
    response("a", "one", first),
    response("b", "one", first),
    response("c", "synthetic", { input_tokens: 0 }),
    response("d", "old-subagent", { input_tokens: 2000 }, { isSidechain: true, parentUuid: null }),
    response("e", "two", { ...hour, cache_read_input_tokens: 21_000 }),
  );
  const { json } = userWith({
    "s.jsonl": `\ufeff${main.replaceAll("\n", "\r\n")}\r\n{"type":"assistant","uuid":"to`,
    "fork.jsonl.gz": gzipSync(`not json\n${main}\n`),
    "s/subagents/agent-1.jsonl": lines(
      response("f", "sub", { input_tokens: 4000 }, { isSidechain: true, agentId: "1" }),
    ),
  });
  const { total, conversations, unreadableLines } = await json();

  const usd = (3 * (7000 + 20_000 * 1.25 + 10_000 * 2 + 21_000 * 0.1)) / 1e6;
  const side = { uncached: 7000, written: 30_000, read: 21_000, usd: expect.closeTo(usd, 8) };
  expect(total).toEqual({ requests: 4, without: side, with: side });
  expect(conversations).toHaveLength(1);
  expect(unreadableLines).toBe(1);
});

test("a long conversation reads less and pays to write its cache again, and the page keeps names as text", async () => {
  const transcript = transcriptOf(conversationOf(70), "long").replaceAll('"/shop"', '"/<img src=x>\\u001b[2J"');
  const { root, json, savings } = userWith({ "long.jsonl": transcript });
  const { total, spending } = await json();
  const { without, with: withMod } = total;
  const { stdout } = await savings("--html", "out/page.html");
  const page = readFileSync(join(root, "out/page.html"), "utf8");

  expect(withMod.read).toBeLessThan(without.read * 0.8);
  expect(withMod.written).toBeGreaterThan(without.written * 0.9);
  expect(withMod.usd).toBeLessThan(without.usd);
  expect(sum(spending)).toBeCloseTo(withMod.usd, 8);
  expect(stdout).toMatch(/Estimated input cost +\$[\d.]+ +\$[\d.]+ +-\d+%/);
  expect(stdout).not.toContain("\u001b");
  expect(page).not.toContain("<img");
  const highest = (side) =>
    Math.min(
      ...page
        .match(`class="${side}" points="(.*?)"`)[1]
        .split(" ")
        .map((point) => point.split(",")[1]),
    );
  expect(highest("with")).toBeGreaterThan(highest("without"));
});

test("where the mod ran, it reports what was really done and does not count that twice", async () => {
  const claude = await host();
  claude.replies.push(
    ...claude.work("real"),
    answerAt(200_000),
    [toolUse(RECALL, { query: "real1xTotal4" })],
    [text("Found.")],
  );
  await claude.session(["work"]);
  await claude.session(["look it up"], "--continue");
  const { conversations, total, actual, extraRequests } = await userWith({}, claude.root).json();

  expect(conversations).toMatchObject([{ recorded: "with", requests: claude.model.requests.length }]);
  expect(extraRequests.recalls).toEqual({ requests: 1, usd: expect.any(Number) });
  expect(actual).toMatchObject({ compacted: { times: 1 }, summarised: { times: 0 }, recalled: { times: 1 } });
  expect(total.without.read + total.without.uncached).toBeGreaterThan(total.with.read + total.with.uncached + 100_000);
});

test("a recall that really happened is charged its whole request, and one beside other calls only its text", async () => {
  const recall = { tool: RECALL, input: { query: "total" }, output: "const total = 1;" };
  const talk = (...calls) => [said("user", "Look."), ...called(...calls), said("assistant", "Found.")];
  const { root, json } = userWith({
    "alone.jsonl": transcriptOf(talk(recall), "alone"),
    "beside.jsonl": transcriptOf(talk(recall, readOf("cart", 1)), "beside"),
  });
  const entry = { v: 1, at: "2026-01-05T00:00:07.000Z", kind: "recall", by: "search", found: true, chars: 16 };
  const log = lines({ ...entry, session: "alone" }, { ...entry, session: "beside" });
  writeFiles(join(root, "home/.agents/decisions"), { "20260105T000000000-00000000.jsonl": log });
  const { conversations, extraRequests } = await json();

  const extraReads = Object.fromEntries(conversations.map((one) => [one.session, one.with.read - one.without.read]));
  expect(extraReads).toEqual({ alone: expect.closeTo(20_000, -2), beside: 0 });
  expect(extraRequests.recalls).toEqual({ requests: 1, usd: expect.closeTo((20_000 * 0.5) / 1e6, 3) });
});

test("a replay charges a request wherever Claude went on to use a name that was cut", async () => {
  const ending = (text) => [...conversationOf(70), said("user", "Which?"), said("assistant", text)];
  const figures = (text) => userWith({ "s.jsonl": transcriptOf(ending(text), "s") }).json();
  const [needed, unknown] = await Promise.all([
    figures("It is part1xHelperTotal17."),
    figures("It is part1xHelperTotal99."),
  ]);

  expect(needed.extraRequests.recalls.requests).toBe(unknown.extraRequests.recalls.requests + 1);
  expect(needed.total.with.read - unknown.total.with.read).toBeGreaterThan(20_000);
  expect(needed.total.without).toEqual(unknown.total.without);
});

test("says where the rest goes, with every dollar in one place", async () => {
  const at = (minutes) => ({ timestamp: new Date(Date.UTC(2026, 0, 5, 0, minutes)).toISOString() });
  const usage = (read, written) => ({
    cache_read_input_tokens: read,
    cache_creation_input_tokens: written,
    output_tokens: 100,
  });
  const calling = (uuid, name, tokens, minutes) => {
    const row = response(uuid, uuid, tokens, at(minutes));
    return { ...row, message: { ...row.message, content: [{ type: "tool_use", id: uuid, name, input: {} }] } };
  };
  const result = (id, content) => ({
    type: "user",
    uuid: `${id}-result`,
    sessionId: "s",
    message: { content: [{ type: "tool_result", tool_use_id: id, content }] },
  });
  const { json, savings } = userWith({
    "s.jsonl": lines(
      calling("a", "Read", usage(0, 10_000), 0),
      result("a", "words"),
      calling("b", "Read", usage(10_000, 2000), 1),
      calling("c", "TodoWrite", usage(0, 12_000), 30),
      response("d", "d", usage(10_000, 2000), at(31)),
    ),
  });
  const { spending, total, extraRequests } = await json();

  const usd = (tokens) => expect.closeTo((3 * tokens) / 1e6, 6);
  expect(spending).toMatchObject({
    prefix: usd(10_000 * 1.25 + 3 * 10_000 * 0.1),
    files: usd(2000 * 1.25 + 2 * 2000 * 0.1),
    idleCache: usd(12_000 * 1.15),
    lostCache: usd(2000 * 1.15),
    output: usd(400 * 5),
  });
  expect(sum(spending)).toBeCloseTo(total.with.usd + spending.output, 8);
  expect(extraRequests).toMatchObject({ bookkeeping: { requests: 1 }, singleReads: { requests: 1 } });
  expect((await savings()).stdout).toMatch(/Cache written again after a pause +\$0\.04/);
});

test("--days counts only that period, and an empty one replaces the old page", async () => {
  const daysAgo = (days) => ({ timestamp: new Date(Date.now() - days * 86_400_000).toISOString() });
  const [old, recent] = [daysAgo(60), daysAgo(2)];
  const { root, json, savings } = userWith({
    "s.jsonl": lines(
      response("a", "a", { input_tokens: 1000 }, old),
      response("b", "b", { input_tokens: 3000 }, recent),
    ),
  });
  const page = () => readFileSync(join(root, "page.html"), "utf8");

  expect(await json()).toMatchObject({ total: { requests: 2 }, period: { from: old.timestamp } });
  expect(await json("--days", "7", "--html", "page.html")).toMatchObject({
    total: { requests: 1, without: { uncached: 3000 } },
    period: { from: recent.timestamp },
  });
  expect(page()).toMatch(/1 request in 1 conversation, \d{4}-\d\d-\d\d\..*simulation/);
  await savings("--days", "1", "--html", "page.html");
  expect(page()).toContain("No Claude Code conversation of the last 1 day is in");
});

test("enough transcripts to share among cores add up to what each gives alone, and a bad one is still named", async () => {
  const messages = conversationOf(30);
  // On two cores, workers start from 32 MB on.
  const padding = JSON.stringify({ type: "progress", data: "x".repeat(7_000_000) });
  const names = Array.from({ length: 5 }, (_, index) => `${index}.jsonl`);
  const { json, savings, pathOf } = userWith(
    Object.fromEntries(names.map((name) => [name, transcriptOf(messages, name) + padding])),
  );
  const [all, one] = [await json(), await json(pathOf(names[0]))];
  expect(all.conversations).toHaveLength(5);
  expect(all.total.with.read).toBe(5 * one.total.with.read);

  writeFileSync(pathOf("bad.jsonl.gz"), "not gzip");
  expect(await savings()).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("bad.jsonl.gz") });
});

test("a transcript reads the same with any line ends, and with a long row of wide characters", async () => {
  const transcript = transcriptOf(conversationOf(3), "s");
  const wide = JSON.stringify({ type: "progress", data: "€".repeat(1_000_000) });
  const read = async (text) => {
    const { total, unreadableLines } = await userWith({ "s.jsonl": text }).json();
    return { total, unreadableLines };
  };
  const variants = [
    transcript.replaceAll("\n", "\r\n"),
    transcript.replaceAll("\n", "\r"),
    `${wide}\n${transcript.trim()}`,
  ];
  const [plain, ...others] = await Promise.all([transcript, ...variants].map(read));
  expect(plain).toMatchObject({ total: { requests: 12 }, unreadableLines: 0 });
  expect(others).toEqual([plain, plain, plain]);
});

test("what a cut saves follows from how many tokens the conversation's text really took", async () => {
  const plain = transcriptOf(conversationOf(30), "s");
  const dense = plain.replace(/(?<=_input_tokens":)\d+/g, (tokens) => String(Math.round(tokens * 1.5)));
  const shareRead = async (transcript) => {
    const { total } = await userWith({ "s.jsonl": transcript.replaceAll("opus-4-6", "opus-5") }).json();
    return total.with.read / total.without.read;
  };
  const [plainShare, denseShare] = await Promise.all([shareRead(plain), shareRead(dense)]);
  expect(plainShare).toBeLessThan(0.7);
  expect(denseShare).toBeLessThan(plainShare + 0.05);
});

test("a model with no price is reported in tokens, and never as costing nothing", async () => {
  const { root, savings } = userWith({ "s.jsonl": transcriptOf(conversationOf(1), "s", "glm-5") });
  const { stdout } = await savings("--html", "page.html");
  for (const report of [stdout, readFileSync(join(root, "page.html"), "utf8")]) {
    expect(report).toMatch(/Simulated input: [\d.]+K tokens without the mod/);
    expect(report).not.toContain("$0.00");
  }
});

test("says when there is nothing to read, and names what is wrong with its arguments", async () => {
  const { savings, pathOf } = userWith({
    "old.jsonl": transcriptOf([said("assistant", "Hi.")], "old"),
    "notes.txt": "Notes",
  });
  utimesSync(pathOf("old.jsonl"), 0, 0);
  expect(await savings()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("of the last 30 days") });
  for (const [message, ...args] of [
    ["--days must be a number above 0", "--days", "soon"],
    ["does not exist", "missing.jsonl"],
    ["holds no model request", pathOf("notes.txt")],
    ["ends in .html", "--html", pathOf("old.jsonl")],
  ]) {
    expect(await savings(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
  }
});

test("rows with any one field damaged never crash it", async () => {
  const rows = transcriptOf(conversationOf(2), "fuzz").trim().split("\n");
  const damage = fc.record({ row: fc.nat(rows.length - 1), field: fc.nat(14), value: fc.jsonValue({ maxDepth: 2 }) });
  const files = fc.sample(damage, { seed: 4, numRuns: 150 }).map(({ row, field, value }, index) => {
    let seen = 0;
    const damaged = JSON.stringify(JSON.parse(rows[row]), (key, old) => (key && seen++ === field ? value : old));
    const compaction = JSON.stringify({
      type: "system",
      subtype: "compact_boundary",
      uuid: "end",
      compactMetadata: { trigger: "manual" },
    });
    return [
      `${index}.jsonl`,
      [...rows.with(row, damaged), compaction, lines(response("z", `z${index}`, { input_tokens: 9 }))].join("\n"),
    ];
  });
  const { ok, total } = await userWith(Object.fromEntries(files)).json();
  expect(ok).toBe(true);
  expect(total.with.usd).toBeGreaterThan(0);
});
