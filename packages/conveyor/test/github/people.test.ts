import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { spawnSync } from "node:child_process";
import { parseIssue } from "@lane-stack/gate/github";
import { writeFiles } from "@lane-stack/test-fixtures";
import { comment, commentOnLine } from "@lane-stack/test-fixtures/github";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { laneRig } from "./rig.js";
import { soloRig } from "./solo-rig.js";

const wait = async () => {};

test("a run's cards become task issues once, and follow the cards until a person edits them", async () => {
  const a = {
    does: "true",
    objective: "Do it.\n\n## Scope\n\nAsk @mona. <!-- hidden",
    owns: ["config", "src/**/*.ts", "my docs"],
    never_touch: ["src/old.ts"],
    acceptance: ["validate: rm x — (1) == 1", "It\nworks"],
    verification: ["npm test -- a", "test `echo 'a\\b' | wc -l` = 1 # why\ntest -e \"$FILE\" && true\necho end"],
    interfaces: ["sum(a, b)"],
  };
  const rig = await soloRig({ a, b: { does: "true", owns: ["b.txt"], depends_on: ["a"] } });
  const { site } = rig;
  writeFiles(rig.checkout, { ".agents/runs/work/PLAN.md": "## Goal\n\nSums.\n\n## Scope\n\nsrc/\n" });
  // The answer to the second issue is lost, and then GitHub refuses the third.
  const faults = [undefined, { alter: () => ({ status: 502, body: {} }) }, { reply: { status: 422, body: {} } }];
  rig.wire.fault = ({ operation }) => (operation === "issues/create" ? faults.shift() : undefined);
  expect((await rig.lane("github file work")).exitCode).toBe(1);
  expect((await rig.machine("desktop").lane("github file work")).stdout).toMatch(/a +#2 +filed already\nb +#3 +filed/);
  const [plan, first, second] = site.issues;
  expect(parseIssue(first.body)).toMatchObject({
    task: {
      goal: expect.stringContaining(a.objective),
      scope: { owns: a.owns, never: a.never_touch },
      measures: [{ command: "(npm test -- a) && echo verified=1" }, {}],
      interfaceContract: "- sum(a, b)",
    },
  });
  const measure = (FILE) =>
    spawnSync("sh", ["-c", parseIssue(first.body).task.measures[1].command], {
      env: { ...rig.env, FILE },
      encoding: "utf8",
    }).stdout;
  expect([measure("/"), measure("/no/such")]).toEqual(["end\nverified=1\n", ""]);
  expect(parseIssue(second.body)).toMatchObject({ task: { blockedBy: [2], tier: "quick" } });

  site.label(rig.accounts.owner, first, "lane-stack", false);
  first.body = first.body.replace("[ ]", "[x]").replaceAll("\n", "\r\n");
  second.body = second.body.replace("b.txt", "c.txt");
  rig.addCards({ a: { ...a, title: "New" }, b: { does: "false", owns: ["b.txt"] } });
  expect((await rig.lane("github file work")).stdout).toMatch(/a +#2 +updated\nb +#3 +not updated/);
  expect([first.title, second.body, site.issues.length]).toEqual(["New", expect.stringContaining("c.txt"), 3]);
  expect([plan.body, parseIssue(plan.body)]).toMatchObject([expect.stringContaining("> Sums."), { isTask: false }]);
  rig.writes();
  await rig.lane("github file work");
  expect(rig.writes()).toEqual([]);
}, 120_000);

test("a lane gets its plan, the owner's answer and trusted reviews, and leaves one follow-up", async () => {
  const rig = await laneRig({ policy: { paths: { owner: ["src/a.js"] } } });
  const { site, accounts } = rig;
  const sibling = rig.file("The other half", { contract: "half(n) returns a number", scope: "src/b.js" });
  sibling.assignees.push("wren");
  const plan = site.openIssue(accounts.owner, "Plan", `Keep it small.\n\n- #${sibling.number}\n- #99`);
  const issue = rig.task(
    `told "use blue" || { echo "BLOCKED: which colour?"; exit 0; }; for word in "Keep it small" "half(n)" "which colour" "call it total" "use red"; do told "$word" && echo "// $word"; done > src/a.js; echo "Not done: the docs"`,
    { scope: "src/a.js" },
  );
  issue.body += `\n\n### Plan\n\n#${plan.number}`;
  await rig.run();
  expect(issue.comments.at(-1).body).toMatch(/which colour\?[^]*@octo[^]*gh issue comment 3 --repo octo\/app/);

  comment(site, accounts.stranger, issue, "use red");
  expect((await rig.run({ issues: [3, 99] })).actions.join("\n")).toMatch(
    /#3 waits for the owner.*\n#99 is not an open/,
  );
  expect([issue.labels.includes("needs-owner"), site.pulls]).toEqual([true, []]);
  comment(site, accounts.owner, issue, "use blue");
  const faults = [{ reply: { status: 403, body: { message: "No." } } }];
  rig.wire.fault = ({ operation }) => (operation === "issues/create" ? faults.shift() : undefined);
  expect((await rig.run()).actions.join("\n")).toMatch(/opened #4.*could not be filed: GitHub: No\./);
  expect(site.issues.at(-1).labels).toContain("lane-filed");
  const pull = rig.pullFor(issue);
  const written = () => site.repository.git("show", `${pull.pull.head}:src/a.js`);
  expect(written()).toBe("// Keep it small\n// half(n)\n// which colour");

  commentOnLine(site, accounts.stranger, pull, { path: "src/a.js", line: 1, body: "use red" });
  commentOnLine(site, accounts.writer, pull, { path: "src/a.js", line: 1, body: "call it total" });
  await rig.run();
  expect(written()).toMatch(/which colour\n\/\/ call it total$/);
  expect((await rig.run()).actions.filter((line) => line.includes("writing"))).toEqual([]);

  const followUps = site.issues.filter(({ labels }) => labels.includes("lane-filed"));
  expect(followUps).toHaveLength(1);
  expect(parseIssue(followUps[0].body)).toMatchObject({
    task: { goal: expect.stringContaining("the docs"), blockedBy: [3] },
  });
  expect(followUps[0].comments[0].body).toMatch(/@octo[^]*--remove-label lane-filed/);
  site.review(accounts.owner, pull, "APPROVED");
  await rig.run();
  expect([pull.pull.isMerged, site.pulls.length]).toEqual([true, 1]);
}, 180_000);

test("no failed request of a delivery costs a second writer, or leaves a second branch", async () => {
  const rig = await laneRig();
  const issue = rig.task("echo 1 > src/a.js");
  rig.wire.fault = ({ operation }) => (operation === "pulls/create" ? { reply: { status: 502, body: {} } } : undefined);
  const failed = await rig.run({ wait });
  expect(failed.problems.join()).toContain("could not be delivered");

  // Now the first request of each kind fails, after it has taken effect.
  const seen = new Set();
  const onAction = (line) => {
    if (!line.includes("needs no writer")) return;
    rig.wire.fault = ({ operation, login }) => {
      if (seen.has(operation + login)) return undefined;
      seen.add(operation + login);
      const lost = { status: 502, body: {} };
      return operation === "git" ? { reply: lost } : { alter: () => lost };
    };
  };
  const { actions } = await rig.run({ wait, onAction, issues: [issue.number] });
  expect([...failed.actions, ...actions].filter((line) => line.includes("writing, on"))).toHaveLength(1);
  expect(rig.site.pulls.map(({ pull }) => pull.isMerged)).toEqual([true]);
  const branches = rig.site.repository.git("branch", "--list", "issue-*", "--format=%(refname:short)").split("\n");
  expect(branches.filter((name) => name && name !== rig.pullFor(issue).pull.branch)).toEqual([]);
}, 120_000);

test("a lane's commit is signed if git is set to sign, and a locked key costs no second writer", async () => {
  const rig = await laneRig({ ci: () => null });
  const key = join(scratchDir(), "key");
  const git = (...args) => execFileSync("git", args, { cwd: rig.laptop.checkout });
  for (const setting of [
    ["user.name", "O"],
    ["user.email", "o@example.com"],
    ["gpg.format", "ssh"],
    ["user.signingKey", key],
    ["commit.gpgSign", "true"],
  ])
    git("config", ...setting);
  const issue = rig.task("echo 1 > src/a.js");
  expect(JSON.stringify(await rig.run())).toContain("cannot sign one unattended");
  expect(rig.site.pulls).toEqual([]);

  execFileSync("ssh-keygen", ["-qt", "ed25519", "-N", "", "-f", key]);
  expect((await rig.run({ issues: [issue.number] })).actions.join("\n")).toContain("needs no writer");
  expect(rig.site.repository.git("cat-file", "commit", rig.pullFor(issue).pull.head)).toContain("gpgsig");
});
