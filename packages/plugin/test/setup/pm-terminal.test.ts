import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository, inOrder, LANE_BIN, startModelServer, text, writeFiles } from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { forThisTest, needs, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { execa } from "execa";
import { expect, onTestFinished, test, vi } from "vitest";
import { subscriber } from "./subscriber.js";

test("in a terminal, lane pm shows an earlier run and runs the installed plugin once, with its options", async (context) => {
  const program = needs(context, "tmux");
  const root = scratchDir();
  const project = createRepository(join(root, "project"));
  const model = await forThisTest(startModelServer(inOrder([text("ANSWERED")])));
  const user = subscriber(root, model.url, { TERM: "xterm-256color" });
  writeLanesConfig(user.laneHome, {
    capacity: [scriptCapacity(join(root, "tools"), "writer", "echo a > a.txt")],
    roles: { implement: { use: ["writer"] } },
  });
  project.write({ ".agents/runs/greet/tasks/1.yaml": "objective: Write a.\nowns_paths: [a.txt]\n" });
  await Promise.all([user.lane(project.path, "run", "greet"), user.lane(project.path, "install")]);
  const settings = JSON.parse(readFileSync(join(user.home, ".claude/settings.json"), "utf8"));
  settings.pluginConfigs = { "lane-stack@claude-lane-stack": { options: { skillHint: false } } };
  const projects = { [project.path]: { hasTrustDialogAccepted: true } };
  writeFiles(user.home, {
    ".claude/settings.json": JSON.stringify(settings),
    ".claude.json": JSON.stringify({ hasCompletedOnboarding: true, projects }),
  });

  const log = join(root, "debug.log");
  const tmux = (...args) => execa(program, ["-S", join(root, "tmux"), ...args], { env: user.env, extendEnv: false });
  const pm = [
    process.execPath,
    LANE_BIN,
    "pm",
    "--",
    "--debug-file",
    log,
    "Do an SEO audit of our sitemap and meta tags",
  ];
  await tmux("new-session", "-d", "-x", "160", "-y", "50", "-c", project.path, ...pm);
  onTestFinished(() => tmux("kill-session"));
  await vi.waitFor(
    async () => expect((await tmux("capture-pane", "-p")).stdout).toMatch(/ANSWERED[^]*greet: 1 of 1 accepted/),
    { timeout: 90_000, interval: 200 },
  );

  expect(readFileSync(log, "utf8").match(/hooks module lane-stack\S* loaded/g)).toHaveLength(1);
  expect(model.requests[0]?.raw).toContain("You are the project manager");
  expect(model.requests[0]?.raw).not.toContain("may fit this request");
});
