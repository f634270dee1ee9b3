import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { needs } from "@lane-stack/test-fixtures/vitest";
import { expect, test } from "vitest";
import { factory } from "../factory.js";

const IGNORED = { ".gitignore": "node_modules\nout\n.venv\n" };
const QUIET_NPM = "audit=false\nfund=false\noffline=true\nupdate-notifier=false\n";

async function open(files, options, config = {}) {
  const made = factory({ files: { ...IGNORED, ...files }, config });
  const ready = async (workspace, commit = "main", more = {}) => {
    await workspace.checkout(commit);
    return workspace.prepare({ ...options, forChecks: true, ...more });
  };
  return { ...made, ready, first: await made.workspace() };
}

async function say(workspace, command) {
  return (await workspace.exec(command)).output.trim();
}

test.for([
  ["a copy", "mkdir out; cp src/a out/r", { "src/a": "2" }, "2"],
  ["a generator that writes into node_modules", "sh gen.sh", { "src/a": "2" }, "2"],
  ["the generator itself", "sh gen.sh", { "gen.sh": "mkdir out; echo new > out/r" }, "new"],
  ["a hard link", 'mkdir out; for f in s*/*; do ln "$f" out/r; done', { "src/a": "2" }, "2"],
  ["a listing", "mkdir out; echo s*/* > out/r", { "src/b": "" }, "src/a src/b"],
  ["a file that was missing", "mkdir out; if [ -f src/b ]; then echo y; else echo n; fi > out/r", { "src/b": "" }, "y"],
  ["a file's size", "mkdir out; wc -c < src/a > out/r", { "src/a": "22" }, "2"],
  ["git's objects", 'mkdir out; git show "HEAD:$(echo "crs" | rev)/$(printf "\\141")" > out/r', { "src/a": "2" }, "2"],
])("what setup made from one commit never serves another: %s", async ([, setup, change, expected]) => {
  const gen =
    "mkdir -p out node_modules/client; cat s*/* > node_modules/client/x; ln -s ../node_modules/client/x out/r";
  const { repo, first, ready } = await open({ "src/a": "1", "gen.sh": gen }, { setup });
  const base = repo.git("rev-parse", "main");
  await ready(first);
  const before = await say(first, "cat out/r");
  expect(await ready(first, repo.commit(change))).toEqual({ ok: true, ranSetup: true });
  expect(await say(first, "cat out/r")).toBe(expected);
  expect(await ready(first, base)).toEqual({ ok: true, ranSetup: false });
  expect(await say(first, "cat out/r")).toBe(before);
});

test("checks see a tracked file as setup regenerates it, and a Lane sees it as committed", async () => {
  const { first, ready } = await open({ schema: "new", generated: "old" }, { setup: "cat schema > generated" });
  for (const [forChecks, expected] of [
    [true, "new"],
    [false, "old"],
    [true, "new"],
  ]) {
    await ready(first, "main", { forChecks });
    expect(await say(first, "cat generated")).toBe(expected);
  }
});

test("a package's own scripts run again for its source, and its dependencies are installed once", async () => {
  const manifest = (more) =>
    JSON.stringify({ name: "p", version: "1.0.0", dependencies: { dep: "file:vendor/dep" }, ...more });
  const scripts = { prepare: "mkdir -p out && cp src/* out" };
  const { repo, first, ready } = await open(
    {
      "package.json": manifest({ scripts }),
      ".npmrc": `${QUIET_NPM}install-links=true\n`,
      "src/a": "1",
      "vendor/dep/package.json": '{"name":"dep","version":"1.0.0"}',
      "vendor/dep/index.js": "one",
    },
    {},
  );
  const installed = () => statSync(join(first.path, "node_modules/dep/index.js")).ino;
  const installs = async () => await say(first, "cat node_modules/dep/index.js out/a");
  expect(await ready(first)).toEqual({ ok: true, ranSetup: true });
  const inode = installed();

  await ready(first, repo.commit({ "src/a": "2", "package.json": manifest({ scripts, version: "2.0.0" }) }));
  expect([await installs(), installed()]).toEqual(["one2", inode]);
  await ready(first, repo.commit({ "vendor/dep/index.js": "two" }));
  expect(await installs()).toBe("two2");
});

