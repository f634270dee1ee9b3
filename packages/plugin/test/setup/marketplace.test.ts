import { cpSync } from "node:fs";
import { join } from "node:path";
import {
  claudeRig,
  createRepository,
  inOrder,
  PLUGIN_DIR,
  PROJECT_ROOT,
  resultOf,
  startModelServer,
  text,
  toolUse,
  writeFiles,
} from "@lane-stack/test-fixtures";
import { forThisTest, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";

const LOG = Array.from({ length: 400 }, (_, index) => `Compiling unit_${index} v1.0.${index} (cached)`).join("\n");
const NOTES = Array.from(
  { length: 300 },
  (_, index) => `Note ${index}: the quick brown fox number ${index} jumps over the dog.`,
).join("\n");

test("the plugin and both marketplace files pass strict validation", async () => {
  const claude = claudeRig({ root: scratchDir(), model: await forThisTest(startModelServer()) });
  for (const folder of [PLUGIN_DIR, PROJECT_ROOT, join(PROJECT_ROOT, "packages/plugin")]) {
    expect(await claude.command("plugin", "validate", "--strict", folder)).toContain("Validation passed");
  }
});

test("installed from the marketplace, the mod trims, recalls, routes and compacts, and that survives --continue", async () => {
  const root = scratchDir();
  const build = toolUse("Bash", { command: "sh build.sh" });
  const recall = toolUse("mcp__lane-stack__recall", { query: "unit_200" });
  const read = toolUse("Read", { file_path: join(root, "project/notes.txt"), offset: 1, limit: 300 });
  const model = await forThisTest(
    startModelServer(
      inOrder(
        [build],
        [recall],
        [read],
        [text("FIRST ANSWER")],
        [text("SECOND ANSWER")],
        [text("THIRD ANSWER")],
        [text("FOURTH ANSWER")],
        [text("FIFTH ANSWER")],
      ),
    ),
  );
  const claude = claudeRig({ root, model });
  writeFiles(claude.cwd, { "build.sh": `cat <<'LOG'\n${LOG}\nFinished: 400 units built\nLOG\n`, "notes.txt": NOTES });

  // Only what a clone of this repository holds: installing runs no build.
  const marketplace = createRepository(join(root, "marketplace"));
  for (const path of [".claude-plugin", "packages/plugin/lane-stack"])
    cpSync(join(PROJECT_ROOT, path), join(marketplace.path, path), { recursive: true });
  marketplace.commit({});
  await claude.command("plugin", "marketplace", "add", marketplace.path);
  await claude.command("plugin", "install", "lane-stack@claude-lane-stack");

  const prompts = [
    "Build it and tell me if it works",
    "Fix the typo in the README",
    "Drop the users table in production",
    "Thanks",
  ];
  const session = await claude.session([...prompts, "/compact", "Carry on"]);
  const resumed = await claude.session(["Back again"], "--continue");
  expect([session.modLoaded, resumed.modLoaded]).toEqual([true, true]);

  const [, afterBuild, afterRecall, afterRead, typo, risky, , compacted, continued, ...extra] = model.requests;
  expect(resultOf(afterBuild, build)?.text).toMatch(/hidden.*recall/);
  expect(resultOf(afterBuild, build)?.text).toContain("Finished: 400 units built");
  expect(resultOf(afterBuild, build)?.text).not.toContain("unit_200 ");
  expect(resultOf(afterRecall, recall)?.text).toContain("Compiling unit_200 v1.0.200 (cached)");
  expect([typo, risky].map((request) => request?.body.output_config?.effort)).toEqual(["low", "high"]);

  expect(extra, "a further request would be the summary's").toEqual([]);
  expect(resultOf(compacted, read)?.text.length).toBeLessThan((resultOf(afterRead, read)?.text.length ?? 0) / 2);
  for (const request of [compacted, continued]) {
    for (const words of [...prompts, "FIRST ANSWER", "SECOND ANSWER", "Carry on"])
      expect(request?.raw.split(words)).toHaveLength(2);
  }
  for (const call of [build, recall, read]) expect(resultOf(continued, call)).toEqual(resultOf(compacted, call));
});
