import { existsSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { OLD_CLAUDE_BIN, toolUse } from "@lane-stack/test-fixtures";
import { startFakeJev } from "@lane-stack/test-fixtures/jev";
import {
  FAILURE_LINES,
  numbered,
  searchHits,
  sourceFile,
  testLog,
  WANTED_FUNCTION,
} from "@lane-stack/test-fixtures/outputs";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { readDecisions } from "../../src/decisions/read-decisions.js";
import { type Play, RECALL, referencesIn, scriptOf, trimmingRig } from "./rig.js";

const SOURCE = sourceFile(90);
const LOG = testLog(150);
const PRINT_LOG = { command: "sh -c 'cat run.txt'" };

test("a trimmed Read keeps its line numbers, allows Edit, and refuses Write until the file was read again", async () => {
  const rig = await trimmingRig({ files: { "fees.ts": SOURCE } });
  const file_path = rig.path("fees.ts");
  symlinkSync(file_path, rig.path("link.ts"));
  function* play(): Play {
    const { text } = yield toolUse("Read", { file_path });
    const stubs = text.split("\n").filter((line) => !/^\d+\t/.test(line));
    expect(referencesIn(text)).toHaveLength(stubs.length);
    expect(text.length).toBeLessThan(SOURCE.length);
    expect(numbered(SOURCE).split("\n")).toEqual(
      expect.arrayContaining(text.split("\n").filter((line) => !stubs.includes(line))),
    );
    expect(text.replace(/^\d+\t/gm, "")).toContain(WANTED_FUNCTION);

    expect((yield toolUse("Edit", { file_path, old_string: "days, 25)", new_string: "days, 30)" })).isError).toBe(
      false,
    );
    const stubEdit = yield toolUse("Edit", { file_path, old_string: "days, 30)", new_string: stubs[0] });
    expect(stubEdit).toEqual({ isError: true, text: expect.stringContaining("stands for hidden text") });
    expect((yield toolUse("Write", { file_path: rig.path("copy.ts"), content: text })).isError).toBe(true);
    const copied = yield toolUse("Bash", { command: `cat > copy.ts <<'EOF'\n${stubs[0]}\nEOF` });
    expect(copied).toEqual({ isError: true, text: expect.stringContaining("stands for hidden text") });
    for (const path of [file_path, rig.path("link.ts")]) {
      const blind = yield toolUse("Write", { file_path: path, content: "blind" });
      expect(blind).toEqual({ isError: true, text: expect.stringContaining("lines that you have not seen") });
    }
    for (const command of [
      "cat > fees.ts <<'EOF'\nblind\nEOF",
      "mkdir -p a; cd a && printf blind >| ../fees.ts",
      "cat <<EOF | tee link.ts > /dev/null\nblind\nEOF",
    ]) {
      const blind = yield toolUse("Bash", { command });
      expect(blind).toEqual({ isError: true, text: expect.stringContaining("lines that you have not seen") });
    }
    const keeps =
      "printf '' >> fees.ts; printf '' | tee -a fees.ts; cat fees.ts > kept; cat kept | tee fees.ts | wc -l";
    expect((yield toolUse("Bash", { command: keeps })).isError).toBe(false);
    const edited = SOURCE.replace("days, 25)", "days, 30)");
    expect(readFileSync(file_path, "utf8")).toBe(edited);

    expect((yield toolUse("Read", { file_path })).text).toBe(numbered(edited));
    expect((yield toolUse("Write", { file_path, content: "seen" })).isError).toBe(false);
  }
  const { toasts } = await rig.run(["Raise the cap in applyLateFee"], play());

  expect(readFileSync(file_path, "utf8")).toBe("seen");
  expect(existsSync(rig.path("copy.ts"))).toBe(false);
  expect(toasts).toContainEqual(expect.stringMatching(/Read: hid \d+ blocks, \d+ → \d+ characters/));
  const archive = join(rig.home, ".agents/archive");
  const packs = readdirSync(archive, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".json"));
  expect(packs.map((name) => statSync(join(archive, name)).mode & 0o777)).toEqual([0o600]);
});