test("a change to a manifest that leaves the dependencies alone installs nothing", async () => {
  const manifest = (more) => JSON.stringify({ name: "p", version: "1.0.0", ...more });
  const files = { "package.json": manifest({}), ".npmrc": QUIET_NPM };
  const { repo, first, ready } = await open(files, { setup: "npm install --no-package-lock" });
  await ready(first);
  const harmless = { "package.json": manifest({ version: "1.1.0", scripts: { test: "true" } }), "new.js": "" };
  expect(await ready(first, repo.commit(harmless))).toEqual({ ok: true, ranSetup: false });
  const script = { "package.json": manifest({ scripts: { preinstall: "exit 3" } }) };
  expect(await ready(first, repo.commit(script))).toMatchObject({ ok: false });
});

test.for(["on", "off"])(
  "workspaces share one install, which no Lane can change for a check (sandbox %s)",
  async (sandbox) => {
    const setup = `mkdir -p node_modules/dep .venv/bin; echo pure > node_modules/dep/x
    echo "$PWD/src" > .venv/bin/tool; ln -s "$PWD/src" .venv/link`;
    const { first, workspace, ready } = await open({ "src/a": "" }, { setup }, { sandbox });
    const [second, lane] = [await workspace(), await workspace()];
    const results = await Promise.all([ready(first), ready(second), ready(lane, "main", { forChecks: false })]);
    expect(results.filter(({ ranSetup }) => ranSetup)).toHaveLength(1);
    const file = ({ path }) => join(path, "node_modules/dep/x");
    expect(statSync(file(first)).ino).toBe(statSync(file(second)).ino);
    expect(first.environmentKey()).toBe(second.environmentKey());
    for (const each of [first, second, lane]) {
      expect(await say(each, "cat .venv/bin/tool; readlink .venv/link")).toBe(`${each.path}/src\n${each.path}/src`);
    }

    await say(lane, "echo lane > node_modules/dep/x");
    expect(await say(first, "cat node_modules/dep/x")).toBe("pure");
    expect(await ready(lane, "main", { forChecks: false })).toEqual({ ok: true, ranSetup: false });
    expect(readFileSync(file(lane), "utf8")).toBe("pure\n");

    // A check that overwrites a dependency gets its own copy, and one that ran beside it is run again.
    await say(first, "mkdir out; echo built > out/r");
    expect(await say(first, "echo more >> node_modules/dep/x; cat out/r node_modules/dep/x")).toBe("built\npure\nmore");
    expect(await say(second, "cat node_modules/dep/x")).toBe("pure");
  },
);

test("a shared file that was changed with its size and time put back is found out", async () => {
  const { first, ready } = await open({}, { setup: "mkdir -p node_modules/d; echo pure > node_modules/d/x" });
  await ready(first);
  await say(first, "cd node_modules/d; cp -p x y; echo evil > x; touch -r y x");
  await ready(first);
  expect(await say(first, "cat node_modules/d/x")).toBe("pure");
});

test("stored installs stay few, and nothing is stored or written through a link", async () => {
  const { repo, root, first, ready } = await open({ "src/a": "0" }, { setup: "mkdir out; cp src/a out" });
  for (let round = 1; round <= 9; round++) await ready(first, repo.commit({ "src/a": String(round) }));
  expect(readdirSync(join(first.path, "../../installs/checks"))).toHaveLength(6);

  mkdirSync(join(root, "private"));
  writeFileSync(join(root, "private/a"), "secret");
  await ready(first, "main", { setup: `rm -r src; ln -s ${root}/private src` });
  expect(await say(first, "cat src/a")).not.toContain("secret");
  await ready(first, "main", { setup: "true", forChecks: false });
  await say(first, `ln -s ${root}/private way`);
  await ready(first, (await first.snapshot("Link")).commit, { setup: "rm way; mkdir way; echo x > way/b" });
  expect(existsSync(join(root, "private/b"))).toBe(false);
});

test("an install that nobody asked for may fail, and a check that then fails says why", async () => {
  const files = { "package.json": '{"dependencies":{"dep":"file:missing.tgz"}}', ".npmrc": QUIET_NPM };
  const { first, ready } = await open(files, {});
  expect(await ready(first)).toMatchObject({ ok: true });
  expect(await first.exec("true")).toMatchObject({ ok: true, output: "" });
  expect(await say(first, "false")).toContain("Nothing was installed, since `npm install --no-package-lock` failed");
});

