import { cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { LANE_BIN } from "@lane-stack/test-fixtures";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { execa } from "execa";
import { expect, test } from "vitest";

test("a bin uses its compiled code again, but never for other source, and runs without it", async () => {
  const root = scratchDir();
  cpSync(dirname(LANE_BIN), join(root, "dist"), { recursive: true });
  writeFileSync(join(root, "package.json"), '{ "type": "module" }');
  const help = async (...flags) =>
    (await execa(process.execPath, [...flags, join(root, "dist/lane.js"), "--help"])).stdout;
  const filesIn = (folder) => readdirSync(folder).map((name) => join(folder, name));
  const entries = () => filesIn(join(root, ".cache")).flatMap(filesIn);
  const inodes = () => entries().map((path) => statSync(path).ino);

  const first = await help();
  const written = inodes();
  expect(written).not.toEqual([]);
  expect(await help()).toBe(first);
  expect(inodes()).toEqual(written);

  // Another V8 flag makes the entries useless, and they come back whole.
  const totalBytes = () => entries().reduce((sum, path) => sum + statSync(path).size, 0);
  const whole = totalBytes();
  expect(await help("--no-opt")).toBe(first);
  await help();
  expect(totalBytes()).toBeGreaterThan(whole * 0.95);

  // Of the same length, which is all that V8 compares.
  for (const path of filesIn(join(root, "dist/chunks")))
    writeFileSync(path, readFileSync(path, "utf8").replaceAll("Example:", "Exampel:"));
  const edited = await help();
  expect(edited).toContain("Exampel:");

  for (const path of entries()) writeFileSync(path, readFileSync(path).subarray(0, 500));
  expect(await help()).toBe(edited);
  rmSync(join(root, ".cache"), { recursive: true });
  writeFileSync(join(root, ".cache"), "");
  expect(await help()).toBe(edited);
});
