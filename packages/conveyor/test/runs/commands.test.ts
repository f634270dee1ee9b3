import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { PROJECT_ROOT } from "@lane-stack/test-fixtures";
import { expect, onTestFinished, test } from "vitest";
import { findRun, stopRun } from "../../src/index.js";
import { factory, writes } from "./factory.js";

const held = (id: string) => writes(id, { does: `gate ${id}; echo ${id} > ${id}` });

test("a detached run wakes a watcher once for a blocked card, takes a retry, and wakes it at the end", async () => {
  const f = factory({ a: { does: "if told 'use tabs'; then echo a > a; fi", owns: "a" }, b: held("b") });
  onTestFinished(async () => {
    await stopRun(findRun(f.repo.path));
  });
  expect((await f.lane("status")).stdout).toContain("work: 0 of 2 accepted, 2 pending (new)");
  expect((await f.lane("run", "work", "--merge", "--detach")).stdout).toContain("lane watch work");

  const woken = await f.lane("watch", "work");
  expect(woken.stdout).toMatch(/a \(attempt 2\) is blocked/);
  expect(woken.exitCode).toBe(1);
  const watch = f.lane("watch", "work", "--json");
  expect((await f.lane("retry", "work", "--note", "use tabs")).exitCode).toBe(0);
  await f.reaches("a", "merged");
  f.open("b");
  expect(JSON.parse((await watch).stdout)).toMatchObject({ ok: true, status: "merged" });
  expect((await f.lane("logs", "work")).stdout).toMatch(/a attempt 2 refused[^]*Merged a into main[^]*Merged b/);
});

test("merges what is accepted while a run goes on, cancels one card, and stops the rest with its work kept", async () => {
  const f = factory({
    a: writes("a"),
    b: held("b"),
    c: { does: "[ -e c ] || { echo half > c; gate c; }; echo whole >> c", owns: "c" },
  });
  const run = f.lane("run", "work");
  await f.reaches("a", "accepted");
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
  expect(f.onMain("a")).toBe("a");

  expect((await f.lane("cancel", "work", "b")).exitCode).toBe(0);
  await f.until(async () => (await f.outcomes("b"))[0] === "interrupted");
  await f.until(async () => (await f.lane("logs", "work", "c")).stdout.includes("at gate c"));
  expect((await f.lane("cancel", "work")).stdout).toContain("work has stopped");
  expect((await run).exitCode).toBe(1);
  expect(await f.statuses()).toEqual({ a: "merged", b: "cancelled", c: "pending" });

  f.open("b");
  await f.lane("retry", "work", "b");
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect(f.onMain("c")).toBe("half\nwhole");
});

test("a pause lets a writer finish, and stops launches, merges and new runs until it is lifted", async () => {
  const f = factory({ a: held("a"), b: writes("b", { depends_on: "a" }) });
  const run = f.lane("run", "work", "--merge");
  await f.reaches("a", "writing");
  await f.lane("pause", "--reason", "release day");
  f.open("a");
  await f.reaches("a", "accepted");
  expect((await f.lane("watch", "work")).stdout).toContain("lane pause --off");
  f.addCards({ c: writes("c") }, "other");
  expect((await f.lane("run", "other")).stderr).toContain("(release day)");
  expect(await f.statuses()).toEqual({ a: "accepted", b: "pending" });
  await f.lane("pause", "--off");
  expect((await run).exitCode).toBe(0);
});

test("says what is wrong with a request, and exits 2", async () => {
  const f = factory({ a: writes("a", { depends_on: "nobody" }) });
  const cases = [
    [["run", "wrok"], "Name one of: work"],
    [["run", "work", "--detach"], "nobody"],
    [["run", "work", "--push"], "--merge"],
    [["run", "work", "--timeout", "soon"], "--timeout"],
    [["approve", "work", "zz"], 'no card "zz"'],
  ] as const;
  const ends = await Promise.all(cases.map(([args]) => f.lane(...args)));
  expect(ends).toMatchObject(cases.map(([, text]) => ({ exitCode: 2, stderr: expect.stringContaining(text) })));
});

test("run-controller starts once, exits 2 from a watch that times out, and restarts after kill -9", async () => {
  const f = factory({ a: held("a") });
  onTestFinished(async () => {
    await stopRun(findRun(f.repo.path));
  });
  const bin = join(PROJECT_ROOT, "packages/plugin/dist/run-controller.js");
  const controller = (...args: string[]) => {
    const { status: exit, stdout } = spawnSync(process.execPath, [bin, ...args, "--run-dir", f.dir], {
      cwd: f.root,
      env: f.user.env,
      encoding: "utf8",
    });
    return { exit, ...JSON.parse(stdout) };
  };
  const started = controller("start", "--project-cwd", f.repo.path, "--provider", "grok");
  expect(started).toMatchObject({ exit: 0, status: "started" });
  expect(controller("start")).toMatchObject({ exit: 0, status: "already_running", pid: started.pid });
  expect(controller("watch", "--timeout", "0.1")).toMatchObject({ exit: 2, stage: "running" });

  process.kill(started.pid, "SIGKILL");
  expect(controller("watch", "--timeout", "100")).toMatchObject({ exit: 1, stage: "failed" });
  f.open("a");
  expect(controller("start").exit).toBe(0);
  expect(controller("watch", "--timeout", "100", "--json")).toMatchObject({ exit: 0, stage: "accepted" });
  expect(controller("status", "--json")).toMatchObject({
    exit: 0,
    tasks: { a: { stage: "accepted" } },
    counts: { accepted: 1 },
  });
  expect(controller("run").exit).toBe(0);
});
