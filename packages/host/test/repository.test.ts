import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  changedFiles,
  defaultBranch,
  diffText,
  findRepositoryRoot,
  git,
  InputError,
  openRepository,
  readBlob,
  readGitConfig,
} from "@lane-stack/host";
import { createRepository } from "@lane-stack/test-fixtures";
import { scratchDir } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";

test("a folder with no repository, or with no commits, gets a remedy", async () => {
  const folder = scratchDir();
  await expect(openRepository(folder)).rejects.toThrow(/not in a git repository.*git init/);
  expect(() => findRepositoryRoot(folder)).toThrow(InputError);
  await git(folder, ["init"]);
  await expect(openRepository(folder)).rejects.toThrow(/no commits yet/);
});

test("a repository opens from a subfolder or a linked worktree, whatever its names", async () => {
  const root = scratchDir();
  const repo = createRepository(join(root, "мой проект"), undefined, "develop");
  mkdirSync(join(repo.path, "src"));
  const opened = await openRepository(join(repo.path, "src"));
  expect(opened).toMatchObject({ root: repo.path, branch: "develop", head: repo.git("rev-parse", "HEAD") });
  expect(await defaultBranch(opened)).toBe("develop");

  repo.git("branch", "master");
  repo.git("worktree", "add", "--detach", join(root, "linked"));
  const linked = await openRepository(join(root, "linked"));
  expect(linked).toMatchObject({ commonDir: opened.commonDir, branch: undefined });
  expect(await defaultBranch(linked)).toBe("master");
  repo.git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/develop");
  repo.git("update-ref", "refs/remotes/origin/develop", "develop");
  expect(await defaultBranch(linked)).toBe("develop");
});

test("changes name both sides of a rename, and a diff stops at its limit", async () => {
  const repo = createRepository(scratchDir(), { "old.txt": "same\n".repeat(50), "kept.txt": "1\n" });
  const opened = await openRepository(repo.path);
  const next = repo.commit({ "old.txt": null, "новый\n.txt": "same\n".repeat(50), "kept.txt": "2\n".repeat(100_000) });
  expect((await changedFiles(opened, opened.head, next)).map(({ status, path }) => `${status} ${path}`)).toEqual([
    "modified kept.txt",
    "deleted old.txt",
    "added новый\n.txt",
  ]);
  const { text, truncated } = await diffText(opened, opened.head, next, 1000);
  expect([text.length, truncated]).toEqual([1000, true]);
  expect(await readBlob(opened, opened.head, "kept.txt")).toBe("1\n");
  expect(await readBlob(opened, next, "old.txt")).toBeUndefined();
});

test("on a detached HEAD, the only branch is the default one", async () => {
  const repo = createRepository(scratchDir(), undefined, "develop");
  repo.git("branch", "lane-job/1");
  repo.git("checkout", "--quiet", "--detach");
  expect(await defaultBranch(await openRepository(repo.path))).toBe("develop");
});

test("git's settings are read as git reads them, with none of ours among them", async () => {
  const home = scratchDir();
  const repo = createRepository(join(home, "repo"), { "a.txt": "a\n" });
  writeFileSync(join(home, ".gitconfig"), "[include]\npath = more\n[commit]\ngpgSign\n[format]\nsignOff = true\n");
  writeFileSync(join(home, "more"), '[core]\nexcludesFile = ~/ignored\n[filter "Odd.Name"]\nclean = "a\\nb"\n');
  repo.git("config", "format.signOff", "off");
  const env = { HOME: home, GIT_CONFIG_GLOBAL: undefined, XDG_CONFIG_HOME: undefined };
  const repository = await openRepository(repo.path);
  const { values, isOn, readPath } = await readGitConfig(repository, { env });
  expect([isOn("commit.gpgsign"), isOn("format.signoff"), isOn("core.fsmonitor")]).toEqual([true, false, false]);
  expect(values.get("filter.Odd.Name.clean")).toBe("a\nb");
  expect(await readPath("core.excludesfile")).toBe(join(home, "ignored"));
  expect(await readPath("core.hookspath")).toBeUndefined();

  repo.git("config", "format.signOff", "on");
  expect((await readGitConfig(repository, { env, maxAgeMs: 0 })).isOn("format.signoff")).toBe(true);
  expect((await readGitConfig(repository, { env: { ...env, HOME: repo.path } })).isOn("commit.gpgsign")).toBe(false);
});
