import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, rmSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { LANE_BIN } from "@lane-stack/test-fixtures";
import { needs } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { factory, writes } from "./factory.js";

const KILL = "kill -9 $PPID";

test.for(["on", "off"])(
  "goes on after kill -9, redoing no accepted card and leaving no writer behind (sandbox %s)",
  async (sandbox, context) => {
    if (sandbox === "on") needs(context, "sandbox");
    const f = factory({ a: writes("a") }, { config: { sandbox }, policy: { attempts: 1 } });
    f.addCards({
      b: { does: `echo begun >> b; exec sh -c '${f.waitFor("go")}; echo b >> b'`, owns: "b", depends_on: "a" },
    });
    const writers = () =>
      execFileSync("ps", ["-eww", "-o", "pid=,args="], { encoding: "utf8" })
        .split("\n")
        .filter((line) => line.includes(`${f.tools}/go.open`));
    const first = f.lane("run", "work");
    await f.until(() => writers().length > 0);
    const [orphan] = writers();

    const second = await f.lane("run", "work");
    expect(second.stderr).toContain(`already running (process ${first.pid})`);
    expect(second.exitCode).toBe(1);

    const watch = f.lane("watch", "work");
    first.kill("SIGKILL");
    expect((await watch).stdout).toContain("(interrupted)");
    const again = f.lane("run", "work", "--merge");
    await f.until(async () => (await f.outcomes("b")).length === 2);
    expect(writers()).not.toContain(orphan);
    f.open("go");
    expect((await again).exitCode).toBe(0);
    expect(f.onMain("b")).toBe("begun\nbegun\nb");
    expect([await f.outcomes("a"), await f.outcomes("b")]).toEqual([["accepted"], ["interrupted", "accepted"]]);
  },
);

test("judges finished work after a crash instead of writing it again", async () => {
  const f = factory({});
  f.addCards({ a: writes("a", { check: f.waitFor("check") }) });
  const first = f.lane("run", "work");
  await f.reaches("a", "judging");
  first.kill("SIGKILL");
  await first;
  f.open("check");
  expect((await f.lane("run", "work")).exitCode).toBe(0);
  expect(await f.outcomes("a")).toEqual(["accepted"]);
});

test("does not merge without what the rescue of a dead writer could not commit", async () => {
  const grow = `node -e 'fs.writeFileSync("data", ""); fs.truncateSync("data", 2 ** 29)'`;
  const does = `test -f a || { echo a > a; ${grow}; gate never; }`;
  const f = factory({ a: { does, owns: ["a", "data"] } });
  const first = f.lane("run", "work");
  await f.until(async () => (await f.lane("logs", "work", "a")).stdout.includes("at gate never"));
  first.kill("SIGKILL");
  await first;
  await f.lane("run", "work", "--merge");
  expect(await f.card("a")).toMatchObject({ status: "blocked", reason: expect.stringMatching(/data .* kept in /) });
});

test("is not wedged by a worktree whose making was cut short", async () => {
  const f = factory({ a: writes("a") });
  f.interceptGit("*checkout*--detach*", `git "$@"; touch "$GIT_DIR/index.lock"; ${KILL}`);
  expect((await f.lane("run", "work")).signal).toBe("SIGKILL");
  expect((await f.lane("run", "work")).exitCode).toBe(0);
});

const MOVE_REF = "*update-ref*refs/heads/main*";
const MOVE_FILES = "*'read-tree -m -u --no-recurse-submodules '[0-9a-f]*";

test.for([
  ["while git holds the ref's locks", MOVE_REF, `touch .git/HEAD.lock .git/refs/heads/main.lock; ${KILL}`],
  ["just after the ref has moved", MOVE_REF, `git "$@"; ${KILL}`],
  ["halfway through the files", MOVE_FILES, `rm gone; printf ne > changed; touch "$GIT_INDEX_FILE.lock"; ${KILL}`],
  ["before the index is in place", MOVE_FILES, `git "$@"; ${KILL}`],
] as const)("finishes a landing that is killed %s", async ([, pattern, script]) => {
  const does = "echo new > changed; rm gone; mkdir -p deep/er; echo new > deep/er/added";
  const f = factory({ a: { does, owns: ["changed", "gone", "deep"] } }, { files: { changed: "old\n", gone: "old\n" } });
  f.repo.commit({});
  f.repo.write({ "README.md": "my edit\n" });
  f.interceptGit(pattern, script);
  expect((await f.lane("run", "work", "--merge")).signal).toBe("SIGKILL");
  // A commit now would undo the card's work.
  expect(() => f.repo.git("commit", "-am", "Mine")).toThrow(/index.lock/);

  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect(["changed", "gone", "deep/er/added"].map(f.read)).toEqual(["new\n", undefined, "new\n"]);
  expect(f.repo.git("status", "--porcelain")).toBe("M README.md");
  expect(f.repo.git("rev-list", "--count", "main")).toBe("3");
  expect(await f.outcomes("a")).toEqual(["accepted"]);
  expect(readdirSync(join(f.repo.path, ".git")).filter((name) => /lock|index\./.test(name))).toEqual([]);
});

test("keeps what the user writes between a killed landing and its recovery", async () => {
  const f = factory(
    { a: { does: "echo card | tee edited added other", owns: ["edited", "added", "other"] } },
    { files: { edited: "old\n" } },
  );
  f.interceptGit(MOVE_REF, `git "$@"; ${KILL}`);
  await f.lane("run", "work", "--merge");
  f.repo.write({ edited: "mine\n", added: "mine\n" });
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
  expect(["edited", "added", "other"].map(f.read)).toEqual(["mine\n", "mine\n", "card\n"]);
  expect(f.repo.git("diff", "--cached")).toBe("");
});

