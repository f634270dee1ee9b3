import { appendFileSync, cpSync, existsSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { join } from "node:path";
import { claudeRig, laneUser, PROJECT_ROOT, startModelServer, writeFiles } from "@lane-stack/test-fixtures";
import { forThisTest, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { execa } from "execa";
import { expect, test } from "vitest";

async function setUp(env = {}) {
  const root = join(scratchDir(), "мой home");
  const claude = claudeRig({ root, model: await forThisTest(startModelServer()) });
  const user = laneUser(root, { ...claude.env, PATH: `${join(root, "bin")}:${process.env.PATH}`, ...env });
  const source = join(root, "clone");
  for (const part of ["package.json", "dist", "lane-stack", ".claude-plugin"]) {
    cpSync(join(PROJECT_ROOT, "packages/plugin", part), join(source, part), { recursive: true });
  }
  const run = (script: string, ...args: string[]) =>
    execa(process.execPath, [script, ...args], { env: user.env, extendEnv: false, reject: false, all: true });
  const settings = join(user.home, ".claude/settings.json");
  return { claude, user, source, run, settings, install: () => run(join(source, "dist/lane.js"), "install") };
}

test("install keeps the user's settings and files, upgrades, outlives the clone, and uninstalls", async () => {
  const { claude, user, source, run, settings, install } = await setUp();
  const bin = (name: string) => join(user.laneHome, "bin", name);
  const own = { env: { MINE: "1" }, permissions: { allow: ["Bash(ls:*)"] } };
  writeFiles(user.home, {
    ".claude/settings.json": JSON.stringify(own),
    ".agents/bin/lane-pm": "#!/bin/sh\necho earlier\n",
    ".agents/lanes.yaml": "parallel: 3\n",
  });

  const first = await install();
  expect(first.exitCode, first.all).toBe(0);
  expect(first.all).toMatch(/Registered the marketplace[^]*auto-update[^]*Installed the plugin[^]*export PATH=/);
  expect(JSON.parse(readFileSync(settings, "utf8"))).toMatchObject({
    ...own,
    enabledPlugins: { "lane-stack@claude-lane-stack": true },
    extraKnownMarketplaces: { "claude-lane-stack": { autoUpdate: true } },
  });
  expect((await install()).all).toContain("nothing changed");

  const before = realpathSync(bin("lane"));
  appendFileSync(join(source, "lane-stack/skills/info/SKILL.md"), "\nNEWER BUILD\n");
  expect((await install()).all).toContain("Upgraded");
  expect(realpathSync(bin("lane"))).not.toBe(before);
  expect(existsSync(before), "a run that began before the upgrade still needs its code").toBe(true);

  rmSync(source, { recursive: true });
  for (const name of ["lane", "lane-pm", "agents-doctor", "run-controller"]) {
    expect((await execa(bin(name), ["--help"], { env: user.env, extendEnv: false })).stdout).toContain(
      `Usage: ${name}`,
    );
  }
  expect((await claude.session(["hello"])).modLoaded).toBe(true);

  expect((await run(bin("lane"), "uninstall")).exitCode).toBe(0);
  expect(readFileSync(settings, "utf8")).not.toContain("lane-stack");
  expect(JSON.parse(readFileSync(settings, "utf8"))).toMatchObject(own);
  expect(existsSync(bin("lane"))).toBe(false);
  expect(readFileSync(bin("lane-pm"), "utf8")).toContain("earlier");
  expect(readFileSync(join(user.laneHome, "lanes.yaml"), "utf8")).toBe("parallel: 3\n");
});

test("installing again leaves a plugin and an auto-update that the user switched off", async () => {
  const { settings, install } = await setUp();
  await install();
  const switchedOff = readFileSync(settings, "utf8").replaceAll("true", "false");
  writeFiles("/", { [settings]: switchedOff });
  expect((await install()).exitCode).toBe(0);
  expect(JSON.parse(readFileSync(settings, "utf8"))).toEqual(JSON.parse(switchedOff));
});

test("settings that do not parse are named and left alone", async () => {
  const { settings, install } = await setUp();
  writeFiles("/", { [settings]: '{ "model": "opus", }' });
  expect(await install()).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining(`${settings} is not valid JSON`),
  });
  expect(readFileSync(settings, "utf8")).toBe('{ "model": "opus", }');
});

test("without claude the commands are installed, and the rest is explained", async () => {
  const { user, install } = await setUp({ PATH: "/nonexistent" });
  expect(await install()).toMatchObject({ exitCode: 0, stdout: expect.stringContaining("plugin was not registered") });
  expect(existsSync(join(user.laneHome, "bin/lane"))).toBe(true);
});
