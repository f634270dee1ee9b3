import { laneUser, writeFiles } from "@lane-stack/test-fixtures";
import { issueBody } from "@lane-stack/test-fixtures/github";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { assign, canShareLane } from "../../src/github/contract/assignment.js";
import { escapeMarkdown } from "../../src/github/contract/markdown.js";
import { closingReferences, parsePullRequest } from "../../src/github/contract/pull-request.js";
import { parseIssue } from "../../src/github/index.js";
import { pullBody } from "./rig.js";

const CLEAN = issueBody({ criteria: "- [ ] one\n- [ ] two", scope: "In: src/cli/. Out: src/db/.", blockedBy: "#12" });
const task = (fields) => parseIssue(issueBody(fields)).task;
const problems = (body) => parseIssue(body).problems?.join("\n") ?? "";

describe("a task issue", () => {
  test("gives its six fields", () => {
    expect(parseIssue(CLEAN).task).toEqual({
      goal: "Make it work.",
      criteria: ["one", "two"],
      measures: [],
      interfaceContract: "none",
      scope: { owns: ["src/cli/"], never: ["src/db/"] },
      blockedBy: [12],
      tier: "quick",
    });
  });

  test.each([
    ["CRLF and a byte order mark", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
    ["CR", (text) => text.replaceAll("\n", "\r")],
    [
      "other levels, capitals and colons",
      (text) => text.replace(/^### (.*)/gm, (_, name) => `## ${name.toUpperCase()}:`),
    ],
    ["bold headings", (text) => text.replace(/^### (.*)/gm, "**$1**")],
    ["bold labels before the value", (text) => text.replace(/^### (.*)\n\n(?!-)/gm, "**$1:** ")],
    ["underlined headings", (text) => text.replace(/^### (.*)/gm, "$1\n---")],
    ["plain labels", (text) => text.replace(/^### (.*)/gm, "$1:")],
    ["no space after the marks", (text) => text.replaceAll("### ", "###")],
    ["closed headings with a picture", (text) => text.replace(/^### (.*)/gm, "### 🎯 $1 ###")],
    ["no blank lines", (text) => text.replaceAll("\n\n", "\n")],
    ["trailing and no-break spaces", (text) => text.replaceAll("\n", "  \n").replaceAll("### ", "###\u00a0")],
    ["ticked criteria", (text) => text.replace("[ ]", "[x]").replace("[ ]", "[X]")],
    ["other bullets", (text) => text.replace("- [ ]", "* [ ]").replace("- [ ]", "1. []")],
    [
      "comments, even with a heading inside",
      (text) => `<!--\n### Tier\n\nfull\n-->\n${text.replace("one", "one<!-- - [ ] three -->")}`,
    ],
    [
      "rules between the fields, and notes after them",
      (text) => `${text.replaceAll("\n\n###", "\n\n---\n\n###")}\n\n### Notes\n\n- [ ] later`,
    ],
    ["a tier in code with a remark", (text) => text.replace("quick", "`Quick` (it is small)")],
  ])("reads the same with %s", (_, retype) => {
    expect(parseIssue(retype(CLEAN))).toEqual(parseIssue(CLEAN));
  });

  test("loses no criterion to a code fence, and takes none from inside one", () => {
    const criteria = "- [ ] one\n\n```md\n### Tier\n- [ ] quoted\n```\n\n- [ ] two\n  goes on\n  - [x] three\n- four";
    expect(task({ criteria }).criteria).toEqual(["one", "two\n  goes on", "three", "four"]);
  });

  test.each([
    ["src/a.ts and test/a.test.ts.", ["src/a.ts", "test/a.test.ts"], []],
    ["In: contracts/. Out: UI.", ["contracts/"], []],
    ["`src/**/*.ts`, src/__tests__/ and `docs/my notes.md`", ["src/**/*.ts", "src/__tests__/", "docs/my notes.md"], []],
    ["Change src/a.ts. Do not touch src/db/ or package.json.", ["src/a.ts"], ["src/db/", "package.json"]],
    ["Everything under src/ except src/legacy/", ["src/"], ["src/legacy/"]],
    ["src/a.ts (not src/b.ts) and src/c.ts", ["src/a.ts", "src/c.ts"], ["src/b.ts"]],
    ["src/a.ts, src/b.ts (read-only)", ["src/a.ts"], ["src/b.ts"]],
    ["src/a.ts; src/db/ is out of scope", ["src/a.ts"], ["src/db/"]],
    ["src/a.ts. src/b.ts must not change.", ["src/a.ts"], ["src/b.ts"]],
    ["Edit src/a.ts, but leave src/b.ts alone", ["src/a.ts"], ["src/b.ts"]],
    ["Edit src/a.ts and don’t touch\nsrc/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["Nothing outside src/cli/", ["src/cli/"], []],
    ["**In scope:**\n- src/a.ts\n\n**Out of scope:**\n- src/b.ts\n- lib/", ["src/a.ts"], ["src/b.ts", "lib/"]],
    ["#### In\nsrc/a.ts\n#### Out\nsrc/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["src/a.ts\n\nDo not change:\n- src/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["src/a.ts\n\n### Out of scope\n\nsrc/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["src/a.ts. Change nothing in: src/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["In: src/a.ts Out:\n- These files:\n  - src/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["Out: src/b.ts. In: src/a.ts", ["src/a.ts"], ["src/b.ts"]],
    ["In — src/a.ts\nOut — src/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["| src/a.ts | in |\n| src/b.ts | out |", ["src/a.ts"], ["src/b.ts"]],
    ["In: src/a.ts. Out: the rest of src/.", ["src/a.ts"], []],
    [
      "app/[id]/page.tsx, app/(shop)/x.ts, Makefile, /.env.test",
      ["app/[id]/page.tsx", "app/(shop)/x.ts", "Makefile", ".env.test"],
      [],
    ],
    ["[src/a.ts](https://example.com/x/y.ts), like src/b.ts", ["src/a.ts"], []],
    ["The Node.js I/O and/or CI/CD parts, e.g. `parse()` in src/données/é.ts", ["src/données/é.ts"], []],
    ["In scope\n- src/a.ts\n\nOut of scope\n- src/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["- Out\n  - src/b.ts\n- In\n  - src/a.ts", ["src/a.ts"], ["src/b.ts"]],
    ["src/a.ts\n\nDon't touch these.\n- src/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["src/a.ts\nOut:\n- Anything in these:\n  - src/b.ts", ["src/a.ts"], ["src/b.ts"]],
    ["src/\n\n### Non-goals\n\nsrc/db/", ["src/"], ["src/db/"]],
    ["Everything in src/ but src/db/. Stay out of lib/.", ["src/"], ["src/db/", "lib/"]],
    ["src/ other than src/db/; a.ts won't change. Later: b.ts", ["src/"], ["src/db/", "a.ts", "b.ts"]],
    ["✅ src/a.ts\n❌ src/b.ts", ["src/a.ts"], ["src/b.ts"]],
    [
      "~~old.ts~~ a.ts,src/{b,c}.ts<br><code>d.ts</code> _src/e.ts_ f.ts—it",
      ["a.ts", "src/{b,c}.ts", "d.ts", "src/e.ts", "f.ts"],
      [],
    ],
    ["Менять src/a.ts. Не трогать src/db/. lib/ не менять.", ["src/a.ts"], ["src/db/", "lib/"]],
    ["src/a.ts\n\nНе трогать:\n- src/db/", ["src/a.ts"], ["src/db/"]],
    ["src/a.ts ändern, nicht src/db/", ["src/a.ts"], ["src/db/"]],
    ["修改src/a.ts，不要修改 src/db/", ["src/a.ts"], ["src/db/"]],
    ["src/a.tsとdocs/日本語.mdを変更する。src/db/は変更しない。", ["src/a.ts", "docs/日本語.md"], ["src/db/"]],
    ["In：src/a.ts　Out：src/b.ts", ["src/a.ts"], ["src/b.ts"]],
  ])("takes the scope from %j", (scope, owns, never) => {
    expect(task({ scope })?.scope).toEqual({ owns, never });
  });

  test.each([
    "src/a.ts. Hands off src/db/.",
    "Everything in src/ save for src/db/",
    "Change src/a.ts and steer clear of src/db/",
    "src/a.ts, src/db/ is sacred",
    "In: src/a.ts, hands off src/db/",
    "In: src/a.ts. src/db/ belongs to Ann.",
    "In: src/a.ts (src/db/ is taboo)",
    "In: src/, src/db/ (Ann owns it)",
    "src/a.ts\n\nHands off:\n- src/db/",
    "In:\n- src/a.ts\n\nAnn is rewriting these.\n- src/db/",
    "- src/a.ts\n- src/db/ — locked",
    "src/a.ts. Refrain from edits in src/db/",
    "src/a.ts muuta, älä koske src/db/",
    "Hands off src/db/",
    "Keep clear of src/db/, edit src/a.ts",
    "src/db/ (hands off), src/a.ts",
  ])("refuses to guess what %j says of a path", (scope) => {
    expect(problems(issueBody({ scope }))).toContain("does not say plainly whether src/db/ may change");
  });

  test.each([
    "Add a --quiet flag to src/a.ts, and its tests in test/.",
    "Change src/a.ts to accept flags. Tests under test/.",
    "In:\n- src/a.ts: the parser\n- test/ (new cases)",
    "Files to change:\n- `src/a.ts` — the parser\n- `test/` for its cases",
    "In: src/a.ts (the parser), test/ (its cases)",
    "You may edit only src/a.ts and test/. Keep it small.",
    "src/a.ts (the parser), test/ (its cases)",
    "Mostly src/a.ts, and maybe test/ if needed",
    "- src/a.ts — the parser\n- test/ — new cases",
    "The parser in src/a.ts and its fixtures in test/.",
    "Keep changes confined to src/a.ts and test/.",
    "Affected files:\n- src/a.ts\n- test/",
    "Frontend:\n- src/a.ts\nBackend:\n- test/",
    "Nur src/a.ts und test/",
    "Stay inside src/a.ts (protected routes) and test/",
  ])("takes both paths from %j", (scope) => {
    expect(task({ scope })?.scope.owns).toEqual(["src/a.ts", "test/"]);
  });

  test.each([
    [{ scope: "The parser, v1.2, and/or the `parseArgs` function." }, "Scope names no path"],
    [{ scope: "Out: src/db/" }, "Scope names no path"],
    [{ scope: "In: src/, src/db/x.ts. Out: src/db/" }, "takes src/db/ out of src/, but puts src/db/x.ts in"],
    [{ scope: "| In | Out |\n|---|---|\n| src/a.ts | src/b.ts |" }, "Scope names no path"],
    [{ blockedBy: "Nothing until the schema lands" }, "not understood"],
    [{ scope: "../other/" }, "leaves the repository"],
    [{ criteria: "It should work." }, "no checkbox"],
    [{ criteria: "- [ ]" }, "no checkbox"],
    [{ criteria: "- [ ] validate: npm run size" }, "cannot be measured"],
    [{ goal: "<!-- say what -->" }, "Goal is empty"],
    [{ contract: "" }, "Interface contract is empty"],
    [{ tier: "None" }, "Tier is not one"],
    [{ tier: "skip | quick | full" }, "Tier is not one"],
    [{ blockedBy: "the other issue" }, "not understood"],
    [{ blockedBy: "#12, 13" }, "not understood"],
    [{ blockedBy: "octo/other#3" }, "another repository"],
    [{ blockedBy: Array.from({ length: 21 }, (_, n) => `#${n + 1}`).join(" ") }, "more than 20"],
    [{ tier: "quick\n\n### Tier\n\nskip" }, "Tier appears more than once"],
    [{ goal: "x".repeat(70_000) }, "longer than 65536"],
    [{ goal: `${"> ".repeat(5000)}x` }, "Line 3 is nested"],
  ])("names the cause of refusing case %#", (fields, cause) => {
    expect(problems(issueBody(fields))).toContain(cause);
  });

  test("loses no criterion to a heading of the author's own, and takes none for blockers from a remark", () => {
    const fields = { criteria: "- [ ] one\n\n### Edge cases\n\n- [ ] two", blockedBy: "None, it can start now." };
    expect(task(fields)).toMatchObject({ criteria: ["one", "two"], blockedBy: [] });
  });

  test("gains no path by sharing a lane", () => {
    const [wide, narrow, apart] = ["src/ except src/db/", "src/db/a.ts", "In: lib/. Out: src/"].map((scope) =>
      task({ scope }),
    );
    const never = (...contracts) =>
      assign(contracts.map((contract, number) => ({ number, title: "", contract }))).task.scope.never;
    expect([never(wide, narrow), canShareLane(narrow.scope, wide.scope)]).toEqual([["src/db/"], false]);
    expect([never(apart, narrow), canShareLane(apart.scope, narrow.scope)]).toEqual([[], true]);
  });

  test("may have a measured criterion", () => {
    const { measures } = task({ criteria: "- [ ] validate: `npm run size` — (\\d+) kB <= 40.5 (attempts: 4)" });
    expect(measures).toEqual([
      { command: "npm run size", pattern: "(\\d+) kB", operator: "<=", target: 40.5, attempts: 4 },
    ]);
  });

  test("is told from a bug report", () => {
    expect(parseIssue("It crashes.\n\n### Steps\n\n1. Run it")).toMatchObject({ ok: false, isTask: false });
    expect(parseIssue("### Goal\n\nx\n\n### Tier\n\nquick")).toMatchObject({ ok: false, isTask: true });
  });
});

describe("a pull request's text", () => {
  test("closes every issue after each of the nine keywords", () => {
    const text =
      "close #1 Closes: #2 closed #3 fix #4 FIXES GH-5 fixed Octo/App#6 resolve #7 resolves https://github.com/octo/app/issues/8 resolved a/b#9, #10, prefix #11";
    expect(closingReferences(text, "octo/app")).toEqual({ here: [1, 2, 3, 4, 5, 6, 7, 8], elsewhere: ["a/b#9"] });
  });

  test("has six sections, and asks for the owner unless it says nothing and no more", () => {
    const read = (sections) => parsePullRequest(pullBody(7, sections).replaceAll("\n", "\r\n"), "octo/app");
    expect(read({ "Contract changes": "**Additive**: a type", "Needs the owner": "Nothing." })).toEqual({
      closes: [7],
      contractChange: "additive",
      needsOwner: undefined,
      problems: [],
    });
    expect(read({ "Needs the owner": "nothing, but check the price" }).needsOwner).toContain("price");
    expect(read({ "Not done": "<!-- x -->", "Contract changes": "some" }).problems).toHaveLength(2);
  });
});

test("no text makes a parser throw, and quoted text closes no issue", () => {
  const pieces = [
    "\n",
    "\n\n",
    "\r",
    " ",
    "    ",
    "### ",
    "Goal",
    "Scope",
    "Tier",
    "- [ ] ",
    "```",
    "`",
    "<!--",
    "-->",
    "> ",
    "**",
    "(",
    ")",
    "src/a",
    "not ",
    "Out:",
    "#1",
    "fixes ",
    "GH-2",
    "validate: a — ( < 1",
    "\ud83d",
    "\0",
    "---",
  ];
  const text = fc.array(fc.constantFrom(...pieces), { maxLength: 30 }).map((parts) => parts.join(""));
  const property = fc.property(text, fc.nat(CLEAN.length), (noise, at) => {
    const parsed = parseIssue(CLEAN.slice(0, at) + noise + CLEAN.slice(at));
    expect(
      parsed.ok ? [parsed.task.criteria.length, parsed.task.scope.owns.length] : [parsed.problems.length],
    ).not.toContain(0);
    expect(parsePullRequest(pullBody(7, { "Not done": escapeMarkdown(noise) || "-" }), "octo/app").closes).toEqual([7]);
  });
  fc.assert(property, { seed: 8, numRuns: 200 });
});

test("lane gate check-issue does the same for a file", async () => {
  const root = scratchDir();
  writeFiles(root, {
    "good.md": CLEAN,
    "sloppy.md": issueBody({ tier: "" }),
    "wide.md": Buffer.from(`\ufeff${CLEAN}`, "utf16le"),
  });
  const check = (file) => laneUser(root).lane(root, "gate", "check-issue", file, "--json");
  const results = await Promise.all(["good.md", "sloppy.md", "wide.md", "absent.md"].map(check));
  expect(results.map(({ exitCode }) => exitCode)).toEqual([0, 1, 2, 2]);
  expect(results.map(({ stdout }) => JSON.parse(stdout))).toMatchObject([
    { ok: true, task: { criteria: ["one", "two"], tier: "quick", blockedBy: [12] } },
    { ok: false, problems: [expect.stringContaining("Tier is empty")] },
    { error: expect.stringContaining("UTF-8") },
    { error: expect.stringContaining("absent.md") },
  ]);
});
