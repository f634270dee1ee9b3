import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { refusals, startModelServer, text, toolUse } from "@lane-stack/test-fixtures";
import { runWorkflow } from "@lane-stack/test-fixtures/github";
import { forThisTest, needs, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { deliverInActions, workInActions } from "../../src/github/actions-jobs.js";
import { laneRig } from "./rig.js";

test("the workflows that init writes take an issue to main with no laptop, and a writer's job cannot hand in a verdict", async (context) => {
  needs(context, "sandbox");
  const rig = await laneRig();
  const { site, laptop } = rig;
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=O", "-c", "user.email=o@example.com", ...args], {
      cwd: laptop.checkout,
      env: laptop.env,
      encoding: "utf8",
    });
  expect((await laptop.run("gate", "init", "--lanes-in-actions", "--apply")).exitCode).toBe(0);
  git("add", "--all");
  git("commit", "--quiet", "--message", "Set up the gate");
  git("push", "--quiet");
  site.repository.forgetTips();
  site.environments.get("lanes-gate").secrets = { LANES_GATE_KEY: rig.keys.gate, LANES_WORKER_KEY: rig.keys.lanes };
  site.environments.get("lanes-work").secrets = {
    LANES_CAPACITY: JSON.stringify(rig.config),
    LANES_KEYS: 'A=made-up-a\r\nB="made-up-b"\n',
  };

  const issue = rig.task("env | grep -c 'LANES_\\|TOKEN=' > src/seen.txt; true");
  const jobs = await runWorkflow(rig, "issue-contract.yml");
  const firstOrder = site.dispatches[0].inputs;
  while (site.dispatches.length > 0) {
    const { workflow, inputs } = site.dispatches.shift();
    jobs.push(...(await runWorkflow(rig, workflow, inputs)));
  }
  expect(jobs.filter(({ ok }) => !ok).map(({ log }) => log)).toEqual([]);
  expect(jobs.map(({ job }) => job).join()).toBe("issue-contract,work,deliver,reconcile,work,deliver,reconcile");
  expect([issue.isOpen, rig.onMain("src/seen.txt")]).toEqual([false, "0"]);
  expect(JSON.stringify(jobs.filter(({ job }) => job === "work").map(({ env }) => env))).not.toContain("PRIVATE KEY");
  expect(jobs[1].log).toContain("::add-mask::made-up-a\n::add-mask::made-up-b\n");

  rig.task("echo 1 > src/b.js");
  await rig.run({ launch: "actions" });
  const place = { ...laptop.env, LANES_ORDER: site.dispatches[0].inputs.order };
  const { evidence } = JSON.parse(
    site.checkRuns.findLast(({ name }) => name === "lanes/evidence").output.text.split("\n")[1],
  );
  const folder = scratchDir();
  writeFileSync(
    join(folder, "outcome.json"),
    JSON.stringify({ version: 1, result: "reviewed", evidence, verdicts: [], rounds: 0, tokens: 0 }),
  );
  expect((await deliverInActions({ cwd: laptop.checkout, env: place }, folder)).line).toContain("not asked for");
  await expect(
    workInActions({ cwd: laptop.checkout, env: { ...place, LANES_ORDER: firstOrder.order } }, folder),
  ).rejects.toThrow("names no lease");

  // The job's machine goes, so what its writer had done when it asked is kept in the artifact.
  const asking = rig.task("mkdir lib; echo half > lib/c.js; echo 'BLOCKED: which way?'", { scope: "lib/" });
  await rig.run({ launch: "actions", issues: [asking.number] });
  const LANES_ORDER = site.dispatches.at(-1).inputs.order;
  const env = { ...place, LANES_ORDER, RUNNER_TEMP: folder, LANES_CAPACITY: JSON.stringify(rig.config) };
  await workInActions({ cwd: laptop.checkout, env }, folder, new AbortController().signal, () => {});
  await deliverInActions({ cwd: laptop.checkout, env }, folder);
  const [kept] = git("bundle", "list-heads", join(folder, "work.bundle")).split(" ");
  expect([git("show", `${kept}:lib/c.js`), asking.comments.at(-1).body]).toEqual([
    "half\n",
    expect.stringContaining(kept),
  ]);
});

