import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { laneUser } from "@lane-stack/test-fixtures";
import { startFakeJev } from "@lane-stack/test-fixtures/jev";
import { forThisTest, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { RISKY, UNSURE } from "./rig.js";

test("lane route explains a prompt, a reply and a brief, and refuses an empty prompt", async () => {
  const { lane, home } = laneUser(scratchDir(), { LANE_JEV_EFFORT: "off" });
  const [risky, reply, brief, empty] = await Promise.all([
    lane(home, "route", RISKY),
    lane(home, "route", "yes", "please", "--after", "Shall I commit?", "--json"),
    lane(home, "route", "Find where the config is read.", "--subagent", "--json"),
    lane(home, "route", " "),
  ]);
  expect(risky.stdout).toMatch(/^Effort +high\n.*\nTask +risky: touches production\n[^]*switches routing off/);
  expect(JSON.parse(reply.stdout)).toMatchObject({ ok: true, task: "mechanical", effort: "low" });
  expect(JSON.parse(brief.stdout)).toMatchObject({ model: "sonnet" });
  expect([empty.exitCode, empty.stderr]).toEqual([2, expect.stringContaining("The prompt is empty")]);
});

test("it takes the key from the environment, then from Claude Code's settings, and --local sends nothing", async () => {
  const jev = await forThisTest(startFakeJev(() => ({ kind: "standard", risk: 0.9 })));
  const root = scratchDir();
  const { lane, home } = laneUser(root);
  const settings = join(home, ".claude/settings.json");
  mkdirSync(join(home, ".claude"));
  writeFileSync(settings, `\ufeff${JSON.stringify({ env: jev.env })}\r\n`);

  expect((await lane(home, "route", UNSURE, "--local")).stdout).toMatch(/Effort +unchanged/);
  expect(jev.requests).toEqual([]);
  expect((await lane(home, "route", UNSURE)).stdout).toMatch(/Effort +high[^]*Decided by +Jev/);
  const withWrongKey = await laneUser(root, { TYPESAFE_API_KEY: "a-wrong-key" }).lane(home, "route", UNSURE);
  expect(withWrongKey.stdout).toContain("Jev refused the key");

  writeFileSync(settings, "{");
  const broken = await lane(home, "route", UNSURE);
  expect([broken.exitCode, broken.stderr]).toEqual([2, expect.stringContaining("settings.json is not valid JSON")]);
});
