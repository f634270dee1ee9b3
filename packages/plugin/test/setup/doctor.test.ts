import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository, type Files, serveLoopback, startModelServer, writeFiles } from "@lane-stack/test-fixtures";
import { forThisTest, needs, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { subscriber } from "./subscriber.js";

const NODE_PROJECT = {
  "package.json": '{"scripts":{"test":"node --test","lint":"true"},"devDependencies":{}}',
  "package-lock.json": "{}",
};

async function setUp(files: Files = NODE_PROJECT, env = {}) {
  const root = scratchDir();
  const model = await forThisTest(startModelServer());
  const user = subscriber(root, model.url, env);
  const project = createRepository(join(root, "мой проект"), files, "trunk");
  const doctor = async (...args: string[]) => {
    const { exitCode, stdout } = await user.lane(project.path, "doctor", "--json", ...args);
    return { exitCode, ...JSON.parse(stdout) };
  };
  const userFile = join(user.laneHome, "lanes.yaml");
  return { root, model, user, project, doctor, userFile, projectFile: join(project.path, ".agents/lanes.yaml") };
}

const yamlOf = (file: string) => parse(readFileSync(file, "utf8"));
const finding = (topic: string, level: string, words: string) =>
  expect.objectContaining({ topic, level, message: expect.stringContaining(words) });

test("one command makes a subscriber ready, commits only its own files, and calls no model", async () => {
  const { model, project, doctor, userFile, projectFile } = await setUp({
    ...NODE_PROJECT,
    ".gitignore": ".agents/\n",
  });
  project.git("config", "--remove-section", "user");
  project.write({ "staged.txt": "mine" });
  project.git("add", "staged.txt");
  expect((await doctor()).exitCode).toBe(1);
  expect(existsSync(projectFile)).toBe(false);

  const report = await doctor("--apply", ".", "--commit");
  expect(report).toMatchObject({ exitCode: 0, ok: true });
  expect(report.findings).toContainEqual(finding("claude", "ok", "subscription: flat-rate if its extra usage is off"));
  expect(report.findings).toContainEqual(finding("project", "ok", "npm test"));
  for (const { level, remedy } of report.findings) expect(level === "ok" || remedy.length > 0).toBe(true);
  expect(yamlOf(userFile).capacity).toEqual([expect.objectContaining({ agent: "claude", cost: "flat-rate" })]);
  expect(JSON.stringify(yamlOf(userFile).roles)).not.toContain("may_spend");
  expect(yamlOf(projectFile)).toEqual({ setup: "npm ci", checks: ["npm run lint", "npm test"] });
  expect(project.git("show", "--name-only", "--format=", "trunk")).toBe(".agents/.gitignore\n.agents/lanes.yaml");
  expect(project.git("status", "--porcelain")).toBe("A  staged.txt");
  expect(model.requests).toEqual([]);
});

test("a project check that hides its failure is a warning, and a plain one is none", async () => {
  const { doctor } = await setUp({ ".agents/lanes.yaml": 'checks: ["true", "make | tee log", "make test || true"]' });
  const { findings } = await doctor();
  expect(findings.filter(({ topic, level }) => topic === "project" && level !== "ok")).toEqual([
    finding("project", "warning", "`make test || true` cannot fail"),
  ]);
});

test("a repository with no commit is one problem, told once", async () => {
  const { project, doctor } = await setUp();
  project.git("update-ref", "-d", "HEAD");
  const { findings } = await doctor();
  expect(findings.filter(({ message }) => message.includes("no commits yet"))).toMatchObject([{ level: "problem" }]);
});

test("applying again leaves the user's edits byte for byte", async () => {
  const { project, doctor, userFile, projectFile } = await setUp();
  await doctor("--apply", ".");
  const edited = {
    [userFile]: `${readFileSync(userFile, "utf8")}parallel:   2 # mine\n`,
    [projectFile]: "# no setup, on purpose\r\nchecks: [make check]\r\n",
  };
  writeFiles("/", edited);
  const report = await doctor("--apply", ".");
  for (const [file, content] of Object.entries(edited)) expect(readFileSync(file, "utf8")).toBe(content);
  expect(report.findings).toContainEqual(finding("project", "warning", "not as it is on trunk"));
  expect(project.git("rev-list", "--count", "HEAD")).toBe("1");
});

test("an API key alone is metered, is not written down, and is not taken as leave to spend", async () => {
  const { user, doctor, userFile } = await setUp(NODE_PROJECT, { ANTHROPIC_API_KEY: "made-up-api-key" });
  writeFiles(user.home, { ".claude/.credentials.json": null });
  const report = await doctor("--apply", ".");
  expect(report.exitCode).toBe(1);
  expect(report.findings).toContainEqual(finding("capacity", "problem", "nothing may write code"));
  expect(report.findings).toContainEqual(finding("capacity", "problem", "nothing may review"));
  expect(yamlOf(userFile).capacity).toEqual([expect.objectContaining({ cost: "metered" })]);
  expect(readFileSync(userFile, "utf8")).not.toContain("made-up-api-key");
});

test("a LiteLLM proxy that the environment names is found, and its key goes nowhere else", async () => {
  const data = [
    { model_name: "plan", model_info: { cost_basis: "flat_rate" } },
    { model_name: "unpriced", model_info: { input_cost_per_token: 0 } },
  ];
  const proxy = await forThisTest(
    serveLoopback(({ url, headers }, _body, response) => {
      response.statusCode = url === "/model/info" && headers.authorization === "Bearer made-up-proxy-key" ? 200 : 401;
      response.end(JSON.stringify({ data }));
    }),
  );
  const env = { ANTHROPIC_BASE_URL: proxy.url, ANTHROPIC_API_KEY: "made-up-proxy-key" };
  const { user, doctor, userFile } = await setUp(NODE_PROJECT, env);
  writeFiles(user.home, { ".claude/.credentials.json": null });
  expect((await doctor()).findings).toContainEqual(finding("proxy", "warning", "answers at ANTHROPIC_BASE_URL"));
  const { exitCode, findings } = await doctor("--apply", ".");
  expect(exitCode).toBe(0);
  expect(findings).toContainEqual(finding("capacity", "ok", "proxy/plan: flat-rate"));
  expect(findings).toContainEqual(finding("capacity", "ok", "proxy/unpriced: unknown"));
  expect(yamlOf(userFile)).toMatchObject({
    capacity: [{ key_env: "ANTHROPIC_API_KEY", base_url: proxy.url }],
    sources: [{ key_env: "ANTHROPIC_API_KEY", base_url: proxy.url }],
  });

  const keyless = await setUp(NODE_PROJECT, { LITELLM_PROXY_API_BASE: proxy.url });
  expect((await keyless.doctor()).findings).toContainEqual(finding("proxy", "warning", "answered 401"));
});

test("a routing profile and the GitHub gate's config are imported, and add no capacity", async () => {
  const { doctor, userFile, projectFile } = await setUp({
    ".agents/routing.profile.yaml":
      "profile: full\nlanes: { main_write: claude, emergency_write: codex }\nwriter: { provider: Claude, model: opus, reasoning_effort: High }\n",
    "lanes.config.json": JSON.stringify({ requiredChecks: ["verify", "lanes/gate"], paths: { ui: ["\\.css$"] } }),
  });
  const { changes } = await doctor("--apply", ".");
  const { capacity, roles } = yamlOf(userFile);
  expect(capacity.find(({ name }: { name: string }) => name === roles.implement.use[0])).toMatchObject({
    agent: "claude",
    model: "opus",
  });
  expect(roles.implement.effort).toBe("high");
  expect(JSON.stringify(capacity)).not.toContain("codex");
  expect(changes).toContainEqual(expect.stringContaining("wants codex"));
  expect(yamlOf(projectFile).paths.ui).toEqual([{ regex: "\\.css$" }]);
});

test("it tells a mod that loads from one that is only installed, and finds copies that override the plugin", async (context) => {
  needs(context, "sandbox");
  const { user, project, doctor } = await setUp();
  expect((await doctor()).findings).toContainEqual(finding("mod", "warning", "not installed"));
  await user.lane(project.path, "install");
  const { findings } = await doctor();
  expect(findings).toContainEqual(finding("mod", "ok", "loads"));
  expect(findings).toContainEqual(finding("sandbox", "ok", "starts"));

  const settings = join(user.home, ".claude/settings.json");
  writeFiles(user.home, {
    ".claude/settings.json": JSON.stringify({ ...JSON.parse(readFileSync(settings, "utf8")), disableAllHooks: true }),
    ".claude/agents/my-pm.md": "---\nname: dev-orchestrator\ndescription: An old copy\n---\n",
    ".claude/agents/mine.md": "---\nname: mine\ndescription: Not a copy\n---\n",
  });
  writeFiles(user.bin, { bwrap: "#!/bin/sh\necho 'No permissions to create a namespace' >&2; exit 1\n" });
  const after = (await doctor()).findings;
  expect(after).toContainEqual(finding("mod", "warning", "does not load"));
  expect(after).toContainEqual(finding("sandbox", "problem", ""));
  expect(after.filter(({ topic }: { topic: string }) => topic === "override")).toEqual([
    finding("override", "warning", "my-pm.md"),
  ]);
});

test.for([
  [{ "package.json": '{"scripts":{"test":"echo \\"Error: no test specified\\" && exit 1"}}' }, [], []],
  [
    { "package.json": '\uFEFF{"//":"a","//":"b","scripts":{"test":"x","typecheck":"x"}}', "pnpm-lock.yaml": "" },
    ["pnpm install --frozen-lockfile"],
    ["pnpm run typecheck", "pnpm test"],
  ],
  [{ "pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": "" }, ["uv sync --frozen"], ["uv run pytest"]],
  [{ "pyproject.toml": '# no pytest here\n[project]\ndescription = "pytest is not used"\n' }, [], []],
  [{ "pyproject.toml": '[dependency-groups]\r\ndev = [\r\n "pytest>=8",\r\n]' }, [], ["python3 -m pytest"]],
  [{ "setup.cfg": "[tool:pytest]\naddopts =\n  -q\n" }, [], ["python3 -m pytest"]],
  [{ "go.mod": "module x" }, ["go mod download"], ["go vet ./...", "go test ./..."]],
  [{ Makefile: "all:\n\ttrue\ntest: all\n\ttrue\n" }, [], ["make test"]],
] as const)("lane map suggests the commands for %j", async ([files, setup, checks]) => {
  const { user, project } = await setUp({ ...files, "src/app/main.x": "" });
  expect(JSON.parse((await user.lane(project.path, "map", "--json")).stdout)).toMatchObject({
    setup,
    checks,
    folders: expect.arrayContaining([{ path: "src/app", files: 1, types: [".x"] }]),
  });
});

const edit = (file: string, change: (config: ReturnType<typeof yamlOf>) => unknown) => {
  const config = yamlOf(file);
  change(config);
  writeFiles("/", { [file]: JSON.stringify(config) });
};
/** The `key: value` pairs that a remedy tells the user to write. */
const quoted = (remedy: string) =>
  Object.assign({}, ...[...remedy.matchAll(/`(\w+: [^`]+)`/g)].map(([, pair]) => parse(pair)));

test.for([
  ["an API key", { ANTHROPIC_API_KEY: "made-up-api-key" }, {}],
  ["Bedrock", {}, { CLAUDE_CODE_USE_BEDROCK: "1" }],
  ["another provider", {}, { ANTHROPIC_BASE_URL: "https://plan.example", ANTHROPIC_AUTH_TOKEN: "made-up-plan-key" }],
] as const)("on %s, following the remedies makes the machine ready", async ([, env, settings]) => {
  const { model, user, doctor, userFile } = await setUp(NODE_PROJECT, env);
  writeFiles(user.home, {
    ".claude/.credentials.json": null,
    ".claude/settings.json": JSON.stringify({ env: settings }),
  });
  const { findings } = await doctor("--apply", ".", "--commit", "--skip-checks");
  const problems = findings.filter(({ level }: { level: string }) => level === "problem");
  expect(problems).toHaveLength(2);
  for (const [index, role] of ["implement", "review"].entries()) {
    const { cost, price, ...limit } = quoted(problems[index].remedy);
    edit(userFile, ({ capacity, roles }) =>
      price
        ? [Object.assign(capacity[0], { price }), Object.assign(roles[role], limit)]
        : Object.assign(capacity[0], { cost }),
    );
  }
  expect(await doctor()).toMatchObject({ exitCode: 0 });
  expect(model.requests).toEqual([]);
});

test("an agent that is too old, or starts only outside the sandbox, is named with what to do", async (context) => {
  needs(context, "sandbox");
  const { user, doctor, userFile } = await setUp();
  writeFiles(user.home, { "private/start.sh": "echo 9.0.0" });
  writeFiles(user.bin, {
    codex: "#!/bin/sh\necho codex-cli 0.40.0\n",
    claude: `#!/bin/sh\nset -e\n. ${user.home}/private/start.sh\n`,
  });
  const { findings } = await doctor("--apply", ".", "--commit", "--skip-checks");
  expect(findings).toContainEqual(finding("codex", "warning", "0.40.0 is older than"));
  expect(findings).toContainEqual(finding("claude", "warning", "private/start.sh"));
  expect(findings).toContainEqual(finding("capacity", "problem", "claude does not start"));
  edit(userFile, (config) => (config.expose = [join(user.home, "private")]));
  expect(await doctor()).toMatchObject({ exitCode: 0 });
});