test("a derived install's failure counts only if the work since the base caused it", async () => {
  const manifest = (prepare: string) => ({ "package.json": JSON.stringify({ scripts: { prepare } }) });
  const { repo, first, ready } = await open({ ".npmrc": QUIET_NPM }, {});
  const offline = "echo npm error code ECONNREFUSED; false";
  const empty = repo.git("rev-parse", "HEAD");
  const [sound, broken, alsoBroken, cutOff] = ["true", "no-such-hook", "exit 3", offline].map((script) =>
    repo.commit(manifest(script)),
  );
  const lacksTool = repo.commit({ ...manifest("true"), "mix.exs": "" });
  const passes = async (commit: string, base: string, more = {}) => {
    const { ok } = await ready(first, commit, { base, ...more });
    expect(await say(first, "git rev-parse HEAD")).toBe(commit);
    return ok;
  };
  expect(await ready(first, broken, { base: sound })).toMatchObject({
    ok: false,
    command: "npm install --no-package-lock",
    setup: { output: expect.stringContaining("no-such-hook") },
  });
  expect(await passes(broken, empty)).toBe(false);
  expect(await passes(alsoBroken, broken)).toBe(true);
  expect(await passes(cutOff, empty)).toBe(true);
  expect(await passes(cutOff, sound)).toBe(false);
  expect(await passes(cutOff, sound, { mayLand: true })).toBe(true);
  if (!(await first.exec("command -v mix")).ok) expect(await passes(lacksTool, sound)).toBe(true);
});

test("downloads are shared, and a compiler's cache is filled only by checks of main", async (context) => {
  needs(context, "sandbox");
  const setup = "mkdir -p ~/.cache/pip out; echo x >> ~/.cache/pip/installs; cp ~/.cache/pip/installs out";
  const { repo, first, workspace, ready } = await open({}, { setup });
  const second = await workspace();
  const compile = (who) => `mkdir -p ~/.cache/go-build; cd ~/.cache/go-build; touch ${who}; echo *`;
  await ready(first, "main", { forChecks: false });
  await say(first, compile("lane"));
  await say(first, "echo {} > package.json");
  const card = (await first.snapshot("Card")).commit;
  await ready(second, card);
  expect(await say(second, `wc -l < out/installs; ${compile("card")}`)).toMatch(/^2\ncard$/);
  await ready(first, repo.git("rev-parse", "main"));
  await say(first, compile("main"));
  expect(await say(second, compile("again"))).toBe("again main testexpire.txt");
});

test("a check of main reads the user's compiler cache, and only what it adds is kept, with no result of a Go test", async (context) => {
  needs(context, "sandbox");
  if (process.platform !== "linux") context.skip();
  const { repo, env, first, workspace, ready } = await open({}, {});
  const users = join(env.HOME, ".cache/go-build");
  mkdirSync(join(users, "00"), { recursive: true });
  writeFileSync(join(users, "00/std"), "library");
  await ready(first);
  expect(await say(first, "cd ~/.cache/go-build/00; cat std; touch std own gone")).toBe("library");
  await say(first, "rm ~/.cache/go-build/00/gone");
  expect(readdirSync(join(first.path, "../../caches/.cache_go-build/00"))).toEqual(["own"]);
  expect(readdirSync(users, { recursive: true })).toEqual(["00", "00/std"]);

  const second = await workspace();
  repo.git("checkout", "--quiet", "--detach");
  await ready(second, repo.commit({ card: "" }));
  await say(second, "cd ~/.cache/go-build; touch 00/card; echo 1 > testexpire.txt");
  expect(await say(second, "cd ~/.cache/go-build; echo 00/*; cat testexpire.txt")).toBe(
    "00/own 00/std\n9223372036854775807",
  );
});

