import { chmodSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createRepository, laneUser, writeFiles } from "@lane-stack/test-fixtures";
import { needs, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { parse } from "yaml";

function setUp(files, writer = "true") {
  const root = scratchDir();
  const user = laneUser(root, { PATH: "/usr/bin:/bin:" + join(process.execPath, "..") });
  const capacity = [{ name: "w", agent: "command", run: ["sh", "-c", writer], cost: "free" }];
  writeFiles(user.laneHome, { "lanes.yaml": JSON.stringify({ capacity, roles: { implement: { use: ["w"] } } }) });
  const project = createRepository(join(root, "project"), files);
  const doctor = async (...args) => {
    const { stdout, stderr } = await user.lane(project.path, "doctor", "--apply", "--json", ...args);
    return { stderr, found: JSON.parse(stdout).findings.filter(({ topic }) => topic === "rehearsal") };
  };
  const policy = () => parse(readFileSync(join(project.path, ".agents/lanes.yaml"), "utf8"));
  return { user, project, doctor, policy };
}

const withCheck = (check) => ({
  ".agents/lanes.yaml": JSON.stringify({ checks: [check] }),
  ".gitignore": "*.local\n.env*\n",
});

test("the doctor finds just the ignored files that a check needs, and leaves the checkout alone", async (context) => {
  needs(context, "sandbox");
  const { project, doctor } = setUp(withCheck("touch ran; grep -qs 1 .env && grep -qs 1 conf/db.local"));
  project.commit({ "conf/app": "" });
  project.write({ ".env": "1", "a.local": "", "conf/db.local": "1", "z.local": "" });
  const { found } = await doctor();
  expect(found).toMatchObject([
    { level: "problem", remedy: expect.stringContaining("Put `copy: [.env, conf/db.local]` in .agents/lanes.yaml.") },
  ]);
  expect(found[0].remedy).toMatch(/writer can then read \.env, .*reset a database/);
  expect(existsSync(join(project.path, "ran"))).toBe(false);
});

test("the doctor offers the settings for tests where they will do, and never tries the others", async (context) => {
  needs(context, "sandbox");
  const { project, doctor } = setUp(withCheck("echo no .env; cat .env* | grep -q DATABASE_URL"));
  project.write({ ".env": "DATABASE_URL=dev", ".env.local": "DATABASE_URL=dev", ".env.testing": "DATABASE_URL=test" });
  const { found, stderr } = await doctor();
  expect(found[0].remedy).toBe("Put `copy: [.env.testing]` in .agents/lanes.yaml.");
  expect(stderr.match(/Trying with .*/g)).toEqual(["Trying with .env.testing"]);
});

test("the doctor falls back on .env where the settings for tests will not do", async (context) => {
  needs(context, "sandbox");
  const { project, doctor } = setUp(withCheck("test -e .env && test ! -e .env.test"));
  project.write({ ".env": "", ".env.test": "" });
  expect((await doctor()).found[0].remedy).toMatch(/^Put `copy: \[\.env\]`.*reset a database/);
});

test("the doctor's trial gets no model's key, and says how to allow one that a check needs", async (context) => {
  needs(context, "sandbox");
  const { user, project, doctor } = setUp(withCheck("grep -qs madeUp .env"));
  project.write({ ".env": "OPENAI_API_KEY=madeUp7f3Kq9Zx2Lm8Vb4Nc6\n" });
  expect((await doctor()).found[0].remedy).toContain("`allow_model_keys: [OPENAI_API_KEY]`");
  const config = parse(readFileSync(join(user.laneHome, "lanes.yaml"), "utf8"));
  writeFiles(user.laneHome, { "lanes.yaml": JSON.stringify({ ...config, allow_model_keys: ["OPENAI_API_KEY"] }) });
  expect((await doctor()).found[0].remedy).toContain("Put `copy: [.env]`");
});

test("the doctor finds a hidden toolchain, and never tries a folder of logins", async (context) => {
  needs(context, "sandbox");
  const { user, doctor } = setUp(withCheck("cat ~/.ssh/bin/key; ~/opt/lang/bin/lang"));
  const lang = "opt/lang/bin/lang";
  writeFiles(user.home, { [lang]: '#!/bin/sh\ncat "$HOME/opt/lang/std"', "opt/lang/std": "", ".ssh/bin/key": "" });
  chmodSync(join(user.home, lang), 0o755);
  const { found, stderr } = await doctor();
  expect(found[0].remedy).toContain(`\`expose: [${user.home}/opt/lang]\``);
  expect(stderr).not.toMatch(/Trying with.*\.ssh/);
});

test("the doctor shows a failure that nothing explains, and runs nothing when told not to", async (context) => {
  needs(context, "sandbox");
  const { doctor } = setUp(withCheck("echo 1 is not 2; false"));
  expect((await doctor()).found).toMatchObject([{ level: "problem", output: "1 is not 2" }]);
  expect((await doctor("--skip-checks")).found).toEqual([]);
});

test("the doctor takes back a check of its own choice that rewrites a file", async (context) => {
  needs(context, "sandbox");
  const { doctor, policy } = setUp({ "package.json": '{"scripts":{"lint":"echo >> a.js","test":"true"}}', "a.js": "" });
  expect((await doctor()).found).toMatchObject([{ level: "ok" }]);
  expect(policy().checks).toEqual(["npm test"]);
});

test("after a new project's first merge its checks are offered, and the doctor fills them in", async (context) => {
  needs(context, "sandbox");
  const { user, project, doctor, policy } = setUp({ "README.md": "" }, "printf 'test:\\n\\ttrue\\n' > Makefile");
  await doctor("--commit");
  project.write({
    ".agents/runs/app/tasks/1.yaml": 'id: "1"\nobjective: Start.\nowns_paths: ["**"]\nverification: ["true"]\n',
  });
  expect((await user.lane(project.path, "run", "app", "--merge")).stdout).toContain("checks: [make test]");
  expect((await doctor("--commit")).found).toMatchObject([{ level: "ok" }]);
  expect(policy().checks).toEqual(["make test"]);
});