test("a file whose Write was compacted cannot be overwritten until it is read again", async () => {
  const rig = await trimmingRig({ files: { "other.txt": "x" }, options: { compactEarly: false } });
  const file_path = rig.path("fees.ts");
  function* write(): Play {
    yield toolUse("Write", { file_path, content: SOURCE });
    for (let step = 0; step < 12; step++) yield toolUse("Bash", { command: `seq ${step}000 ${step}300` });
  }
  function* overwrite(): Play {
    const blind = yield toolUse("Write", { file_path, content: "blind" });
    expect(blind).toEqual({ isError: true, text: expect.stringContaining("lines that you have not seen") });
    yield toolUse("Read", { file_path });
    expect((yield toolUse("Write", { file_path, content: "seen" })).isError).toBe(false);
  }
  const [before, after] = [scriptOf(write()), scriptOf(overwrite())];
  await rig.run(["Write the fees", "/compact", "START OVER"], (request) =>
    (request.raw.includes("START OVER") ? after : before)(request),
  );
  expect(readFileSync(file_path, "utf8")).toBe("seen");
});

test("failed and oversized commands show their failures, and recall works after --continue and in a fork", async () => {
  const big = `${testLog(90_000)} ✔`;
  const files = { "run.txt": LOG, "long.txt": testLog(2000), "big.txt": big, "hits.txt": searchHits(3000) };
  const rig = await trimmingRig({ files });
  let reference = "";
  function* first(): Play {
    const failed = yield toolUse("Bash", { command: "cat run.txt; exit 3" });
    expect(failed.isError).toBe(true);
    for (const line of ["Exit code 3", ...FAILURE_LINES, "1 failed | 150 passed"]) expect(failed.text).toContain(line);
    expect(failed.text.length).toBeLessThan(LOG.length / 3);
    reference = referencesIn(failed.text)[0]!;

    expect((yield toolUse("Bash", { command: "cat long.txt; exit 1" })).text).toContain("the true end of this output");
    const advised = yield toolUse("Bash", { command: "(cat long.txt; exit 1); echo exit $?" });
    expect(advised.text).toMatch(/1 failed \| 2000 passed\s*exit 1/);

    const saved = yield toolUse("Bash", { command: "sh -c 'cat big.txt'" });
    expect(saved.text).toMatch(/Full output saved to: \S+$/);
    for (const line of [...FAILURE_LINES, "1 failed | 90000 passed ✔"]) expect(saved.text).toContain(line);
    expect(saved.text.length).toBeLessThan(12_000);
    expect((yield toolUse(RECALL, { query: "case 88888" })).text).toContain(big.split("\n")[88_892]);

    const hits = yield toolUse("Grep", { pattern: "will", path: "hits.txt", output_mode: "content", head_limit: 0 });
    expect(hits.text).not.toContain("persisted-output");
    expect(
      (yield toolUse(RECALL, { id: referencesIn(hits.text)[0]!.slice(0, 8), start: 2999, end: 2999 })).text,
    ).toContain("jobs.ts:2999:");
  }
  function* later(): Play {
    const [from, to] = reference.split(":")[1]!.split("-").map(Number);
    const hidden = `Exit code 3\n${LOG}`
      .split("\n")
      .slice(from! - 1, to)
      .join("\n");
    expect(yield toolUse(RECALL, { id: reference })).toEqual({ isError: false, text: hidden });
    expect((yield toolUse(RECALL, { query: "case 88888" })).text).toContain("Bash sh -c 'cat big.txt'");
    expect(yield toolUse(RECALL, { id: "../../x" })).toEqual({
      isError: true,
      text: expect.stringContaining("id is not"),
    });
  }
  await rig.run(["Run the tests"], first());
  await rig.run(["And the rest?"], later(), "--continue");
  await rig.run(["And in a fork?"], later(), "--continue", "--fork-session");

  for (const { body } of rig.model.requests) expect(body.tools?.map(({ name }) => name)).toContain(RECALL);
  const decisions = await readDecisions(join(rig.home, ".agents"));
  expect(decisions.filter(({ kind }) => kind === "trim")).toHaveLength(5);
  expect(decisions.filter(({ kind }) => kind === "recall")).toHaveLength(6);
});