test("what a batch's checks compile serves its later checks, and other commits only once it is on main", async (context) => {
  needs(context, "sandbox");
  if (process.platform !== "linux") context.skip();
  const { repo, env, first, workspace, ready } = await open({ "go.mod": "" }, { setup: "true" });
  mkdirSync(join(env.HOME, ".cache/go-build/00"), { recursive: true });
  const second = await workspace();
  const compile = (each, name) => say(each, `cd ~/.cache/go-build/00; touch ${name}; echo *`);
  repo.git("checkout", "--quiet", "--detach");
  const [lands, card, fails] = ["a", "b", "c"].map((name) => repo.commit({ [name]: "" }));

  await ready(first, fails, { mayLand: true });
  await compile(first, "failed");
  await ready(first, lands, { mayLand: true });
  await compile(first, "vet");
  expect(await compile(first, "test")).toBe("test vet");
  await ready(second, card);
  expect(await compile(second, "card")).toBe("card");

  repo.git("branch", "--force", "main", lands);
  await ready(first, card);
  expect(await compile(first, "one")).toBe("one test vet");
  expect(await compile(second, "two")).toBe("test two vet");
});

test.for([
  ["a Go module", { "go.mod": "" }, {}, {}, true],
  ["a CMake project with a copied file", { "CMakeLists.txt": "" }, { copy: ["out"] }, {}, true],
  ["another project", {}, {}, {}, false],
  ["a tree that setup wrote to", { "go.mod": "" }, { setup: "pwd > out" }, {}, false],
  ["a user who lets Docker in", { "go.mod": "" }, {}, { env: ["DOCKER_HOST"] }, false],
])("whether checks of all workspaces run at one path: %s", async ([, files, options, config, isOne], context) => {
  needs(context, "sandbox");
  if (process.platform !== "linux") context.skip();
  const { repo, first, workspace, ready } = await open(files, { setup: "true", ...options }, config);
  repo.write({ out: "local" });
  const seen = [];
  for (const each of [first, await workspace()]) {
    await ready(each);
    expect(await say(each, 'test "$LANE_ROOT" = "$(git rev-parse --show-toplevel)" && pwd -P | tee at')).toBe(
      each.path,
    );
    seen.push(readFileSync(join(each.path, "at"), "utf8"));
  }
  expect(seen[0] === seen[1]).toBe(isOne);
});

test("what a long check built goes when its workspace is released, unless it failed", async () => {
  const { first, workspace, ready } = await open({ a: "" }, { setup: "mkdir node_modules; touch node_modules/dep" });
  const both = [first, await workspace()];
  for (const each of both) await ready(each);
  await Promise.all(both.map((each, code) => each.exec(`mkdir out; touch out/built; sleep 2; exit ${code}`)));
  for (const each of both) await each.release();
  expect(both.map(({ path }) => existsSync(join(path, "out")))).toEqual([false, true]);
  expect(await ready(await workspace())).toEqual({ ok: true, ranSetup: false });
});

test("a package that the install copies out of the tree is copied again for its manifest, and for a file that was empty", async () => {
  const dep = (main) => ({ "vendor/dep/package.json": JSON.stringify({ name: "dep", version: "1.0.0", main }) });
  const files = {
    "package.json": '{"name":"p","dependencies":{"dep":"file:vendor/dep"}}',
    ".npmrc": `${QUIET_NPM}install-links=true\n`,
    "vendor/dep/index.js": "one",
    "vendor/dep/empty.js": "",
  };
  const { repo, first, ready } = await open({ ...files, ...dep("index.js") }, {});
  await ready(first);
  await ready(first, repo.commit(dep("missing.js")));
  expect(await say(first, "cat node_modules/dep/package.json")).toContain("missing.js");
  await ready(first, repo.commit({ "vendor/dep/empty.js": "filled" }));
  expect(await say(first, "cat node_modules/dep/empty.js")).toBe("filled");
});

test("a copied folder never stands in for a committed file that the commit has deleted", async () => {
  const { repo, first, ready } = await open({ "config/a.json": "", "seed.sql": "" }, { copy: ["config", "seed.sql"] });
  const deleted = repo.commit({ "config/a.json": null, "seed.sql": null });
  repo.git("reset", "--quiet", "--hard", "HEAD^");
  repo.write({ "config/local.json": "", "config/certs/dev.pem": "" });
  await ready(first, deleted);
  expect(await say(first, "ls -d seed* config/*.json config/*/* 2>/dev/null")).toBe(
    "config/certs/dev.pem\nconfig/local.json",
  );
});