test("a daily cap holds across fresh machines", async (context) => {
  needs(context, "sandbox");
  const rig = await laneRig({ github: { max_lanes: 1, batch: false }, ci: () => null });
  const write = toolUse("Bash", { command: "echo 1 > src/a.js" });
  // The last answer costs $8.99.
  const model = await forThisTest(
    startModelServer(({ step }) =>
      step === 0 ? { blocks: [write], inputTokens: 1 } : { blocks: [text("Done.")], inputTokens: 89_900 },
    ),
  );
  const paid = {
    name: "paid",
    agent: "claude",
    model: "m",
    base_url: model.url,
    key_env: "PAID_KEY",
    cost: "metered",
    context: 200_000,
    price: { in: 100, out: 0.01 },
  };
  const config = { capacity: [paid], roles: { implement: { use: ["paid"], may_spend: ["metered"], max_usd: 9 } } };
  const job = async (secrets = {}) => {
    await rig.run({ launch: "actions" });
    const [folder, order] = [scratchDir(), rig.site.dispatches.findLast(({ inputs }) => inputs.order).inputs.order];
    const env = {
      ...rig.laptop.env,
      LANES_ORDER: order,
      RUNNER_TEMP: folder,
      LANES_CAPACITY: JSON.stringify(config),
      LANES_KEYS: "PAID_KEY=made-up\r\n",
      ...secrets,
    };
    await workInActions({ cwd: rig.laptop.checkout, env }, folder, new AbortController().signal, () => {});
    return (await deliverInActions({ cwd: rig.laptop.checkout, env }, folder)).line;
  };
  rig.task("");
  rig.task("", { scope: "lib/" });
  await expect(job({ LANES_CAPACITY: JSON.stringify({ ...config, sandbox: "off" }) })).rejects.toThrow("sandbox off");
  expect(await job()).toContain("opened #3");
  expect(rig.state().spent.share).toBeGreaterThan(8 / 9);
  const calls = model.requests.length;
  expect(await job()).toContain("waits for capacity");
  expect(model.requests).toHaveLength(calls);
});

/** Runs the issue's next job on machines that have never seen it, and resolves with the job's artifact. */
async function runOnNewRunners(rig, issue, name, prepare = (_runner) => {}) {
  await rig.run({ launch: "actions", issues: [issue.number] });
  const [folder, { order }] = [scratchDir(), rig.site.dispatches.findLast(({ inputs }) => inputs.order).inputs];
  const on = ({ checkout, env }) => ({
    cwd: checkout,
    env: { ...env, LANES_ORDER: order, RUNNER_TEMP: scratchDir(), LANES_CAPACITY: JSON.stringify(rig.config) },
  });
  const runner = rig.machine(`${name}-work`);
  prepare(runner);
  await workInActions(on(runner), folder, new AbortController().signal, () => {});
  return { folder, line: (await deliverInActions(on(rig.machine(`${name}-deliver`)), folder)).line };
}

test.for([
  ["asks a question", "echo 'BLOCKED: which way?'"],
  ["runs out of capacity", "echo 'try again in 2h' >&2; exit 75"],
  ["uses up its attempts", "exit 1"],
])("the next runner goes on from the work of a writer that %s", async ([, stops], context) => {
  needs(context, "sandbox");
  const rig = await laneRig();
  const issue = rig.task(`if told "use blue"; then echo rest >> src/a.js; else echo half > src/a.js; ${stops}; fi`);
  const keptRefs = () => rig.site.repository.git("for-each-ref", "refs/lanes/kept");
  await runOnNewRunners(rig, issue, "first");
  expect([keptRefs(), rig.site.pulls]).toEqual([expect.stringContaining("commit"), []]);

  issue.body = issue.body.replace("### Goal", "### Goal\n\nuse blue");
  issue.labels = issue.labels.filter((label) => label !== "needs-owner");
  expect((await runOnNewRunners(rig, issue, "second")).line).toContain("opened");
  const written = rig.site.repository.git("show", `${rig.pullFor(issue).pull.head}:src/a.js`);
  expect([written, keptRefs(), rig.state().lanes[0].kept]).toEqual(["half\nrest", "", undefined]);
});

