import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { runWorkflow } from "@lane-stack/test-fixtures/github";
import { needs, scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { capacityFromSecret } from "../../src/github/actions-capacity.js";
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
    });
  expect((await laptop.run("gate", "init", "--lanes-in-actions", "--apply")).exitCode).toBe(0);
  git("add", "--all");
  git("commit", "--quiet", "--message", "Set up the gate");
  git("push", "--quiet");
  site.repository.forgetTips();
  site.environments.get("lanes-gate").secrets = { LANES_GATE_KEY: rig.keys.gate, LANES_WORKER_KEY: rig.keys.lanes };
  site.environments.get("lanes-work").secrets = { LANES_CAPACITY: JSON.stringify(rig.config) };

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
  ).rejects.toThrow("names no order");
});

test("a job gets only its share of each daily cap, and never runs without the sandbox", async () => {
  const paid = {
    name: "paid",
    agent: "claude",
    model: "m",
    cost: "metered",
    context: 200_000,
    price: { in: 1, out: 1 },
    key_env: "PAID_KEY",
  };
  const config = { capacity: [paid], roles: { implement: { use: ["paid"], may_spend: ["metered"], max_usd: 8 } } };
  const open = (more) =>
    capacityFromSecret(
      { LANES_CAPACITY: JSON.stringify({ ...config, ...more }), LANES_KEYS: "PAID_KEY=made-up\r\n" },
      scratchDir(),
      0.25,
    );
  const job = await open({});
  expect([job.config.roles.implement.max_usd, job.env.PAID_KEY, await job.spentShare()]).toEqual([2, "made-up", 0]);
  await expect(open({ sandbox: "off" })).rejects.toThrow("sandbox off");
  await expect(capacityFromSecret({}, scratchDir(), 1)).rejects.toThrow("LANES_CAPACITY is not set");
});
