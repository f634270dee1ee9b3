import { createRepository } from "@lane-stack/test-fixtures";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { learnConvention } from "../src/committing/convention.js";
import { listMessages, readCommitRules } from "../src/committing/index.js";
import { openRepository } from "../src/index.js";

const message = (history: string[], description: object) =>
  listMessages(
    { convention: learnConvention(history), signs: false, hookPath: "" },
    { objective: "", paths: ["src/cli/**"], ...description },
  )[0];

test.each([
  [["Add a thing", "Mend it"], "add a flag.", "Add a flag"],
  [["add a thing", "mend it", "go on"], "Add a flag", "add a flag"],
  [["Add a thing.", "Mend it."], "Add a flag", "Add a flag."],
  [["feat: a", "fix(cli): b", "Merge x", "v1.2"], "Fix the flag", "fix(cli): fix the flag"],
  [["feat: a", "fix: b"], "perf(core)!: go faster", "perf(core)!: go faster"],
  [["feat: a", "fix: b"], "README names the flag", "feat: README names the flag"],
  [["net/http: close it", "os: open it"], "Add a flag", "cli: add a flag"],
  [["[Fix] close it", "[New] open it"], "Fix the flag", "[Fix] fix the flag"],
  [["[Core] Close it", "[CLI] Open it"], "Add a flag", "[CLI] Add a flag"],
  [
    [],
    "Teach the importer to read spreadsheets exported from very old accounting programs",
    "Teach the importer to read spreadsheets exported from very old accounting programs",
  ],
])("after %j, words %j as %j", (history, title, subject) => {
  expect(message(history, { title })).toBe(`${subject}\n`);
});

test("takes a whole clause as the subject, and keeps the reasons but not the instructions", () => {
  const objective = `Add a --quiet flag to the export command, so that nightly jobs no longer
fill the logs. Test runs are hard to read today. Do NOT touch the parser.

IMPORTANT: keep the API. When done, run the tests. You may add helpers.
- Use the logger in src/log.ts
- Operators asked for it, e.g. in the survey`;
  expect(message([], { objective, trailer: "Lane-Card: r/1" })).toBe(`Add a --quiet flag to the export command

Add a --quiet flag to the export command, so that nightly jobs no longer
fill the logs. Test runs are hard to read today.

Operators asked for it, e.g. in the survey

Lane-Card: r/1
`);
});

test("follows commitlint's settings over the history, and cuts only between words", async () => {
  const rules = `export default { rules: { "header-max-length": [2, "always", 40], "type-enum": [2, "always", ["new", "bug"]] } };`;
  const repo = createRepository(scratchDir(), { "commitlint.config.js": rules });
  const title = "Read spreadsheets exported from the accounting programs";
  const [first] = listMessages(await readCommitRules(await openRepository(repo.path), "main", process.env), {
    title,
    objective: title,
    paths: [],
  });
  expect(first).toBe(`new: read spreadsheets exported\n\n${title}\n`);
});

test.each([
  "Extend b so that the readers of this rather long line can tell what it is that they hold",
  "Stop the export when the disk is full and the spare volume has not been mounted yet",
])("ends no subject inside a reason or a condition: %s", (objective) => {
  expect(message([], { objective })).toBe(`${objective}\n`);
});