test("a subagent's results are judged by its own task, and it may Write once it has recalled every gap", async () => {
  const rig = await trimmingRig({ files: { "fees.ts": SOURCE }, options: { trimStrength: 10 } });
  const file_path = rig.path("fees.ts");
  function* child(): Play {
    const { text } = yield toolUse("Read", { file_path });
    expect(text).toContain('item.history.push("count in batch 67")');
    expect(text).not.toContain("daysOverdue");
    for (const id of referencesIn(text)) {
      expect((yield toolUse("Write", { file_path, content: "blind" })).isError).toBe(true);
      let page = (yield toolUse(RECALL, { id })).text;
      while (referencesIn(page)[0]) page = (yield toolUse(RECALL, { id: referencesIn(page)[0] })).text;
    }
    yield toolUse("Write", { file_path, content: "seen" });
  }
  function* parent(): Play {
    yield toolUse("Agent", {
      description: "Look",
      prompt: "Explain countVENDOR67",
      subagent_type: "general-purpose",
      run_in_background: false,
    });
  }
  const [main, sub] = [scriptOf(parent()), scriptOf(child())];
  await rig.run(["Raise the cap in applyLateFee"], (request) =>
    (request.headers["x-claude-code-agent-id"] ? sub : main)(request),
  );
  expect(readFileSync(file_path, "utf8")).toBe("seen");
});

test.each([
  ["shadow mode", { options: { trim: "shadow" } }, /would hide \d+ blocks/],
  ["lossless mode", { options: { trim: "lossless" } }, /^$/],
  ["an exempt path", { options: { trimExemptPaths: "docs/**, run.*" } }, /^$/],
  ["an exempt command", { options: { trimExemptCommands: "npm test,cat" } }, /^$/],
  ["trimming off", { options: { trim: "off" } }, /^$/],
  ["a higher threshold", { options: { trimMinChars: 50_000 } }, /^$/],
  ["an archive that cannot be written", { env: { LANE_HOME: "/dev/null/lanes" } }, /not trimmed/],
])("with %s the result stays whole", async (_name, setup, toast) => {
  const rig = await trimmingRig({ files: { "run.txt": LOG }, ...setup });
  function* play(): Play {
    expect((yield toolUse("Bash", PRINT_LOG)).text.trim()).toBe(LOG.trim());
  }
  const { toasts } = await rig.run(["Run the tests"], play());
  expect(toasts.filter((text) => text.includes("Bash:")).join()).toMatch(toast);
});

test.each([false, true])(
  "with a key and trimWithJev %s, Jev sees the output only if that is on",
  async (trimWithJev) => {
    const jev = await forThisTest(startFakeJev());
    const rig = await trimmingRig({ files: { "run.txt": LOG }, env: jev.env, options: { trimWithJev } });
    function* play(): Play {
      // The fake answers 0.5, which keeps a passage.
      expect(referencesIn((yield toolUse("Bash", PRINT_LOG)).text).length === 0).toBe(trimWithJev);
    }
    await rig.run(["Run the tests"], play());
    expect(jev.requests.some(({ raw }) => raw.includes("case 77"))).toBe(trimWithJev);
  },
);

test("Claude Code 2.1.287 gets recall and trimmed commands, but whole Reads", async () => {
  const files = {
    "fees.ts": SOURCE,
    "run.txt": LOG,
    "big.txt": testLog(3000),
    ".agents/memory/late-fees.md": "Late fees are capped by law.",
  };
  const rig = await trimmingRig({ files, bin: OLD_CLAUDE_BIN });
  function* play(): Play {
    expect((yield toolUse("Read", { file_path: rig.path("fees.ts") })).text).toContain(numbered(SOURCE).trim());
    const [id] = referencesIn((yield toolUse("Bash", PRINT_LOG)).text);
    expect((yield toolUse(RECALL, { id })).text).toContain("case 20 ");
    expect((yield toolUse("Bash", { command: "sh -c 'cat big.txt'" })).text).toContain(FAILURE_LINES[1]);
  }
  await rig.run(["Change the late fee"], play());
  expect(rig.model.requests[0]?.raw).toContain("capped by law");
  expect(rig.model.requests[0]?.body.tools?.map(({ name }) => name)).toContain(RECALL);
});
