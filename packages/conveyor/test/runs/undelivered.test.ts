import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { scriptedReviewer } from "@lane-stack/test-fixtures/reviewers";
import { expect, test } from "vitest";
import { factory } from "./factory.js";

const NPM = {
  ".gitignore": "node_modules\n",
  ".npmrc": "audit=false\nfund=false\noffline=true\nupdate-notifier=false\n",
  "package.json": '{"scripts":{"prepare":"sh prepare.sh"}}',
  "package-lock.json": '{"lockfileVersion":3,"packages":{"":{}}}',
  "prepare.sh": "",
};

test("a writer's ignored work is named in the log and the report, and to the next writer, and holds nothing up", async () => {
  const does =
    "if told 'ignores it: test/out/case.txt'; then touch a; else mkdir -p test/out; echo mine > test/out/case.txt; fi";
  const f = factory({ a: { does, owns: "**" } }, { files: { ".gitignore": "out/\n" } });
  const run = await f.lane("run", "work", "--merge");
  expect([run.exitCode, await f.outcomes("a")]).toEqual([0, ["refused", "accepted"]]);
  expect(f.filesOnMain()).toEqual([".gitignore", "README.md", "a"]);

  const named = "Not committed, since git ignores it: test/out/case.txt.";
  const [{ folder }] = JSON.parse((await f.lane("report", "work", "--json")).stdout).shipped[0].ignored;
  expect(readFileSync(join(folder, "test/out/case.txt"), "utf8")).toBe("mine\n");
  expect(run.stdout + run.stderr).toContain(`${named} Kept in ${folder}`);
  expect((await f.lane("report", "work")).stdout).toContain(`${named} Kept in ${folder}`);
  const { stdout: forPull } = await f.lane("report", "work", "--markdown");
  expect([forPull.includes("since git ignores it"), forPull.includes("Kept in")]).toEqual([true, false]);
});

test("a reviewer is told which ignored files the change lacks", async () => {
  const does = "if told 'Lacks its data'; then echo 2 > a.js; else echo 1 > a.js; echo 1 > seed.sql; fi";
  const f = factory({ a: { does, owns: "**" } }, { files: { ".gitignore": "*.sql\n" } });
  const { capacity } = scriptedReviewer(f.tools, [{ when: "git ignores it: seed.sql", finding: "Lacks its data" }]);
  f.configure({
    capacity: [f.writer, capacity],
    roles: { implement: { use: ["writer"] }, review: { use: ["reviewer"] } },
  });
  await f.lane("run", "work");
  expect(await f.outcomes("a")).toEqual(["refused", "accepted"]);
});

test("with no setup, work that breaks the install goes back to its writer with the output", async () => {
  const does =
    "if told 'no schema 7'; then echo true > prepare.sh; else echo 'echo no schema $((3+4)); false' > prepare.sh; fi";
  const f = factory({ a: { does, owns: "prepare.sh" } }, { files: NPM });
  expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
  expect((await f.card("a")).attempts.map(({ reason }) => reason)).toEqual([
    "`npm ci` failed with exit code 1",
    "in scope, checks passed",
  ]);
  expect(f.onMain("prepare.sh")).toBe("true");
});

test.for([undefined, { setup: "npm ci" }])(
  "work whose install finds no network waits, but not for ever, with the policy %o",
  async (policy) => {
    const does =
      "if told 'EAI_AGAIN registry.example'; then echo true; else echo 'echo getaddrinfo EAI_AGAIN registry.example; false'; fi > prepare.sh";
    const f = factory({ a: { does, owns: "prepare.sh" } }, { files: NPM, policy });
    const run = f.lane("run", "work");
    await f.reaches("a", "waiting");
    expect((await f.card("a")).reason).toContain("for the network until");
    expect(await f.outcomes("a")).toEqual([undefined]);
    run.kill("SIGINT");
    await run;

    const file = join(f.dir, "controller/state.jsonl");
    const anHourAgo = new Date(Date.now() - 3_600_000).toISOString();
    writeFileSync(file, readFileSync(file, "utf8").replace(/"endedAt": ?"[^"]*"/g, `"endedAt":"${anHourAgo}"`));
    expect((await f.lane("run", "work", "--merge")).exitCode).toBe(0);
    expect(await f.outcomes("a")).toEqual(["refused", "accepted"]);
  },
);