test("files that no commit can hold are in the job's artifact, but for secrets, and the owner is told so", async (context) => {
  needs(context, "sandbox");
  const rig = await laneRig({ files: { ".gitattributes": "*.key filter=git-crypt\n" } });
  rig.config.env = ["NPM_TOKEN"];
  const large = "echo $NPM_TOKEN > src/dump; truncate -s 257M src/.data src/dump src/plain.key";
  const issue = rig.task(`echo 1 > src/a.js; ${large}`);
  const { folder } = await runOnNewRunners(rig, issue, "first", ({ env }) => {
    env.LANES_KEYS = "NPM_TOKEN=made-up-7h2q8";
  });
  const packed = execFileSync("tar", ["-tzf", join(folder, "left-out.tar.gz")], { encoding: "utf8" });
  expect(packed).toMatch(/^left-out\/[^/]+\/src\/\.data\n$/);
  expect(issue.comments.at(-1).body).toContain("artifact, as left-out.tar.gz");
});

test("a plan that one runner found spent is not called by the next", async (context) => {
  needs(context, "sandbox");
  const rig = await laneRig({ github: { batch: false }, ci: () => null });
  const maker = await forThisTest(startModelServer(() => refusals.throttle({ "retry-after": "7200" })));
  const plan = { name: "plan", agent: "claude", model: "m", base_url: maker.url, cost: "flat-rate", context: 200_000 };
  rig.config.capacity.push(plan);
  rig.config.roles.implement.use.unshift("plan");
  for (const folder of ["src", "lib"]) {
    const issue = rig.task(`mkdir -p ${folder}; echo 1 > ${folder}/a.js`, { scope: `${folder}/` });
    expect([(await runOnNewRunners(rig, issue, folder)).line, maker.requests.length]).toEqual([
      expect.stringContaining("opened"),
      1,
    ]);
  }
});

test("unfinished work leaves its runner with no secret, and no plain text of a filtered file", async (context) => {
  needs(context, "sandbox");
  const rig = await laneRig({
    files: { ".gitignore": ".env\n", ".gitattributes": "*.key filter=git-crypt\n" },
    policy: { copy: [".env"] },
  });
  rig.config.env = ["NPM_TOKEN"];
  const leaks = "cp .env src/copied; echo $NPM_TOKEN > npmrc; rm .gitattributes; echo made-up-plain > src/a.key";
  const issue = rig.task(`echo half > src/a.js; ${leaks}; echo 'BLOCKED: which way?'`);
  let runner;
  const { folder } = await runOnNewRunners(rig, issue, "first", ({ checkout, env }) => {
    runner = checkout;
    writeFileSync(join(checkout, ".env"), "API_TOKEN=made-up-9f3k2\n");
    env.LANES_KEYS = "NPM_TOKEN=made-up-7h2q8";
  });
  const { commit } = rig.state().lanes[0].kept;
  expect(rig.site.repository.git("log", "--format=", "--name-only", `main..${commit}`)).toBe("src/a.js");
  const heads = execFileSync("git", ["bundle", "list-heads", join(folder, "work.bundle")], { cwd: runner });
  expect(String(heads)).toContain(commit);
  expect(issue.comments.at(-1).body).toMatch(/must not be published.*src\/copied/);
});

test("of work that changes a workflow, the rest is kept for the next writer", async (context) => {
  needs(context, "sandbox");
  const rig = await laneRig();
  const does = "echo 1 > src/a.js; mkdir -p .github/workflows; echo 'name: new' > .github/workflows/new.yml";
  const issue = rig.task(does, { scope: "src/a.js .github/workflows/new.yml" });
  await runOnNewRunners(rig, issue, "first");
  expect(issue.comments.at(-1).body).toContain("+name: new");
  const { commit } = rig.state().lanes[0].kept;
  expect(rig.site.repository.git("log", "--format=", "--name-only", `main..${commit}`)).toBe("src/a.js");
});
