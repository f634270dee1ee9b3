import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { factory, writes } from "./factory.js";

const LIBRARY = { files: { "lib.sh": "greet() { echo hi; }\n" } };

test("sends back a card that renames what an accepted card uses, with the failure", async () => {
  const f = factory(
    {
      a: { does: "echo '. ./lib.sh; greet' > use.sh", owns: "use.sh", check: "sh use.sh" },
      b: {
        does: `echo 'hello() { echo hi; }' > lib.sh; if told 'not found'; then echo 'greet() { hello; }' >> lib.sh; fi`,
        owns: "lib.sh",
      },
    },
    LIBRARY,
  );
  await f.lane("run", "work");
  const merge = await f.lane("merge", "work");
  expect(merge.stderr).toContain("b attempt 1 refused: `sh use.sh` fails once it is merged into main");
  expect(merge.exitCode).toBe(0);
  expect(await f.outcomes("b")).toEqual(["sent-back", "accepted"]);
  expect(f.onMain("lib.sh")).toContain("greet()");
});

test("tests again when main moves during the test, and keeps out a card that no longer fits", async () => {
  const f = factory({ a: { does: "echo '. ./lib.sh; greet' > use.sh", owns: "use.sh", check: "sh use.sh" } }, LIBRARY);
  f.repo.commit({ ".agents/lanes.yaml": JSON.stringify({ checks: [f.waitFor("checks")], attempts: 1 }) });
  const run = f.lane("run", "work", "--merge");
  await f.reaches("a", "merging");
  const moved = f.repo.commit({ "lib.sh": "hello() { echo hi; }\n" });
  f.open("checks");
  expect((await run).stderr).toContain("main has moved");
  expect(f.repo.git("rev-parse", "main")).toBe(moved);
  expect(await f.statuses()).toEqual({ a: "blocked" });
});

test("bisects a batch to its culprit, lands the rest, and holds what was built on the culprit", async () => {
  const cards = Object.fromEntries("abcdefg".split("").map((id) => [id, writes(id)]));
  const f = factory(
    { ...cards, h: writes("h", { depends_on: "c" }) },
    { policy: { checks: ["test ! -e c"], attempts: 1 } },
  );
  await f.lane("run", "work");
  const merge = await f.lane("merge", "work");
  expect(merge.exitCode).toBe(1);
  expect(merge.stderr).toContain("Testing the merge of a, b, c, d, e, f, g, h");
  expect(f.filesOnMain().slice(2)).toEqual("abdefg".split(""));
  expect(await f.statuses()).toMatchObject({ c: "blocked", h: "accepted" });
  for (const commit of f.repo.git("rev-list", "-g", "main").split("\n"))
    expect(f.repo.git("ls-tree", commit, "c")).toBe("");
});

test("sends a conflict back to a writer, with no marker in the user's checkout and the user still on their branch", async () => {
  const f = factory({ a: { does: "echo card >> list", owns: "list" } }, { files: { list: "start\n" } });
  await f.lane("run", "work");
  f.repo.commit({ list: "start\nuser\n" });
  f.repo.git("switch", "-qc", "mine");
  f.repo.write({ list: "start\nuser\nunsaved\n" });

  expect((await f.lane("merge", "work")).exitCode).toBe(0);
  expect(f.brief("a", 2)).toMatch(/conflicts with main in list[^]*\+card/);
  expect(f.onMain("list")).toBe("start\nuser\ncard");
  expect(f.read("list")).toBe("start\nuser\nunsaved\n");
  expect(f.repo.git("branch", "--show-current")).toBe("mine");
});

test("sends back a dependency that no longer fits main before its dependent starts", async () => {
  const f = factory({ a: { does: "echo card >> list", owns: "list" } }, { files: { list: "start\n" } });
  await f.lane("run", "work");
  f.repo.commit({ list: "start\nuser\n" });
  f.addCards({ b: { does: "cp list b", owns: "b", depends_on: "a" } });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect(f.onMain("b")).toBe("start\nuser\ncard");
});

test("blames no card for a check that fails once", async () => {
  let calls = 0;
  const server = createServer((_, response) => response.end(String(calls++ === 0 ? 1 : 0)));
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => void server.close());
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const flaky = `test ! -e a || node -e 'fetch("${url}").then((r) => r.text()).then((code) => process.exit(+code))'`;
  const f = factory({ a: writes("a") }, { policy: { checks: [flaky], attempts: 1 } });
  const run = await f.lane("run", "work", "--merge");
  expect(run.stderr).toContain("passed when it was run again");
  expect([run.exitCode, calls]).toEqual([0, 9]);
});

test("does not take a check that needs an earlier one's output for a red main", async () => {
  const f = factory(
    { a: writes("a") },
    { policy: { checks: ["ls > built", "test -f built && ! grep -qx a built"], attempts: 1 } },
  );
  expect((await f.lane("run", "work", "--merge")).stdout).not.toContain("already red");
  expect(await f.statuses()).toEqual({ a: "blocked" });
});

