import { join } from "node:path";
import { createRepository, laneUser } from "@lane-stack/test-fixtures";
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
