import { existsSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { detectAgents, dispatch } from "@lane-stack/lane-dispatch";
import { CLAUDE_VERSION } from "@lane-stack/test-fixtures";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test, vi } from "vitest";
import { ENDED, script, userWith, writeFiles } from "../capacity/rig.js";
import { factory, PATIENT, sleeper } from "../factory.js";
import { filesHolding } from "./real-rig.js";

const FILE = ".claude/.credentials.json";
const login = (round) => ({
  claudeAiOauth: { accessToken: `made-up-access-token-${round}`, refreshToken: `made-up-refresh-token-${round}` },
});
const OTHER_SECRETS = { mcpOAuth: { tracker: "made-up-tracker-token" } };
const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
const onPlan = (agent, extra = {}) => ({
  name: "plan",
  agent,
  model: "maker/m",
  cost: "flat-rate",
  context: 200_000,
  bin: "cat",
  ...extra,
});

function subscriber() {
  const user = userWith(
    { capacity: [onPlan("claude")] },
    { ANTHROPIC_API_KEY: "made-up-paid-key", ANTHROPIC_BASE_URL: "http://127.0.0.1:1" },
  );
  writeFiles(user.home, { [FILE]: { ...login(1), ...OTHER_SECRETS } });
  return user;
}

test("a Lane gets this login alone, and its refresh reaches the user and other running Lanes", async () => {
  const user = subscriber();
  const otherDir = join(user.root, "other");
  const [lane, other] = [await user.open(), await user.open({ stateDir: otherDir })];
  expect(Object.keys(lane.env).filter((name) => name.startsWith("ANTHROPIC"))).toEqual([]);
  expect(readJson(user.stateDir, ".credentials.json")).toEqual(login(1));

  writeFiles(user.stateDir, { ".credentials.json": login(2) });
  const accessOnly = { claudeAiOauth: { ...login(2).claudeAiOauth, refreshToken: null } };
  await vi.waitFor(() => expect(readJson(otherDir, ".credentials.json")).toEqual(accessOnly), 60_000);
  await Promise.all([lane.finish(ENDED), other.finish(ENDED)]);

  expect(readJson(user.home, FILE)).toEqual({ ...login(2), ...OTHER_SECRETS });
  expect(statSync(join(user.home, FILE)).mode & 0o777).toBe(0o600);
  expect(lane.secrets).toEqual(expect.arrayContaining(["made-up-access-token-1", "made-up-refresh-token-2"]));
  expect(existsSync(join(user.stateDir, ".credentials.json"))).toBe(false);
});

test.for([
  ["blanked", { claudeAiOauth: { accessToken: "", refreshToken: "" } }],
  ["damaged", "{"],
])("a %s copy does not log the user out", async ([, copy]) => {
  const user = subscriber();
  const lane = await user.open();
  writeFiles(user.stateDir, { ".credentials.json": copy });
  await lane.finish(ENDED);
  expect(readJson(user.home, FILE)).toMatchObject(login(1));
});

test("links left in the state folder are not followed", async () => {
  const user = userWith({ capacity: [onPlan("gemini")] });
  writeFiles(user.home, {
    ".gemini/oauth_creds.json": { access_token: "made-up-access-token-1" },
    ".gemini/settings.json": "mine",
  });
  const lane = await user.open();
  rmSync(join(user.stateDir, ".gemini"), { recursive: true });
  symlinkSync(join(user.home, ".gemini"), join(user.stateDir, ".gemini"));
  await lane.finish(ENDED);
  await (await user.open()).finish(ENDED);
  expect(readFileSync(join(user.home, ".gemini/settings.json"), "utf8")).toBe("mine");
  expect(existsSync(join(user.home, ".gemini/oauth_creds.json"))).toBe(true);
});

test.for([
  ["codex", ".codex/auth.json", { auth_mode: "apikey", OPENAI_API_KEY: "made-up-paid-key" }],
  ["opencode", ".local/share/opencode/auth.json", { maker: { type: "api", key: "made-up-paid-key" } }],
  ["grok", ".grok/auth.json", { "xai::api_key": { key: "made-up-paid-key" } }],
])("flat-rate %s does not run on a saved API key", async ([agent, path, saved]) => {
  const user = userWith({ capacity: [onPlan(agent)] });
  writeFiles(user.home, { [path]: saved });
  expect(await user.plan()).toMatchObject({ choices: [], ruledOut: [{ reason: expect.stringContaining("API key") }] });
});

test("a saved login is not lent to a Lane on a base URL, and cannot be named as its key", async () => {
  const user = subscriber();
  user.env.CLAUDE_CODE_OAUTH_TOKEN = "sk-ant-oat01-made-up";
  const base_url = "http://127.0.0.1:1";
  user.configure({
    capacity: [
      onPlan("claude", { base_url }),
      onPlan("claude", { name: "token", base_url, key_env: "CLAUDE_CODE_OAUTH_TOKEN" }),
    ],
  });
  expect((await user.plan()).ruledOut).toMatchObject([{ name: "token", kind: "not-allowed" }]);
  const lane = await user.open();
  expect(existsSync(join(user.stateDir, ".credentials.json"))).toBe(false);
  expect(JSON.stringify(lane.env)).not.toContain("made-up");
  await lane.finish(ENDED);
});

