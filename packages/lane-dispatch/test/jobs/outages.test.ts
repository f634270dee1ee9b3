import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { inOrder, refusals, startModelServer, text } from "@lane-stack/test-fixtures";
import { fastClock, TROUBLES } from "@lane-stack/test-fixtures/agents";
import { callerCapacity, scriptCapacity } from "@lane-stack/test-fixtures/lanes";
import { forThisTest } from "@lane-stack/test-fixtures/vitest";
import { expect, test, vi } from "vitest";
import { checkpoint, factory, PATIENT } from "../factory.js";

/** A user with one capacity for each script of a provider, and perhaps the free `writer` after them. */
async function withProviders(scripts, { backup = false, calls = 1, speed = 1, entry = {}, role = {} } = {}) {
  const user = factory({ env: fastClock(speed) });
  const providers = await Promise.all(scripts.map((script) => forThisTest(startModelServer(script))));
  const capacity = [
    ...providers.map(({ url }, at) => ({
      ...callerCapacity(join(user.root, "writers"), `p${at}`, url, "echo done > out.txt", calls),
      ...entry,
    })),
    ...(backup ? user.capacity : []),
  ];
  user.configure({ capacity, parallel: 1, roles: { implement: { use: capacity.map(({ name }) => name), ...role } } });
  return { ...user, providers };
}

test("failures before the first reply move on, and the next job goes straight past the resting capacity", async () => {
  const { json, lane, providers } = await withProviders([refusals.unheardOf, TROUBLES["cut reply"]], { backup: true });
  expect(await json("dispatch", "Work")).toMatchObject({ ok: true, capacity: "writer" });
  expect(await json("dispatch", "Work")).toMatchObject({ ok: true, capacity: "writer" });
  expect(providers.map(({ requests }) => requests.length)).toEqual([1, 1]);
  expect((await lane("capacity")).stdout).toMatch(/1\. writer[^]*Cooling down.*The gremlins are loose/);
});

test("what no wait can cure is refused at once in the providers' words, and works as soon as it is mended", async () => {
  const unknownModel = () => ({ status: 404, body: { error: { message: "No model called p1." } } });
  const { json } = await withProviders([inOrder(refusals.badKey()), unknownModel]);
  const refused = await json("dispatch", "Work");
  expect(refused).toMatchObject({
    outcome: "refused",
    message: expect.stringMatching(/Incorrect API key[^]*No model/),
  });
  expect(await json("dispatch", "Work")).toMatchObject({ ok: true, capacity: "p0" });
});

test("an error that nobody knows is tried for about a minute, and then reaches the user", async () => {
  const { json, providers } = await withProviders([refusals.unheardOf], { speed: 30 });
  expect(await json("dispatch", "Work")).toMatchObject({
    outcome: "refused",
    message: expect.stringContaining("gremlins"),
  });
  expect(providers[0].requests.length).toBe(7);
});

test("a Lane under way is held through a throttle, though other capacity is ready, and pays for no refused call", async () => {
  const answer = { blocks: [text("Yes.")], inputTokens: 1_000_000, outputTokens: 0 };
  const { json } = await withProviders([inOrder(answer, ...Array(4).fill(refusals.throttle()), answer)], {
    backup: true,
    calls: 2,
    speed: 5,
    entry: { cost: "metered", price: { in: 1, out: 1 } },
    role: { may_spend: ["metered", "free"], max_usd: 5 },
  });
  const result = await json("dispatch", "Work");
  expect(result).toMatchObject({ ok: true, capacity: "p0" });
  expect([result.costUsd, (await json("capacity")).plans[0].budget.usedUsd]).toEqual([2, 2]);
});

test("a Lane under way moves on when the outage has lasted a minute", async () => {
  let calls = 0;
  const { json } = await withProviders([() => (calls++ ? refusals.outage() : undefined)], {
    backup: true,
    calls: 2,
    speed: 30,
  });
  expect(await json("dispatch", "Work")).toMatchObject({ ok: true, capacity: "writer" });
  expect(calls).toBeGreaterThan(4);
});

test("waiting does not count against the job's time limits", async () => {
  const throttle = refusals.throttle({ "retry-after": "50" });
  const { json } = await withProviders([inOrder(undefined, throttle, undefined, throttle)], { calls: 3, speed: 8 });
  expect(await json("dispatch", "--timeout", "90s", "--idle-timeout", "90s", "Work")).toMatchObject({ ok: true });
});

test("a wait shows in the job's status, frees its Lane for others, and ends with Ctrl-C or --max-wait", async () => {
  const { json, lane } = await withProviders([() => refusals.throttle({ "retry-after": "59" })], { backup: true });
  const waiting = lane("dispatch", "--model", "p0", "--json", "Work");
  const { id } = await vi.waitUntil(async () => (await json("jobs")).jobs.find((job) => job.waiting), PATIENT);
  expect((await lane("job", "status", id)).stdout).toMatch(/Waiting for p0 until .*\d:\d\d: Rate limit reached/);
  expect(await json("dispatch", "Work")).toMatchObject({ ok: true, capacity: "writer" });
  expect(await json("dispatch", "--model", "p0", "--max-wait", "1s", "Work")).toMatchObject({ outcome: "exhausted" });
  waiting.kill("SIGINT");
  expect(JSON.parse((await waiting).stdout).outcome).toBe("cancelled");
});

test("the time for which the machine sleeps does not count against the job's limits", async () => {
  const { command, arrivals, release } = await checkpoint();
  const { lane } = factory({ writers: { writer: `${command}; echo done > out.txt` }, env: fastClock(20) });
  const job = lane("dispatch", "--timeout", "4m", "--idle-timeout", "4m", "--json", "Work");
  await vi.waitUntil(() => arrivals.length > 0, PATIENT);
  job.kill("SIGSTOP");
  await sleep(12_500);
  job.kill("SIGCONT");
  await sleep(100);
  release();
  expect(JSON.parse((await job).stdout).outcome).toBe("done");
});

test("a capacity's own `parallel` holds across processes, and its queue does not spill onto paid capacity", async () => {
  const { command, arrivals, release } = await checkpoint();
  const { root, configure, json, lane } = factory();
  const entry = (name, extra) => scriptCapacity(join(root, "writers"), name, `${command}; echo 1 > out.txt`, extra);
  const paid = { cost: "metered" };
  const capacity = [entry("narrow", { parallel: 1 }), entry("paid", paid), entry("spare", { parallel: 1 })];
  configure({ capacity, roles: { implement: { use: ["narrow", "paid", "spare"] } } });
  const jobs = [1, 2, 3].map(() => lane("dispatch", "--may-spend", "metered", "--json", "Work"));
  const isQueued = ({ log }) => existsSync(log) && readFileSync(log, "utf8").includes("free Lane on narrow");
  await vi.waitUntil(async () => arrivals.length >= 2 && (await json("jobs")).jobs.some(isQueued), PATIENT);
  expect(arrivals.length).toBe(2);
  release();
  const used = (await Promise.all(jobs)).map(({ stdout }) => JSON.parse(stdout).capacity);
  expect(new Set(used)).toEqual(new Set(["narrow", "spare"]));
});
