import { ACTIONS_APP_ID } from "@lane-stack/test-fixtures/github";
import { expect, test } from "vitest";
import { gateRig } from "./rig.js";

const job = ({ site }, commit, conclusion, more = {}) =>
  site.postCheckRun({ commit, name: "lanes/checks", conclusion, appId: ACTIONS_APP_ID, ...more });
const reruns = ({ wire }) => wire.traffic.filter(({ operation }) => operation.startsWith("actions/re-run"));

test("the newest run of each workflow counts, and another workflow's job of the same name hides nothing", async () => {
  const rig = await gateRig({ ci: () => "cancelled" });
  const pull = rig.otherPull();
  rig.site.review(rig.accounts.owner, pull, "APPROVED");
  const after = async (...run) => (job(rig, pull.pull.head, ...run), (await rig.decision(pull)).reason);
  expect(await after(null)).toBe("waiting for lanes/checks");
  expect(await after("success")).toBe("approved by code owner @octo");
  expect(await after("failure")).toBe("lanes/checks failed");
  expect(await after("success", { workflow: "other" })).toBe("lanes/checks failed");
  await rig.reconcile();
  expect([reruns(rig), pull.comments]).toEqual([[], []]);
});

test("a lane's failed job is run again once, when its workflow has ended, before a writer is called", async () => {
  const rig = await gateRig({ ci: () => undefined });
  const [flaky, broken] = [await rig.lanePull(), await rig.lanePull()];
  const { suite } = job(rig, flaky.pull.pull.head, "timed_out", { again: () => ({ conclusion: "success" }) });
  job(rig, flaky.pull.pull.head, null, { name: "slow", suite });
  job(rig, broken.pull.pull.head, "failure");
  const { pulls, problems } = await rig.reconcile();
  expect([problems, [...pulls.values()].map(({ next }) => next)]).toEqual([[], ["rerun", "fix"]]);

  // A second attempt has begun, and has yet to replace the first one's job.
  job(rig, broken.pull.pull.head, "failure", { isQueuedAgain: true });
  expect((await rig.decision(broken.pull)).next).toBe("rerun");

  job(rig, flaky.pull.pull.head, "success", { name: "slow", suite });
  await rig.reconcile();
  expect(flaky.pull.pull.isMerged).toBe(true);
  expect(reruns(rig).map(({ login }) => login)).toEqual(["the-gate[bot]", "the-gate[bot]"]);
});

test("a pull request says once which job failed and then passed, and merges with no further run", async () => {
  const rig = await gateRig({ ci: () => undefined });
  const [flaky, steady] = [await rig.lanePull(), await rig.lanePull()];
  job(rig, flaky.pull.pull.head, "failure", { again: () => ({ conclusion: "success" }) });
  await rig.reconcile();
  job(rig, steady.pull.pull.head, "success");
  await rig.reconcile();
  expect([flaky.pull.pull.isMerged, reruns(rig).length]).toEqual([true, 1]);
  const told = ({ pull }) => pull.comments.map(({ body }) => body).filter((body) => body.includes("lanes:flake"));
  expect([told(flaky), told(steady)]).toEqual([
    [expect.stringMatching(/The job lanes\/checks failed on \w{7}, and passed when it was run again/)],
    [],
  ]);
});

test("a job that never started, or whose runner lacks a program, calls no writer and tells the owner once", async () => {
  const rig = await gateRig({ ci: () => undefined });
  const [unpaid, bare] = [await rig.lanePull(), await rig.lanePull()];
  const { suite } = job(rig, unpaid.pull.pull.head, "failure", { neverStarted: true });
  job(rig, bare.pull.pull.head, "failure", { log: "/bin/sh: 1: pnpm: not found\n##[error]Exit 1." });
  await rig.reconcile();
  rig.site.edit(rig.accounts.owner, unpaid.issue, { title: "Decided anew" });
  const { pulls } = await rig.reconcile();
  expect([...pulls.values()].map(({ next }) => next)).toEqual(["wait", "wait"]);
  expect(rig.notices(unpaid.issue)).toEqual([
    expect.stringMatching(`@octo .*never started.*gh run rerun ${suite} --failed`),
  ]);
  expect(rig.notices(bare.issue)).toEqual([expect.stringContaining("the runner has no `pnpm`")]);

  job(rig, unpaid.pull.pull.head, "success", { suite, attempt: 3 });
  await rig.reconcile();
  expect(unpaid.pull.pull.isMerged).toBe(true);
});

test("a red main after a merge holds the lanes' merges and tells the owner once, and a fix still lands", async () => {
  const rig = await gateRig({ plan: "free-private" });
  const { site, accounts } = rig;
  const onMain = (conclusion, more) => job(rig, site.main, conclusion, { name: "test", ...more });
  const told = () => site.issues.filter(({ labels }) => labels.includes("lanes:main-red"));
  const settle = async () => (await rig.reconcile(), rig.reconcile());
  // Neither what was red before the lanes came, nor a nightly job, nor the gate's own, is a merge's fault.
  onMain("failure", { name: "always red" });
  await rig.lanePull();
  await settle();
  onMain("failure", { name: "always red" });
  onMain("failure", { event: "schedule" });
  onMain("failure", { workflow: "lanes-gate" });
  await settle();
  expect(told()).toEqual([]);

  onMain("failure");
  const [held, fix] = [await rig.lanePull(), await rig.lanePull()];
  const own = rig.otherPull();
  site.review(accounts.owner, own, "APPROVED");
  site.label(accounts.lanes, held.issue, "lanes:fixes-main");
  await settle();
  expect(told().map(({ body }) => body)).toEqual([
    expect.stringMatching(/^@octo .*ci \/ test has failed.*lane pause --off/s),
  ]);
  expect(rig.gateStatus(held.pull.pull.head)).toBe(
    `pending: waiting for main to be green again: see #${told()[0].number}`,
  );
  expect(rig.gateStatus(own.pull.head)).toContain("success");
  // Its own check fails with main, which is no work for a writer.
  job(rig, held.pull.pull.head, "failure", { attempt: 2 });
  expect(await rig.decision(held.pull)).toMatchObject({ state: "failure", next: "wait" });
  job(rig, held.pull.pull.head, "success");

  site.label(accounts.owner, fix.issue, "lanes:fixes-main");
  await settle();
  expect([fix.pull.pull.isMerged, held.pull.isOpen, told()[0].isOpen]).toEqual([true, true, true]);
  onMain("success");
  await settle();
  expect([held.pull.pull.isMerged, told().map(({ isOpen }) => isOpen)]).toEqual([true, [false]]);

  site.postStatus({ commit: site.main, context: "deploy", state: "error", creator: accounts.writer });
  const last = await rig.lanePull();
  await settle();
  expect([last.pull.isOpen, told().length]).toEqual([true, 2]);
  await rig.laptop.run("pause", "--off");
  await settle();
  expect([last.pull.pull.isMerged, told().length]).toEqual([true, 2]);
});