test("a Lane inherits the allow-list and the user's own additions, and nothing else", async () => {
  const inherited = { LANG: "C.UTF-8", COREPACK_INTEGRITY_KEYS: "", NPM_TOKEN: "made-up-npm-token" };
  const stray = {
    SOME_NEW_PROVIDER_KEY: "x",
    GITHUB_TOKEN: "x",
    SSH_AUTH_SOCK: "x",
    PIP_INDEX_URL: "https://me:pw@pypi.example",
  };
  const user = userWith(
    { capacity: [script("env", { run: ["env"] })], env: ["NPM_TOKEN"] },
    { ...inherited, ...stray },
  );
  const { text, lane } = await user.run();
  const names = text.split("\n").map((line) => line.split("=")[0]);
  expect(names.filter((name) => !name.startsWith("LANE_")).sort()).toEqual([
    "COREPACK_INTEGRITY_KEYS",
    "HOME",
    "LANG",
    "NPM_TOKEN",
    "PATH",
  ]);
  expect(lane.secrets).toEqual(["made-up-npm-token"]);
});

test("a plan's limit leaves the same agent on the maker's key alone", async () => {
  const user = subscriber();
  user.configure({ capacity: [onPlan("claude"), onPlan("claude", { name: "paid", cost: "metered" })] });
  const lane = await user.open();
  lane.read(
    JSON.stringify({ type: "rate_limit_event", rate_limit_info: { status: "rejected", rateLimitType: "five_hour" } }),
  );
  await lane.finish(ENDED);
  expect(await user.plan({ maySpend: "metered" })).toMatchObject({
    choices: [{ capacity: { name: "paid" } }],
    ruledOut: [{ name: "plan", kind: "exhausted" }],
  });
});

test("a login's copy that a killed process left is removed by the next job", async () => {
  const { root, home, laneHome, env, lane, capacity, configure } = factory();
  const child = sleeper();
  writeFiles(home, { [FILE]: login(1) });
  writeFiles(root, { "agent/claude": `#!/bin/sh\nexec ${child.command}` });
  const plan = onPlan("claude", { bin: join(root, "agent/claude") });
  configure({ capacity: [plan, ...capacity], roles: { implement: { use: ["plan"] } } });
  const running = lane("dispatch", "Work");
  await expect.poll(child.count, PATIENT).toBe(1);
  const copies = () => filesHolding(laneHome, "made-up-refresh-token").length;
  const otherJob = () => dispatch({ cwd: join(root, "project"), env, brief: "Work", model: "writer" });
  await otherJob();
  expect(copies()).toBe(1);
  running.kill("SIGKILL");
  await running;
  await otherJob();
  expect(copies()).toBe(0);
});

test("installed agents are found with their version and their kind of login", async () => {
  const user = subscriber();
  writeFiles(user.root, { "bin/codex": "#!/bin/sh\necho codex-cli 1.2.3", "bin/gemini": "#!/bin/sh\nexit 1" });
  writeFiles(user.home, { ".codex/auth.json": { OPENAI_API_KEY: "made-up-paid-key" } });
  expect(await detectAgents({ ...user.env, PATH: join(user.root, "bin") })).toMatchObject([
    {
      agent: "claude",
      version: CLAUDE_VERSION,
      login: "subscription",
      keyEnv: "ANTHROPIC_API_KEY",
      suggested: { cost: "flat-rate" },
    },
    { agent: "codex", version: "1.2.3", login: "key", suggested: { cost: "metered" } },
    { agent: "gemini", version: undefined, login: "none" },
  ]);
});

test.for([
  ["a login that may read its account", { scopes: ["user:inference", "user:profile"] }, false],
  ["a login that may only call models", { scopes: ["user:inference"] }, true],
  ["a token in a variable", { scopes: ["user:profile"], env: { CLAUDE_CODE_OAUTH_TOKEN: "made-up-token" } }, true],
  ["a plan that is asked, by its address", { address: "https://api.kimi.com/coding" }, false],
  ["a plan that is not", { address: "https://api.z.ai/api/coding/anthropic" }, true],
])("it is known whether extra usage could go unseen: %s", async ([, { scopes, env, address }, isUsageHidden]) => {
  const home = scratchDir();
  writeFiles(home, {
    "bin/claude": "#!/bin/sh\necho 1.2.3",
    ".claude/.credentials.json": scopes ? { claudeAiOauth: { accessToken: "made-up-token", scopes } } : {},
    ".claude/settings.json": address ? { env: { ANTHROPIC_BASE_URL: address, ANTHROPIC_AUTH_TOKEN: "made-up" } } : {},
  });
  expect(await detectAgents({ HOME: home, PATH: join(home, "bin"), ...env })).toMatchObject([
    { login: "subscription", isUsageHidden },
  ]);
});
