import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { estimateTokens } from "@lane-stack/host";
import {
  agentAndSkillFiles,
  claudeRig,
  createRepository,
  inOrder,
  laneUser,
  PLUGIN_DIR,
  startModelServer,
  toolUse,
  writeFiles,
} from "@lane-stack/test-fixtures";
import { scriptCapacity, writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { forThisTest, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test, vi } from "vitest";

async function setUp() {
  const root = scratchDir();
  const project = createRepository(join(root, "project"));
  const model = await forThisTest(startModelServer());
  const claude = claudeRig({ root, model });
  return { root, project, model, talk: (...prompts: string[]) => claude.session(prompts, "--plugin-dir", PLUGIN_DIR) };
}

test("a conversation and lane brief both open with now, blocked and next, and a project with no runs gets no brief", async () => {
  const { root, project, model, talk } = await setUp();
  await talk("hello");
  expect(model.requests.at(-1)?.raw).not.toContain("Blocked:");

  const user = laneUser(root);
  writeLanesConfig(user.laneHome, {
    capacity: [scriptCapacity(join(root, "tools"), "writer", "echo a > a.txt")],
    roles: { implement: { use: ["writer"] } },
  });
  const card = (check: string) => `id: first\nobjective: Write a.\nowns_paths: [a.txt]\nverification: [${check}]\n`;
  project.write({
    ".agents/runs/good/tasks/1.yaml": card("test -f a.txt"),
    ".agents/runs/bad/tasks/1.yaml": card("test -f b.txt"),
  });
  await user.lane(project.path, "run", "good");
  await user.lane(project.path, "run", "bad");
  project.write({ ".agents/runs/unwanted/tasks/1.yaml": card("test -f b.txt") });
  await user.lane(project.path, "run", "unwanted");
  await user.lane(project.path, "cancel", "unwanted", "--abandon");
  await user.lane(project.path, "todo", "add", "Dark mode");
  project.write({ ".agents/runs/crashed/tasks/1.yaml": card("sleep 60") });
  const crashed = user.lane(project.path, "run", "crashed");
  await vi.waitUntil(() => existsSync(join(project.path, ".agents/runs/crashed/controller/summary.json")), 60_000);
  crashed.kill("SIGKILL");
  await crashed;
  // A summary with a field missing hides no other run.
  const damaged = { version: 1, slug: "damaged", status: "needs-you", line: "damaged", updatedAt: "2999" };
  project.write({ ".agents/runs/damaged/controller/summary.json": JSON.stringify(damaged) });

  await talk("hello");
  for (const brief of [model.requests.at(-1)?.raw, (await user.lane(project.path, "brief")).stdout]) {
    expect(brief).toMatch(
      /Now:[^]*good[^]*Blocked:[^]*bad: [^]*first[^]*Next:[^]*lane merge good[^]*Backlog:[^]*Dark mode/,
    );
    expect(brief).toContain("(abandoned by the user)");
    expect(brief).not.toMatch(/lane \w+ unwanted/);
    expect(brief).toMatch(/crashed: [^(]*\(interrupted[^]*go on where it stopped: lane \w+ crashed/);
  }
});

test("each promised slash command answers to its name, and says how to get the host commands", async () => {
  const { model, talk } = await setUp();
  const expected = {
    "/project-onboard": "lane map",
    "/resume-project": "lane brief",
    "/app-architect a shop": "The idea: a shop",
    "/lane-stack:info": "lane night",
  };
  await talk(...Object.keys(expected));
  Object.values(expected).forEach((words, index) => {
    const added = model.requests[index]?.raw.split("./install.sh") ?? [];
    expect(added).toHaveLength(index + 2);
    expect(model.requests[index]?.raw).toContain(words);
  });
});

test("a skill is hinted once when a prompt clearly calls for it, and otherwise never", async () => {
  const { model, talk } = await setUp();
  const unsure = [
    "Fix the failing test in the parser",
    "Why does the search page time out?",
    "Design a schema for invoices",
    "Почини тесты",
  ];
  const seo = "Do an SEO audit of our sitemap and meta tags";
  await talk(...unsure, seo, seo, "Сделай прототип и макет главной страницы");
  const hints = model.requests.map(({ raw }) =>
    Array.from(raw.matchAll(/The skill \/lane-stack:(\S+) may fit/g), ([, name]) => name),
  );
  expect(hints).toEqual([[], [], [], [], ["seo"], ["seo"], ["seo", "design"]]);
});

test("each specialist agent starts with its skill loaded", async () => {
  const headings = {
    "design-lead": "# Design",
    "copy-lead": "# Copywriting",
    "seo-specialist": "# SEO",
    "browser-qa": "# Browser QA",
  };
  const calls = Object.keys(headings).map((name) =>
    toolUse("Agent", {
      description: name,
      prompt: `JOB FOR ${name}`,
      subagent_type: `lane-stack:${name}`,
      run_in_background: false,
    }),
  );
  const model = await forThisTest(startModelServer(inOrder(calls)));
  await claudeRig({ root: scratchDir(), model }).session(["Ask everyone"], "--plugin-dir", PLUGIN_DIR);
  const subagents = model.requests.filter(({ headers }) => headers["x-claude-code-agent-id"]);
  for (const [name, heading] of Object.entries(headings)) {
    expect(subagents.find(({ raw }) => raw.includes(`JOB FOR ${name}`))?.raw.includes(heading), name).toBe(true);
  }
});

test("the plugin starts no process on a tool call, or on a prompt whose effort stays", async () => {
  const root = scratchDir();
  const project = createRepository(join(root, "project"), { "log.txt": "a line of output\n".repeat(2000) });
  const mod = (name: string, hooks: string) => {
    writeFiles(join(root, name), {
      ".claude-plugin/plugin.json": JSON.stringify({ name }),
      "hooks/hooks.json": '{"modules":["./mod.js"]}',
      "hooks/mod.js": `export function register(on) { ${hooks} }`,
    });
    return ["--plugin-dir", join(root, name)];
  };
  const spy = mod(
    "spy",
    `on("process.run", ($, e, next) => { $.ui.log("STARTED " + e.argv); return next(e); });
     on("process.open", ($, e, next) => { $.ui.log("STARTED " + e.argv); return next(e); });
     on("process.spawn", async function* ($, e, next) { $.ui.log("STARTED " + e.argv); return yield* next(e); });`,
  );
  const control = mod(
    "control",
    `on("prompt.submit", async ($, e, next) => { await $.process.run(["true"]); return next(e); });`,
  );
  const calls = [
    toolUse("Read", { file_path: join(project.path, "log.txt") }),
    toolUse("Bash", { command: "cat log.txt" }),
  ];
  const model = await forThisTest(startModelServer(inOrder(calls)));
  const pm = ["--plugin-dir", PLUGIN_DIR, "--agent", "lane-stack:dev-orchestrator"];
  const { lines, modLoaded } = await claudeRig({ root, model }).session(["Read the log"], ...spy, ...control, ...pm);

  expect(modLoaded).toBe(true);
  expect(lines.flatMap(({ text }) => text?.match(/STARTED .*/) ?? [])).toEqual(["STARTED true"]);
  expect(Object.keys(JSON.parse(readFileSync(join(PLUGIN_DIR, "hooks/hooks.json"), "utf8")))).toEqual(["modules"]);
});

test("all descriptions together cost under 1,500 tokens", () => {
  const files = agentAndSkillFiles();
  const listings = files.map(
    (path) => `${path} ${/^description: (.+)$/m.exec(readFileSync(join(PLUGIN_DIR, path), "utf8"))?.[1]}`,
  );
  expect(listings.join("\n")).not.toContain("undefined");
  expect(listings.length).toBeGreaterThan(10);
  expect(estimateTokens(listings.join("\n"))).toBeLessThan(1500);
});