test("recovers from receipts when a reboot has torn or lost its state, and refuses a newer format", async () => {
  const f = factory({ a: writes("a") });
  const journal = join(f.dir, "controller/state.jsonl");
  await f.lane("run", "work");
  appendFileSync(journal, '{"version":1,"card":{"id":"a","sta\0\0\0');
  expect(await f.statuses()).toEqual({ a: "accepted" });
  for (let round = 0; round < 2; round++) {
    rmSync(journal);
    expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  }
  expect(readdirSync(join(f.dir, "artifacts/a/attempts"))).toEqual(["01"]);
  expect(f.repo.git("rev-list", "--count", "main")).toBe("2");

  appendFileSync(journal, '{"version":2}\n');
  expect((await f.lane("run", "work")).stderr).toContain("format version 2");
  expect((await f.lane("status")).stdout).toContain("format version 2");
});

test("stops on a full disk, blames no card, and goes on once there is room", async (context) => {
  const bwrap = needs(context, "sandbox");
  const f = factory({}, { config: { sandbox: "off" }, policy: { attempts: 1 } });
  const disk = join(f.root, "disk");
  f.addCards({
    a: writes("a"),
    b: { does: `[ -e ${f.tools}/room ] || cat /dev/zero > ${disk}/filler; echo b > b`, owns: "b", depends_on: "a" },
  });
  f.repo.write({ "../disk/.keep": "" });
  const lane = `LANE_HOME=${disk}/.agents ${process.execPath} ${LANE_BIN} run work --merge`;
  const script = `cp -a ${f.repo.path} ${f.user.laneHome} ${disk}; cd ${disk}/repo; ${lane} 2>&1; echo "exit $?"
rm ${disk}/filler; touch ${f.tools}/room; ${lane} 2>&1; echo "exit $?"; ls .agents/runs/work/artifacts/a/attempts; cat a b`;
  const mount = ["--dev-bind", "/", "/", "--size", String(8 * 2 ** 20), "--tmpfs", disk];
  const output = execFileSync(bwrap, [...mount, "sh", "-c", script], { env: f.user.env, encoding: "utf8" });
  expect(output).toMatch(/The disk is full.*\nexit 1\n[^]*exit 0\n01\na\nb\n$/);
  expect(output).not.toContain("full (The disk");
});

test("writes a card again whose commit did not survive", async () => {
  const f = factory({ a: writes("a") });
  await f.lane("run", "work");
  const commit = f.repo.git("rev-parse", "refs/lanes/runs/work/a/01");
  f.repo.write({ ".git/refs/lanes": null, [`.git/objects/${commit.slice(0, 2)}/${commit.slice(2)}`]: null });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect(f.onMain("a")).toBe("a");
});

test.for([
  ["its receipt", "artifacts/a/acceptance.json", "merged"],
  ["its state", "controller", "merged"],
  ["its state and its receipt", "controller artifacts", "blocked"],
])("accepted work that loses %s gets no writer beyond its attempts", async ([, lost, status]) => {
  const f = factory({ a: writes("a") }, { policy: { attempts: 1 } });
  await f.lane("run", "work");
  for (const path of lost.split(" ")) rmSync(join(f.dir, path), { recursive: true });
  await f.lane("run", "work", "--merge");
  expect([await f.statuses(), (await f.lane("jobs", "--json")).stdout.match(/"startedAt"/g).length]).toEqual([
    { a: status },
    1,
  ]);
});

test("attempts stay spent when a run's state is lost, until a retry goes on from the last one's work", async () => {
  const f = factory(
    { a: { does: "echo x >> a", owns: "a", check: "test $(wc -l < a) = 3" } },
    { policy: { attempts: 2 } },
  );
  for (let night = 0; night < 2; night++) {
    f.repo.git("clean", "-fdXq");
    await f.lane("run", "work", "--merge");
  }
  expect([await f.statuses(), (await f.card("a")).attempts.length]).toEqual([{ a: "blocked" }, 2]);
  await f.lane("retry", "work", "a");
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect((await f.card("a")).attempts.length).toBe(3);
});

test("a retry holds for a card whose state was lost while it was merged", async () => {
  const f = factory({ a: writes("a") }, { policy: { attempts: 1 } });
  await f.lane("run", "work");
  await f.lane("merge", "work");
  f.repo.git("clean", "-fdXq");
  await f.lane("run", "work", "--merge");
  await f.lane("undo", "work", "a");
  await f.lane("retry", "work", "a");
  await f.lane("run", "work", "--merge");
  expect(await f.statuses()).toEqual({ a: "merged" });
});

test("a run's event log keeps its newest megabytes, and goes when the run has long been merged", async () => {
  const f = factory({ a: writes("a") });
  await f.lane("run", "work");
  const log = join(f.dir, "controller/events.jsonl");
  const notice = { version: 1, at: "2020-01-01T00:00:00Z", type: "notice", text: "字".repeat(300) };
  appendFileSync(log, `${JSON.stringify(notice)}\n`.repeat(6000));
  await f.lane("merge", "work");
  expect(statSync(log).size).toSatisfy((bytes) => bytes > 2 ** 20 && bytes < 3 * 2 ** 20);
  expect((await f.lane("logs", "work")).stdout).toContain("Merged a into main");
  utimesSync(log, 0, 0);
  await f.lane("clean");
  expect([existsSync(log), await f.statuses()]).toEqual([false, { a: "merged" }]);
  expect((await f.lane("logs", "work")).stdout).not.toContain("has not begun");
});
