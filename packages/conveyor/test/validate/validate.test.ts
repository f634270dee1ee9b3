import { basename, join } from "node:path";
import { createRepository, laneUser, writeFiles } from "@lane-stack/test-fixtures";
import { writeLanesConfig } from "@lane-stack/test-fixtures/lanes";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";

test("lane validate lists the problems of the cards and the policy at once, and only errors make it fail", async () => {
  const root = scratchDir();
  const { lane } = laneUser(root);
  const repo = createRepository(join(root, "мой shop"), undefined, "trunk");
  const tasks = ".agents/runs/search/tasks";
  repo.write({ [`${tasks}/001.yaml`]: "objective: Do it.\nowns_paths: src\nverification: [npm test]\n" });
  expect(await lane(repo.path, "validate")).toMatchObject({
    exitCode: 0,
    stdout: "search: 1 card, no errors, no warnings.",
  });

  repo.write({
    [`${tasks}/002.yaml`]: "objective: More.\nowns_paths: src\n",
    [`${tasks}/003.yaml`]: "objective: More.\nowns_paths: src\nverification: python3 .agents/check.py\n",
    ".agents/check.py": "",
  });
  const warned = await lane(repo.path, "validate", "search");
  expect(warned.exitCode).toBe(0);
  expect(warned.stdout).toMatch(
    /002.yaml:1: warning: No check[^]*003.yaml:3: warning: This check runs .agents\/check.py/,
  );

  repo.write({
    ".agents/lanes.yaml": "attempts: 2\ncheks: npm test\n",
    [`${tasks}/002.yaml`]: "objective: More.\nowns_paths: /etc\n",
  });
  const failed = await lane(repo.path, "validate", "search", "--json");
  const { ok, problems } = JSON.parse(failed.stdout);
  expect({ ok, exitCode: failed.exitCode }).toEqual({ ok: false, exitCode: 2 });
  expect(problems.filter(({ severity }) => severity === "error")).toMatchObject([
    { file: ".agents/lanes.yaml", line: 2, remedy: "Did you mean `checks`?" },
    { file: `${tasks}/002.yaml`, line: 2, message: expect.stringContaining("leaves the repository") },
  ]);
  expect((await lane(repo.path, "validate", "nothing")).stderr).toContain("Name one of: search");
  expect(await lane(repo.path, "validate", "--base", "nothing")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("nothing"),
  });
});

test("lane validate warns of what will surely fail or stop, and of nothing in a sound card", async () => {
  const root = scratchDir();
  const { lane, home, laneHome } = laneUser(root);
  const repo = createRepository(join(root, "shop"), { ".agents/lanes.yaml": "checks: npm test\n", "docs/a.md": "" });
  writeFiles(home, { "data/x.csv": "", "shown/y.csv": "" });
  writeLanesConfig(laneHome, { expose: [join(home, "shown")] });
  const cards: Array<[object, string?]> = [
    [{ read_first: "docs/a.md", skills: "/design", verification: `cmp ${home}/shown/y.csv /etc/passwd >/dev/null` }],
    [{ owns_paths: "**", verification: ["npm test && echo ok", "npm test | grep ok", "npm test || exit 1"] }],
    [{ verification: "node check.js ~/data/x.csv" }, "needs ~/data/x.csv, which the sandbox hides"],
    [{ verification: "node check.js --env-file=.env.test" }, "names .env.test, which is not committed"],
    [{ read_first: ["docs/plan.md:12 (the plan)"] }, "docs/plan.md is not committed"],
    [{ owns_paths: ["src", ".github/workflows/**"] }, "owner's files (.github/workflows/**)"],
    [{ skills: "desing" }, 'no skill "desing"'],
    [{ verification: "echo done" }, "cannot fail: it tests nothing"],
    [{ verification: "npm test || true" }, "cannot fail: it ends with true"],
    [{ verification: ["npm test 2>&1 | tail -5", "npm test\necho done", "npm test || exit 1; echo done"] }],
    [{ verification: "npm test | wc -l | tee count" }, "cannot fail: a pipe"],
    [{ verification: "npm test | head -20" }, "may pass unfinished: head ends what feeds it"],
    [{ verification: "echo ok | tee log" }, "cannot fail: it tests nothing"],
    [{ owns_paths: "src/a.js", verification: "npm test" }, "owns no test"],
  ];
  cards.forEach(([card], index) =>
    repo.write({
      [`.agents/runs/r/tasks/${index}.json`]: JSON.stringify({ objective: "Do.", owns_paths: "src", ...card }),
    }),
  );
  repo.write({ "docs/plan.md": "", ".env.test": "", "CLAUDE.md": "Rules." });
  const { problems } = JSON.parse((await lane(repo.path, "validate", "--json")).stdout);
  expect(problems.map(({ file, message }) => [basename(file), message])).toEqual([
    ["CLAUDE.md", expect.stringContaining("no writer or reviewer gets them")],
    ...cards.flatMap(([, text], index) => (text ? [[`${index}.json`, expect.stringContaining(text)]] : [])),
  ]);
});

