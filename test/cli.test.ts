import { laneUser } from "@lane-stack/test-fixtures";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";

test("an unknown command is bad usage, and its name cannot drive the terminal", async () => {
  const root = scratchDir();
  const { exitCode, stderr, stdout } = await laneUser(root).lane(root, "fly\u001b[2J", "--json");
  expect(exitCode).toBe(2);
  expect(stderr).not.toContain("\u001b");
  expect(JSON.parse(stdout)).toMatchObject({ ok: false });
});