test("pauses on a red main, blames nobody, and goes on behind the card that mends it", async () => {
  const check = "test -f mended && test ! -f bad";
  const f = factory(
    { a: writes("a"), b: writes("b", { check }), bad: writes("bad") },
    { policy: { checks: [check], attempts: 1 } },
  );
  const start = f.repo.git("rev-parse", "main");
  const red = await f.lane("run", "work", "--merge");
  expect(red.exitCode).toBe(1);
  expect(red.stdout).toContain("main is already red: `test -f mended");
  expect((await f.card("b")).reason).toContain("main is already red");
  expect(await f.statuses()).toMatchObject({ a: "accepted", bad: "accepted" });
  expect(f.repo.git("rev-parse", "main")).toBe(start);

  f.addCards({ mend: writes("mended") });
  await f.lane("run", "work", "--merge");
  expect(await f.statuses()).toEqual({ a: "merged", b: "merged", bad: "blocked", mend: "merged" });
  expect((await f.view()).reason).toBeUndefined();
});

test("refuses while the policy has uncommitted changes, and then holds cards to the new one", async () => {
  const f = factory({ a: writes("a") });
  await f.lane("run", "work");
  f.repo.write({ ".agents/lanes.yaml": "checks: [test ! -e a]\nattempts: 1\n" });
  for (const command of ["run", "merge"]) {
    const refused = await f.lane(command, "work");
    expect(refused.stderr).toContain(".agents/lanes.yaml has uncommitted changes");
    expect(refused.exitCode).toBe(1);
  }
  f.repo.commit({});
  expect((await f.lane("merge", "work")).exitCode).toBe(1);
  expect(f.filesOnMain()).not.toContain("a");
});

test("lands two runs that merge at once, each tested on top of the other", async () => {
  const f = factory({ a: writes("a") }, { policy: { checks: ["! { test -e a && test -e b; }"], attempts: 1 } });
  f.addCards({ b: writes("b") }, "other");
  const ends = await Promise.all([f.lane("run", "work", "--merge"), f.lane("run", "other", "--merge")]);
  expect(ends.map(({ exitCode }) => exitCode).sort((x, y) => x! - y!)).toEqual([0, 1]);
  expect(f.filesOnMain()).toHaveLength(3);
});

test("does not bring back a commit that the user has taken off main", async () => {
  const f = factory({ a: writes("a") });
  f.repo.write({ secret: "oops" });
  f.repo.git("add", "secret");
  f.repo.git("commit", "-m", "Oops");
  await f.lane("run", "work");
  f.repo.git("reset", "--hard", "HEAD~");
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
  expect(f.filesOnMain()).toEqual(["README.md", "a"]);
});

test("pushes only when asked", async () => {
  const f = factory({ a: writes("a") });
  const remote = join(f.root, "remote.git");
  f.repo.git("clone", "--bare", ".", remote);
  f.repo.git("remote", "add", "origin", remote);
  const pushed = () => f.repo.git("ls-remote", "origin", "main").split("\t")[0] === f.repo.git("rev-parse", "main");
  await f.lane("run", "work", "--merge");
  expect(pushed()).toBe(false);
  expect((await f.lane("merge", "work", "--push")).exitCode).toBe(0);
  expect(pushed()).toBe(true);
});

test("holds a run to the checks of cards that another run merged meanwhile, unless main has outgrown them", async () => {
  const f = factory(
    { a: { does: "echo new > lib", owns: "lib" }, b: writes("b") },
    { files: { lib: "old\n", gone: "" } },
  );
  f.addCards({ w: writes("w", { check: "test -e gone" }), x: writes("x", { check: "grep -q old lib" }) }, "other");
  await f.lane("run", "work");
  await f.lane("run", "other", "--merge");
  f.repo.git("rm", "gone");
  f.repo.git("commit", "-m", "Outgrow a check");
  expect((await f.lane("merge", "work")).exitCode).toBe(1);
  expect(await f.statuses()).toEqual({ a: "blocked", b: "merged" });
  expect(f.brief("a", 2)).toContain("grep -q old lib");
  expect(f.onMain("lib")).toBe("old");
});

test("warns of a card with no check, and judges it under a later policy with no writer", async () => {
  const f = factory({ a: writes("a", { verification: [] }) });
  expect((await f.lane("run", "work")).stderr).toContain("No check will be run on the work of a");
  f.repo.commit({ ".agents/lanes.yaml": "checks: sh ci.sh", "ci.sh": "true" });
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
  expect(await f.outcomes("a")).toEqual(["accepted"]);
});

test("names the merged card whose check main has outgrown, and goes on without that card", async () => {
  const f = factory({ a: writes("a", { check: "grep -qx a a" }) });
  await f.lane("run", "work", "--merge");
  f.repo.write({ a: "other\n" });
  f.repo.git("commit", "-am", "Reword a");
  f.addCards({ b: writes("b") });
  expect((await f.lane("run", "work", "--merge")).stdout).toMatch(/already red.*merged card a:/);
  f.repo.write({ ".agents/runs/work/tasks/a.yaml": null });
  expect((await f.lane("merge", "work")).exitCode).toBe(0);
});