test("lane validate warns of a project check that hides its failure, and still succeeds", async () => {
  const root = scratchDir();
  const { lane } = laneUser(root);
  const quiet = ["true", "echo none yet", "make test | tee log", "make test || make retest", "make test\necho done"];
  const hiding = ["pytest || true", "go test ./... | tee log; echo done", "sh t.sh || :\necho done", "make test &"];
  const lines = [...quiet, ...hiding, "make test | head", "ls | head"].map(
    (command) => `  - ${JSON.stringify(command)}\n`,
  );
  const repo = createRepository(join(root, "shop"), { ".agents/lanes.yaml": `checks:\n${lines.join("")}` });
  const { exitCode, stdout } = await lane(repo.path, "validate", "--json");
  const problems = JSON.parse(stdout).problems.map(({ severity, line, message }) => [severity, line, message]);
  expect([exitCode, ...problems]).toEqual([
    0,
    ["warning", 7, "`pytest || true` cannot fail: it ends with true, whatever came before."],
    ["warning", 8, "`go test ./... | tee log; echo done` cannot fail: it ends with echo, whatever came before."],
    ["warning", 9, "`sh t.sh || :; echo done` cannot fail: it ends with echo, whatever came before."],
    ["warning", 10, "`make test &` cannot fail: it runs in the background."],
    ["warning", 11, "`make test | head` may pass unfinished: head ends what feeds it."],
  ]);
});

test("lane validate warns when the objective says to change a file that the card may not, and only then", async () => {
  const root = scratchDir();
  const { lane } = laneUser(root);
  const files = ["README.md", "package.json", "lib/a.ts", "lib/b.ts", "src/own.ts", "src/keep.ts", "src/package.json"];
  const repo = createRepository(join(root, "shop"), Object.fromEntries(files.map((path) => [path, ""])));
  const objectives: Array<[string, ...string[]]> = [
    ["Add a flag. Update `README.md`.", "README.md"],
    ["Add a flag and document it in README.md", "README.md"],
    ["Update src/own.ts, lib/a.ts and ./lib/b.ts to take a limit.", "lib/a.ts", "lib/b.ts"],
    ["Steps:\n- Add a --quiet flag to lib/a.ts\n- In lib/b.ts, rename\n  the limit", "lib/a.ts", "lib/b.ts"],
    ["Rewrite src/keep.ts.", "src/keep.ts"],
    ["Update src/own.ts, and lib/a.ts stays as it is."],
    ["Do not edit lib/a.ts. Never rename or move it, and update lib/b.ts only if you must."],
    ["Add a test for the parser in lib/a.ts. Add links to README.md."],
    ["Update lib/a.ts's callers. Change the limit to the one in lib/b.ts."],
    ["Read lib/a.ts and follow it. Use the helper defined in lib/b.ts."],
    ["Another card will add the flag and update README.md."],
    ["Add a script to package.json. Update lib/new.ts. Update lib and the docs."],
  ];
  const card = { owns_paths: "src", never_touch: "src/keep.ts", verification: "npm test" };
  const cardPath = (index) => `.agents/runs/x/tasks/${index}.yaml`;
  objectives.forEach(([objective], index) => repo.write({ [cardPath(index)]: JSON.stringify({ ...card, objective }) }));

  const { problems } = JSON.parse((await lane(repo.path, "validate", "--json")).stdout);
  expect(problems).toMatchObject(
    objectives.flatMap(([, ...paths], index) =>
      paths.map((path) => ({
        severity: "warning",
        file: cardPath(index),
        message: `The objective says to change ${path}, which the card may not change.`,
        remedy: expect.stringContaining(path === "src/keep.ts" ? "never_touch" : "owns_paths"),
      })),
    ),
  );
});
