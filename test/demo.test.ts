import { join } from "node:path";
import { PROJECT_ROOT } from "@lane-stack/test-fixtures";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { execa } from "execa";
import { expect, test } from "vitest";

test("the demo ships three cards to main, after one failed check and one stray attempt", async () => {
  const root = scratchDir();
  const env = { PATH: process.env.PATH, HOME: root, TMPDIR: root };
  const { stdout } = await execa(join(PROJECT_ROOT, "node_modules/.bin/tsx"), ["demo/main.ts"], {
    cwd: PROJECT_ROOT,
    env,
    extendEnv: false,
  });

  expect(stdout).toContain("The model is SCRIPTED");
  expect(stdout).toMatch(/001.*node --test test\/search\.test\.js/);
  expect(stdout).toMatch(/002.*src\/notes\.js/);
  expect(stdout).toMatch(/001 {2}attempt 2.*\n.*002 {2}attempt 2.*\n.*003 {2}attempt 1/);
  expect(stdout).toContain("Buy *milk*\n*Milk* the release notes");
  const inProject = execa({ cwd: /^Project: +(.+)$/m.exec(stdout)?.[1] });
  expect((await inProject`git ls-tree --name-only main src/`).stdout).toBe(
    "src/cli.js\nsrc/highlight.js\nsrc/notes.js\nsrc/search.js",
  );
  expect((await inProject`git show main:src/notes.js`).stdout).not.toContain("MARK");
});
