import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { OLD_CLAUDE_BIN, resultOf, text, toolUse } from "@lane-stack/test-fixtures";
import { logOf } from "@lane-stack/test-fixtures/conversations";
import { expect, test } from "vitest";
import { host, RECALL, SUMMARY } from "./host.js";

test.for([
  { when: "too little can go", prompt: logOf("pasted", 4000), reason: /^only \d+% could be cut/ },
  { when: "a summary is asked for", command: "/compact summarize the design", reason: /^you asked for a summary/ },
  { when: "Claude Code is 2.1.287", bin: OLD_CLAUDE_BIN, reason: /needs Claude Code 2\.1\.347 or later/ },
])("when $when, the summary runs and Claude can search what came before, even after a resume", async (example) => {
  const { prompt = "work", command = "/compact mind the limits", bin, reason } = example;
  // Claude Code 2.1.287 drops a toast that comes within two seconds of another, such as routing's.
  const claude = await host({ bin, env: { LANE_JEV_EFFORT: "off" } });
  const search = toolUse(RECALL, { query: "old1xTotal41" });
  claude.replies.push(...claude.work("old"), [text("ANSWER")], [search]);
  const { toasts } = await claude.session([prompt, command]);
  await claude.session(["look it up"], "--continue");

  expect(claude.summaries).toHaveLength(1);
  expect(claude.summaries[0].raw).toContain(command.slice("/compact ".length));
  expect(toasts).toContainEqual(expect.stringContaining("Compacted with Claude Code's summary"));
  expect(await claude.compactions()).toMatchObject([{ outcome: "summary", reason: expect.stringMatching(reason) }]);
  expect(claude.last().raw.split(SUMMARY)).toHaveLength(2);
  expect(claude.last().raw).toContain("archived word for word");
  expect(resultOf(claude.last(), search).text).toContain("const old1xTotal41 = order.items.length * 43;");
});

test("when the archive cannot be written, nothing is stubbed, and Claude is not promised a search", async () => {
  const claude = await host();
  mkdirSync(join(claude.home, ".agents"));
  writeFileSync(join(claude.home, ".agents/archive"), "a file where the folder should be");
  claude.replies.push(...claude.work("lost"));
  const { toasts } = await claude.session(["work", "/compact", "go on"]);

  expect(toasts).toContainEqual(expect.stringMatching(/summary: it failed: .*nothing could be archived/));
  expect(await claude.compactions()).toMatchObject([{ outcome: "summary" }]);
  expect(claude.last().raw).toContain(SUMMARY);
  expect(claude.last().raw).not.toContain("archived word for word");
});
